title: Klondike
description: Seven columns, dealt row by row, each row starting face up
plugin: standard
options:
  columns: 7
  sequence: A 2 3 4 5 6 7 8 9 T J Q K
  steps:
    - {to: p1, face_up: true}
    - {cards: [0, 1, 1, 1, 1, 1, 1]}
    - {to: p2, face_up: true}
    - {cards: [0, 0, 1, 1, 1, 1, 1]}
    - {to: p3, face_up: true}
    - {cards: [0, 0, 0, 1, 1, 1, 1]}
    - {to: p4, face_up: true}
    - {cards: [0, 0, 0, 0, 1, 1, 1]}
    - {to: p5, face_up: true}
    - {cards: [0, 0, 0, 0, 0, 1, 1]}
    - {to: p6, face_up: true}
    - {cards: [0, 0, 0, 0, 0, 0, 1]}
    - {to: p7, face_up: true}
  sort: dealt
by_players: {1}
page:
  family: Patience
  piles: [foundation_1, foundation_2, foundation_3, foundation_4]
names:
  zh:
    Klondike: 纸牌接龙
    foundation_1: 基础堆1
    foundation_2: 基础堆2
    foundation_3: 基础堆3
    foundation_4: 基础堆4
