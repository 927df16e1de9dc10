title: French Tarot
description: 78 cards, a chien, and a new deal after a petit sec
plugin: [standard, tarot]
options:
  players: 4
  direction: counterclockwise
  sequence: 1 2 3 4 5 6 7 8 9 T J C Q K / 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21
  # C is the cavalier. The trumps are 1T to 21T, and EX is the Excuse.
  ranks: K Q C J T 9 8 7 6 5 4 3 2 1
  add:
    - {suits: trumps, ranks: 21 20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1}
    - {ranks: EX}
  rank_order: 21 20 19 18 17 16 15 14 13 12 11 10
  sort_first: [trumps, EX]
  sort_piles: [chien]
by_players:
  3: {cards: 24, packet: 4, piles: {chien: 6}}
  4: {cards: 18, packet: 3, piles: {chien: 6}}
  5: {cards: 15, packet: 3, piles: {chien: 3}}
page: {family: Trick-taking games}
names:
  zh: {French Tarot: 法国塔罗, chien: 底牌, trumps: 主, EX: 愚者}
