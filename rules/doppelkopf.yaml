title: Doppelkopf
description: Twelve each in threes, from two short packs, with 26 trumps
plugin: standard
options:
  packs: 2
  ranks: A T K Q J 9
  cards: even
  packet: 3
  trump: diamonds
  suit_order: [clubs, spades, hearts, diamonds]
  # For a solo, set another trump, or only Q or only J here.
  sort_first: [TH, Q, J, trump]
by_players: {4}
page: {family: Trick-taking games}
names:
  zh: {Doppelkopf: 双头牌}
