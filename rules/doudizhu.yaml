title: Dou Dizhu
description: 17 each and a kitty of three; set landlord to hand it over
plugin: [standard, jokers, doudizhu]
options:
  players: 3
  direction: counterclockwise
  ranks: 2 A K Q J T 9 8 7 6 5 4 3
  sequence: 3 4 5 6 7 8 9 T J Q K A
  bare_ranks: true
  sort: rank
  sort_piles: [kitty]
by_players:
  3: {cards: 17, piles: {kitty: 3}}
  4: {packs: 2, jokers: 4, cards: 25, piles: {kitty: 8}}
page:
  family: Chinese card games
  options: [landlord]
names:
  zh:
    Dou Dizhu: 斗地主
    kitty: 底牌
    landlord: 地主
    face_up_card: 明牌
    first_bidder: 先叫
