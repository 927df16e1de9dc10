title: Riichi mahjong
description: 13 tiles each and 14 for East, the live wall, and the dead wall with its dora
plugin: [standard, riichi]
options:
  players: [east, south, west, north]
  direction: counterclockwise
  steps:
    - {cards: 12, packet: 4}
    - {cards: [2, 1, 1, 1]}
    - {to: wall, cards: 69}
    - {to: dead_wall, cards: 8}
    - {to: dead_wall, face_up: true}
    - {to: dead_wall, cards: 5}
by_players: {4}
page: {family: Mahjong and dominoes}
names:
  zh: {Riichi mahjong: 立直麻将, dead_wall: 王牌}
