title: Belote
description: Five each and a turned card; set taker and trump to finish the deal
plugin: [standard, belote]
options:
  ranks: A T K Q J 9 8 7
  direction: counterclockwise
  sequence: 7 8 9 T J Q K A
  packet: 3
  steps:
    - {cards: 3}
    - {cards: 2}
    - {to: turn_up, face_up: true}
  sort_first: [J of trump, 9 of trump, trump]
by_players: {4}
page:
  family: Trick-taking games
  options: [taker]
names:
  zh: {Belote: 贝洛特, taker: 定约方}
