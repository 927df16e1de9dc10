title: Guandan
description: 27 each from two packs; set level as the game goes on
plugin: [standard, jokers, guandan]
options:
  direction: counterclockwise
  packs: 2
  sequence: A 2 3 4 5 6 7 8 9 T J Q K A
  bare_ranks: true
  jokers: 4
  cards: 27
  level: 2
  sort: rank
  sort_first: [level of hearts, level]
by_players: {4}
page:
  family: Chinese card games
  options: [level]
names:
  zh: {Guandan: 掼蛋, face_up_card: 明牌, leader: 先出}
