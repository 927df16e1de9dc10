title: Whist
description: 13 each; the dealer's last card is turned for trump
plugin: standard
options:
  steps:
    - {cards: [13, 13, 13, 12]}
    - {to: last, sets_trump: true}
by_players: {4}
page: {family: Trick-taking games}
names:
  zh: {Whist: 惠斯特}
