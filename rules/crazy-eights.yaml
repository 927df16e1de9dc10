title: Crazy Eights
description: A turned card that is never an eight; two packs for six or more
plugin: [standard, crazy-eights]
options:
  players: 4
  cards: 5
  piles:
    discard: {face_up: true}
  sort_first: [8]
by_players:
  2: {cards: 7}
  3: {}
  4: {}
  5: {}
  6: {packs: 2}
  7: {packs: 2}
  8: {packs: 2}
  9: {packs: 2}
  10: {packs: 2}
page: {family: Family games}
names:
  zh: {Crazy Eights: 疯狂八}
