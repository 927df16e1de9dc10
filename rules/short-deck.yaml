title: Short deck
description: Hold'em with 36 cards
plugin: standard
options:
  players: 6
  ranks: A K Q J T 9 8 7 6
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
by_players: {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14}
names:
  zh: {Short deck: 短牌}
