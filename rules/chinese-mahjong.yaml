title: Chinese official mahjong
description: 144 tiles; 13 each and 14 for East, with flowers laid out and replaced
plugin: [standard, "cardkit:mahjong", "cardkit:flowers"]
options:
  players: [east, south, west, north]
  direction: counterclockwise
  steps:
    - {cards: 12, packet: 4}
    - {cards: [2, 1, 1, 1]}
  rest: wall
by_players: {4}
page: {family: Mahjong and dominoes}
names:
  zh: {Chinese official mahjong: 国标麻将}
