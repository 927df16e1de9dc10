title: FreeCell
description: Microsoft's numbered deals; the seed is the deal's number
plugin: [standard, freecell]
options:
  columns: 8
  sequence: A 2 3 4 5 6 7 8 9 T J Q K
  steps:
    - {cards: [7, 7, 7, 7, 6, 6, 6, 6], face_up: true}
  sort: dealt
by_players: {1}
shuffle: freecell
page: {family: Patience}
names:
  zh: {FreeCell: 空当接龙}
