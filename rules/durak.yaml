title: Durak
description: Six each; the turned card sets trump and is drawn last
plugin: standard
options:
  players: 2
  ranks: A K Q J T 9 8 7 6
  suit_order: [spades, hearts, clubs, diamonds]
  steps:
    - {cards: 6}
    - {to: turn_up, sets_trump: true}
by_players:
  2: {}
  3: {}
  4: {}
  5: {}
  6:
    steps:
      - {cards: [6, 6, 6, 6, 6, 5]}
      - {to: last, sets_trump: true}
page: {family: Family games}
names:
  zh: {Durak: 杜拉克}
