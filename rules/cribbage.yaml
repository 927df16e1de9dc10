title: Cribbage
description: The hands before the discard to the crib, and the starter
plugin: standard
options:
  players: 2
  ranks: K Q J T 9 8 7 6 5 4 3 2 A
  cards: 5
  piles:
    starter: {face_up: true}
  sort: rank
by_players:
  2: {cards: 6}
  3:
    steps:
      - {to: crib}
  4: {}
page: {family: Family games}
names:
  zh: {Cribbage: 克里比奇, starter: 起始牌, crib: 副手牌}
