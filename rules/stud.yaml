title: Seven-card stud
description: Two down, four up and one down, with nobody folding
plugin: standard
options:
  players: 6
  steps:
    - {cards: 2}
    - &up {face_up: true}
    - &burn {to: burn}
    - *up
    - *burn
    - *up
    - *burn
    - *up
    - *burn
    - {cards: 1}
  sort: dealt
by_players:
  2: {}
  3: {}
  4: {}
  5: {}
  6: {}
  # The pack runs short, so all share one last card. With eight there is none to burn before it.
  7:
    steps: [{cards: 2}, *up, *burn, *up, *burn, *up, *burn, *up, *burn, {to: board, face_up: true}]
  8:
    steps: [{cards: 2}, *up, *burn, *up, *burn, *up, *burn, *up, {to: board, face_up: true}]
names:
  zh: {Seven-card stud: 七张梭哈}
