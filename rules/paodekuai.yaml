title: Paodekuai
description: 16 each from 48 cards
plugin: standard
options:
  players: 3
  direction: counterclockwise
  ranks: 2 A K Q J T 9 8 7 6 5 4 3
  sequence: 3 4 5 6 7 8 9 T J Q K A
  bare_ranks: true
  # For the 15-card game, set cards: 15 and remove AH, AC and KS as well.
  cards: 16
  remove: [AS, 2H, 2D, 2C]
  sort: rank
by_players: {2, 3}
page: {family: Chinese card games}
names:
  zh: {Paodekuai: 跑得快}
