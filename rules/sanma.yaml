title: Three-handed riichi
description: 108 tiles, without 2m to 8m; 13 each and 14 for East
plugin: [standard, riichi]
options:
  players: [east, south, west]
  direction: counterclockwise
  without: 2m 3m 4m 5m 6m 7m 8m
  steps:
    - {cards: 12, packet: 4}
    - {cards: [2, 1, 1]}
    - {to: wall, cards: 54}
    - {to: dead_wall, cards: 4}
    - {to: dead_wall, face_up: true}
    - {to: dead_wall, cards: 9}
by_players: {3}
page: {family: Mahjong and dominoes}
names:
  zh: {Three-handed riichi: 三人麻将, dead_wall: 王牌}
