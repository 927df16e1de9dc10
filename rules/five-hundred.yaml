title: Five Hundred
description: Ten each in packets of 3, 4 and 3, with a kitty of three
plugin: [standard, jokers]
options:
  players: 4
  jokers: 1
  packet: 4
  suit_order: [hearts, diamonds, clubs, spades]
  sort_first: [J of trump, J of trump-colour, trump]
by_players:
  3:
    ranks: A K Q J T 9 8 7
    steps:
      - {cards: 3}
      - {to: kitty, cards: 3}
      - {cards: 4}
      - {cards: 3}
  4:
    ranks: A K Q J T 9 8 7 6 5 4
    remove: [4S, 4C]
    steps:
      - {cards: 3}
      - {to: kitty}
      - {cards: 4}
      - {to: kitty}
      - {cards: 3}
      - {to: kitty}
page: {family: Trick-taking games}
names:
  zh: {Five Hundred: 五百分}
