title: Texas hold'em
description: Two down each, and a board of five with a burn before each street
plugin: [standard, "cardkit:poker"]
options:
  players: 6
  sequence: A 2 3 4 5 6 7 8 9 T J Q K A
  cards: 2
  hands_step: hole
  steps:
    - {to: burn}
    - {to: board, cards: 3, face_up: true, name: flop}
    - {to: burn}
    - {to: board, face_up: true, name: turn}
    - {to: burn}
    - {to: board, face_up: true, name: river}
  sort: rank
by_players: {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22}
page:
  family: Poker and casino games
  phrases:
    poker_class(p1 + board) == flush: In hold'em, the first player ends with a flush.
names:
  zh: {Texas hold'em: 德州扑克, hole: 底牌, flop: 翻牌, turn: 转牌, river: 河牌}
