title: Pinochle
description: Two short packs, dealt in threes
plugin: standard
options:
  players: 4
  packs: 2
  ranks: A T K Q J 9
  packet: 3
by_players:
  2:
    cards: 12
    piles:
      turn_up: {sets_trump: true}
  3:
    cards: 15
    piles: {widow: 3}
  4: {cards: 12}
page: {family: Trick-taking games}
names:
  zh: {Pinochle: 皮纳克尔, widow: 底牌}
