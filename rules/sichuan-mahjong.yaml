title: Sichuan mahjong
description: 108 tiles in three suits; 13 each and 14 for East
plugin: [standard, "cardkit:mahjong"]
options:
  players: [east, south, west, north]
  direction: counterclockwise
  without: [honours]
  steps:
    - {cards: 12, packet: 4}
    - {cards: [2, 1, 1, 1]}
  rest: wall
by_players: {4}
page: {family: Mahjong and dominoes}
names:
  zh: {Sichuan mahjong: 四川麻将}
