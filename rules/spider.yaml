title: Spider
description: Ten columns from 104 cards, and a stock of five more rows
plugin: standard
options:
  columns: 10
  sequence: A 2 3 4 5 6 7 8 9 T J Q K
  # For two suits, set suits: [spades, hearts] and packs: 4. For one, suits: spades and packs: 8.
  packs: 2
  steps:
    - {cards: [5, 5, 5, 5, 4, 4, 4, 4, 4, 4]}
    - {cards: [0, 0, 0, 0, 1, 1, 1, 1, 1, 1], face_up: true}
    - {cards: [1, 1, 1, 1, 0, 0, 0, 0, 0, 0], face_up: true}
  later_steps:
    - {face_up: true, name: row 1}
    - {face_up: true, name: row 2}
    - {face_up: true, name: row 3}
    - {face_up: true, name: row 4}
    - {face_up: true, name: row 5}
  sort: dealt
by_players: {1}
page: {family: Patience}
names:
  zh: {Spider: 蜘蛛纸牌}
