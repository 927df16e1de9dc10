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
page:
  family: Patience
  piles: [cell_1, cell_2, cell_3, cell_4, foundation_1, foundation_2, foundation_3, foundation_4]
names:
  zh:
    FreeCell: 空当接龙
    cell_1: 空当1
    cell_2: 空当2
    cell_3: 空当3
    cell_4: 空当4
    foundation_1: 基础堆1
    foundation_2: 基础堆2
    foundation_3: 基础堆3
    foundation_4: 基础堆4
