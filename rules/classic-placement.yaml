title: Classic placement
description: What the original placement program prints
plugin: [standard, classic]
options:
  players: 2
  cards: all
  # The deck is built from the end of each list: the rows and columns of the original's grid.
  suits: [diamonds, clubs, spades, hearts]
  ranks: K Q J T 9 8 7 6 5 4 3 2 A
  sort: dealt
format: classic-placement
page: {family: Your own cards}
names:
  zh: {Classic placement: 经典发牌}
