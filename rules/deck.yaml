title: Deck
description: An opening hand from a deck list; set list to your own file
plugin: standard
options:
  players: 1
  cards: 7
  list: {Lightning Bolt: 4, Goblin Guide: 4, Lava Spike: 4, Shock: 8, Mountain: 20}
names:
  zh: {Deck: 套牌}
