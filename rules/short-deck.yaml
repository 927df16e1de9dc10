title: Short deck
description: Hold'em with 36 cards
plugin: [standard, "cardkit:poker"]
options:
  players: 6
  ranks: A K Q J T 9 8 7 6
  sequence: A 6 7 8 9 T J Q K A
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
  flush_beats_full_house: true
by_players: {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14}
page: {family: Poker and casino games}
names:
  zh: {Short deck: 短牌, hole: 底牌, flop: 翻牌, turn: 转牌, river: 河牌}
