title: Zha Jinhua
description: Three each from one pack
plugin: standard
options:
  players: 5
  direction: counterclockwise
  sequence: A 2 3 4 5 6 7 8 9 T J Q K A
  suit_order: [spades, hearts, clubs, diamonds]
  cards: 3
  sort: rank
by_players: {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17}
page: {family: Chinese card games}
names:
  zh: {Zha Jinhua: 炸金花}
