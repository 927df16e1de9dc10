title: Omaha hi-lo
description: Omaha in which a low of eight or better takes half the pot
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
  low: split
by_players: {2, 3, 4, 5, 6, 7, 8, 9, 10, 11}
page: {family: Poker and casino games}
names:
  zh: {Omaha hi-lo: 奥马哈高低, hole: 底牌, flop: 翻牌, turn: 转牌, river: 河牌}
