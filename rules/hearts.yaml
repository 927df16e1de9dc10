title: Hearts
description: The whole pack, less the low cards that would make hands unequal
plugin: standard
options:
  players: 4
by_players:
  3: {cards: 17, remove: [2D]}
  4: {cards: 13}
  5: {cards: 10, remove: [2D, 2C]}
page: {family: Trick-taking games}
names:
  zh: {Hearts: 红心大战}
