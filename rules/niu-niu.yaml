title: Niu Niu
description: Five each from one pack
plugin: standard
options:
  players: 5
  direction: counterclockwise
  ranks: K Q J T 9 8 7 6 5 4 3 2 A
  suit_order: [spades, hearts, clubs, diamonds]
  cards: 5
  sort: rank
by_players: {2, 3, 4, 5, 6, 7, 8, 9, 10}
page: {family: Chinese card games}
names:
  zh: {Niu Niu: 牛牛}
