title: Jokers
description: All 54 cards to four players
plugin: [standard, jokers]
options:
  players: 4
  cards: all
page: {family: Your own cards}
names:
  zh: {Jokers: 带王}
