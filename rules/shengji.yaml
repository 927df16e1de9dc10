title: Shengji
description: 25 each and a kitty of eight; set level, and trump once it is declared
plugin: [standard, jokers]
options:
  direction: counterclockwise
  packs: 2
  jokers: 4
  cards: 25
  piles: {kitty: 8}
  level: 2
  suit_order: [spades, hearts, clubs, diamonds]
  sort_first: [level of trump, level, trump]
  sort_piles: [kitty]
by_players: {4}
page:
  family: Chinese card games
  options: [level, trump]
names:
  zh: {Shengji: 升级, kitty: 底牌}
