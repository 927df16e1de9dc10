title: Razz
description: Seven-card stud in which the lowest hand wins
plugin: [standard, "cardkit:poker"]
options:
  players: 6
  sequence: A 2 3 4 5 6 7 8 9 T J Q K A
  steps:
    - {cards: 2}
    - &third {face_up: true, name: third}
    - &burn {to: burn}
    - &fourth {face_up: true, name: fourth}
    - *burn
    - &fifth {face_up: true, name: fifth}
    - *burn
    - &sixth {face_up: true, name: sixth}
    - *burn
    - {cards: 1, name: seventh}
  sort: dealt
  low: only
by_players:
  2: {}
  3: {}
  4: {}
  5: {}
  6: {}
  # The pack runs short, so all share one last card. With eight there is none to burn before it.
  7:
    steps: [{cards: 2}, *third, *burn, *fourth, *burn, *fifth, *burn, *sixth, *burn,
            &shared {to: board, face_up: true, name: seventh}]
  8:
    steps: [{cards: 2}, *third, *burn, *fourth, *burn, *fifth, *burn, *sixth, *shared]
page: {family: Poker and casino games}
names:
  zh: {Razz: 雷斯, third: 第三街, fourth: 第四街, fifth: 第五街, sixth: 第六街, seventh: 第七街}
