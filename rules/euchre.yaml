title: Euchre
description: Five each in twos and threes; the turned card only proposes trump
plugin: standard
options:
  ranks: A K Q J T 9
  packet: 3
  steps:
    - {cards: [3, 2, 3, 2]}
    - {cards: [2, 3, 2, 3]}
    - {to: kitty, face_up: true}
    - {to: kitty, cards: 3}
  sort_first: [J of trump, J of trump-colour, trump]
by_players: {4}
page: {family: Trick-taking games}
names:
  zh: {Euchre: 尤克}
