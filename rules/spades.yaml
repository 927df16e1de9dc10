title: Spades
description: The whole pack; spades are always trump
plugin: standard
options:
  players: 4
  trump: spades
by_players:
  3: {cards: 17, remove: [2C]}
  4: {cards: 13}
page: {family: Trick-taking games}
names:
  zh: {Spades: 黑桃王}
