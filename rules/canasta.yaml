title: Canasta
description: Two packs with jokers; red threes are laid out and replaced
plugin: [standard, jokers, canasta]
options:
  players: 4
  packs: 2
  jokers: 4
  piles:
    discard: {face_up: true}
  sort: rank
  sort_first: [2]
by_players:
  2: {cards: 15}
  3: {cards: 13}
  4: {cards: 11}
page: {family: Rummy games}
names:
  zh: {Canasta: 凯纳斯特, threes: 红3}
