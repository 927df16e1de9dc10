title: Deck
description: An opening hand from your deck list
plugin: standard
options:
  players: 1
  cards: 7
  list: {Lightning Bolt: 4, Goblin Guide: 4, Lava Spike: 4, Shock: 8, Mountain: 20}
page:
  family: Your own cards
  options: [list, cards]
  phrases:
    count(p1, Mountain) in 2..4: With a deck list, the hand has two to four of that card.
names:
  zh: {Deck: 套牌}
