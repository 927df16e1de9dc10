title: Blackjack
description: A new shoe with its first round
plugin: [standard, blackjack]
options:
  players: 4
  packs: 6
  steps:
    - {to: burn}
    - {face_up: true}
    - {to: dealer, face_up: true}
    - {face_up: true}
    - {to: dealer}
  rest: shoe
  sort: dealt
by_players: {1, 2, 3, 4, 5, 6, 7}
page:
  family: Poker and casino games
  options: [players, packs]
names:
  zh: {Blackjack: 二十一点, shoe: 牌靴, cut_card: 切牌}
