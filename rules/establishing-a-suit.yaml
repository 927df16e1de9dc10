title: Establishing a suit
description: A lesson of 8 boards on setting up a long suit in notrump
# Its auctions are the same in Standard American and in Acol. It needs the solver extra.
plugin: [bridge, duplicate]
options:
  event: Establishing a suit
  suit_order: [spades, hearts, diamonds, clubs]
  # The conditions are written with South as the dealer. This gives that hand to each board's dealer.
  turn: south
  opener: south
  makes: true
by_players: {4}
shuffle: direct
define: |
  no_major(seat, length) = spades(seat) < length and hearts(seat) < length
  flat(seat) = balanced(seat) and no_major(seat, 5)
  two_notrump = hcp(S) in 20..21 and flat(S) and hcp(N) in 5..9 and no_major(N, 4)
where: |-
  two_notrump and hcp(E) < 11 and hcp(W) < 11 and longest_suit(E) < 6 and longest_suit(W) < 6
  and longest_suit(N) < 6
kinds:
  - name: Drive out the ace
    count: 3
    give: {south: AS KS AH KH AC KD, north: QD JD TD KC, west: QS JS TS}
    where: |-
      diamonds(S) == 3 and diamonds(N) in 4..5 and hascard(EW, AD) and spades(W) in 4..5
      and hcp(N) < 8
      and tricks_after(S, notrumps, "top of a sequence in spades, x x AS, KD") >= 9
      and tricks_after(S, notrumps, "top of a sequence in spades, x x AS, AH x x x, KH x x x, AC x x x, xC x KC") in 0..8
    auction: 2NT P 3NT AP
    lead: top of a sequence in spades
    line: x x AS, KD
    note: >-
      Count six top tricks. The diamonds will give the rest once the ace has gone, so lead them now,
      while you still guard every other suit. Start with the king, the high card from the short
      hand.
  - name: Give up a trick to set up small cards
    count: 3
    give: {south: AS KS AH KH AD, north: AC KC, west: QH JH TH}
    where: |-
      clubs(N) == 5 and clubs(S) == 3 and clubs(E) in 2..3 and hcp(N) < 9 and hcp(NS, clubs) == 7
      and hearts(W) == 4 and hascard(EW, KD) and hascard(EW, QS)
      and tricks_after(S, notrumps, "top of a sequence in hearts, x x AH, xC x x") >= 9
      and tricks_after(S, notrumps, "top of a sequence in hearts, x x AH, xC x AC x, KC") in 0..8
    auction: 2NT P 3NT AP
    lead: top of a sequence in hearts
    line: x x AH, xC x x
    note: >-
      There are seven top tricks, and dummy's two small clubs can be the others. One club must be
      lost, so lose it first. Then the ace and king draw the rest, and leave the lead in dummy.
  - name: Two high cards to drive out
    count: 2
    give: {south: AS KS QS AH KH AD TC, north: QC JC 9C KD, west: QH JH TH}
    where: |-
      clubs(N) in 4..5 and clubs(S) == 3 and top2(NS, clubs) == 0 and top2(E, clubs) > 0
      and hearts(W) == 4 and hcp(N) < 8
      and tricks_after(S, notrumps, "top of a sequence in hearts, x x AH, TC") >= 9
      and tricks_after(S, notrumps, "top of a sequence in hearts, x x AH, AS x x x, KS x x x, QS x x x, AD x x x, xD x KD") in 0..8
    auction: 2NT P 3NT AP
    lead: top of a sequence in hearts
    line: x x AH, TC
    note: >-
      Seven tricks are ready, and the clubs will give two more after the ace and king are gone. You
      must lose the lead twice, so start at once and keep your other winners as guards.
names:
  zh: {Establishing a suit: 建立长套}
