title: Skat
description: Ten each and a skat of two; with four at the table the dealer sits out
plugin: standard
options:
  players: 3
  ranks: A T K Q J 9 8 7
  sequence: 7 8 9 T J Q K A
  packet: 4
  suit_order: [clubs, spades, hearts, diamonds]
  # With no trump this is a grand. For null, empty sort_first and set rank_order: A K Q J T
  sort_first: [J, trump]
by_players:
  3:
    steps:
      - {cards: 3}
      - {to: skat, cards: 2}
      - {cards: 4}
      - {cards: 3}
  4:
    steps:
      - {cards: [3, 3, 3, 0]}
      - {to: skat, cards: 2}
      - {cards: [4, 4, 4, 0]}
      - {cards: [3, 3, 3, 0]}
page: {family: Trick-taking games}
names:
  zh: {Skat: 斯卡特}
