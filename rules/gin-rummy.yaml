title: Gin rummy
description: Ten each, and the 21st card face up
plugin: standard
options:
  ranks: K Q J T 9 8 7 6 5 4 3 2 A
  cards: 10
  piles:
    discard: {face_up: true}
by_players: {2}
page: {family: Rummy games}
names:
  zh: {Gin rummy: 金拉米}
