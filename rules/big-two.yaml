title: Big Two
description: 13 each; with three players the lowest card takes the spare
plugin: standard
options:
  players: 4
  direction: counterclockwise
  ranks: 2 A K Q J T 9 8 7 6 5 4 3
  sequence: A 2 3 4 5 6 7 8 9 T J Q K A
  suit_order: [spades, hearts, clubs, diamonds]
  sort: rank
by_players:
  3:
    plugin: [standard, big-two]
    cards: 17
    piles: {spare: 1}
  4: {cards: 13}
page: {family: Chinese card games}
names:
  zh: {Big Two: 锄大地, spare: 余牌}
