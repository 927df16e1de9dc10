title: Finessing
description: A lesson of 8 boards on leading towards honours
# Its auctions are the same in Standard American and in Acol. It needs the solver extra.
plugin: [bridge, duplicate]
options:
  event: Finessing
  suit_order: [spades, hearts, diamonds, clubs]
  # The conditions are written with South as the dealer. This gives that hand to each board's dealer.
  turn: south
  opener: south
  makes: true
by_players: {4}
shuffle: direct
define: |
  # Too weak for an overcall or a takeout double.
  quiet(seat) = longest_suit(seat) < 6
      and hcp(seat) < (longest_suit(seat) > 4 ? 8 : balanced(seat) ? 12 : 11)
  no_major(seat, length) = spades(seat) < length and hearts(seat) < length
  flat(seat) = balanced(seat) and no_major(seat, 5)
  # A suit of this length, and every other suit shorter.
  longest(seat, suit, length) = count(seat, suit) == length and (spades(seat) >= length)
      + (hearts(seat) >= length) + (diamonds(seat) >= length) + (clubs(seat) >= length) == 1
  # Opener is strong enough for game opposite a single raise.
  strong(suit) = longest(S, suit, 5) and hcp(S) in 18..19 and hcp(N) in 6..9
where: |-
  quiet(E) and quiet(W) and longest_suit(N) < 6
kinds:
  - name: Towards the ace and queen
    count: 3
    give: {south: AS KS QS JS AH AC, north: AD QD KC, west: QH JH KD, east: KH}
    where: |-
      strong(spades) and spades(N) == 3 and spades(E) in 2..3 and diamonds(S) == 2
      and shape(N, 3424) and diamonds(W) > 2 and clubs(E) == 4 and hearts(W) == 4 and hearts(S) == 3
      and tricks_after(S, spades, "top of a sequence in hearts, x x AH, AS x x x, KS x x x, QS x x x, xD x QD") >= 10
      and tricks_after(S, spades, "top of a sequence in hearts, x x AH, AS x x x, KS x x x, QS x x x, xD x AD") in 0..9
      and tricks_after(S, spades, "top of a sequence in hearts") == 10
    auction: 1S P 2S P 4S AP
    lead: top of a sequence in hearts
    line: x x AH, AS x x x, KS x x x, QS x x x, xD x QD
    note: >-
      There are nine top tricks. Draw trumps, lead a small diamond, and play dummy's queen if the
      king does not appear. That wins whenever the king is on your left, which is half of the time.
  - name: Towards the king
    count: 3
    give: {south: AH KH QH JH AS AC, north: KS KD KC, west: QS JS AD}
    where: |-
      strong(hearts) and hearts(E) in 2..3 and hcp(NS, diamonds) == 3 and diamonds(W) == 4
      and clubs(W) != 3 and shape(S, 2533) and shape(N, 2344)
      and tricks_after(S, hearts, "top of a sequence in spades, x x AS, AH x x x, KH x x x, QH x x x, xD x KD") >= 10
      and tricks_after(S, hearts, "top of a sequence in spades, x x AS, AH x x x, KH x x x, QH x x x, xC x KC x, KD") in 0..9
    auction: 1H P 2H P 4H AP
    lead: top of a sequence in spades
    line: x x AS, AH x x x, KH x x x, QH x x x, xD x KD
    note: >-
      The ♦K is the tenth trick. Leading it can never win, so lead towards it. If the ace is on your
      left, it must be played before the king or not at all.
  - name: Lead the queen and let it run
    count: 2
    give: {south: AS KS AH KH AD QC JC TC 9C, north: AC, west: QH JH TH KC}
    where: |-
      hcp(S) in 20..21 and flat(S) and no_major(N, 4) and hcp(N) in 5..6 and clubs(S) == 4
      and clubs(N) == 3 and clubs(W) == 3 and hearts(W) == 4
      and tricks_after(S, notrumps, "top of a sequence in hearts, x x AH, QC x x x, JC x x") >= 9
      and tricks_after(S, notrumps, "top of a sequence in hearts, x x AH, xC x AC") in 0..8
    auction: 2NT P 3NT AP
    lead: top of a sequence in hearts
    line: x x AH, QC x x x, JC x x
    note: >-
      With the queen, jack and ten you can lead an honour. Play low from dummy unless it is covered,
      and you are still in hand to do it again.
names:
  zh: {Finessing: 飞牌}
