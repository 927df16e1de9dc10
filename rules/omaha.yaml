title: Omaha
description: Four down each, and a board of five with a burn before each street
plugin: [standard, "cardkit:poker"]
options:
  players: 6
  sequence: A 2 3 4 5 6 7 8 9 T J Q K A
  cards: 4
  hands_step: hole
  steps:
    - {to: burn}
    - {to: board, cards: 3, face_up: true, name: flop}
    - {to: burn}
    - {to: board, face_up: true, name: turn}
    - {to: burn}
    - {to: board, face_up: true, name: river}
  sort: rank
  from_hand: 2
by_players: {2, 3, 4, 5, 6, 7, 8, 9, 10, 11}
page: {family: Poker and casino games}
names:
  zh: {Omaha: 奥马哈, hole: 底牌, flop: 翻牌, turn: 转牌, river: 河牌}
