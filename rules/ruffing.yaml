title: Ruffing
description: A lesson of 8 boards on ruffing losers in dummy before drawing trumps
# Its auctions are the same in Standard American and in Acol. It needs the solver extra.
plugin: [bridge, duplicate]
options:
  event: Ruffing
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
  # A suit of this length, and every other suit shorter.
  longest(seat, suit, length) = count(seat, suit) == length and (spades(seat) >= length)
      + (hearts(seat) >= length) + (diamonds(seat) >= length) + (clubs(seat) >= length) == 1
  # Opener is strong enough for game opposite a single raise.
  strong(suit) = longest(S, suit, 5) and hcp(S) in 18..19 and hcp(N) in 6..9
where: |-
  quiet(E) and quiet(W) and longest_suit(N) < 6
kinds:
  - name: Dummy has a singleton
    count: 3
    give: {south: AS KS QS AD AC, north: JS TS AH, west: QC JC, east: KC}
    where: |-
      strong(spades) and spades(N) == 3 and spades(E) in 2..3 and diamonds(N) == 1
      and diamonds(S) == 3 and diamonds(W) in 3..5 and clubs(W) > 2 and clubs(S) in 2..3
      and hearts(N) < 5 and hascard(EW, KH) and hascard(EW, KD)
      and tricks_after(S, spades, "top of a sequence in clubs, x x AC, AD x x x, xD x ruff") >= 10
      and tricks_after(S, spades, "top of a sequence in clubs, x x AC, AS x x x, KS x x x, QS x x x") in 0..9
    auction: 1S P 2S P 4S AP
    lead: top of a sequence in clubs
    line: x x AC, AD x x x, xD x ruff
    note: >-
      There are eight top tricks. Each diamond that dummy ruffs is one more, so ruff two before you
      draw trumps. Drawing them first would leave dummy with none.
  - name: Make a void first
    count: 3
    give: {south: AS KS QS JS AH AD, north: TS KD KH, west: QD JD, east: QH}
    where: |-
      strong(spades) and shape(N, 3442) and spades(E) in 2..3 and clubs(S) == 3
      and hcp(NS, clubs) == 0 and clubs(W) in 3..5 and top3(W, clubs) < 2 and diamonds(W) == 4
      and diamonds(S) == 2 and hearts(E) == 4
      and tricks_after(S, spades, "top of a sequence in diamonds, x x AD, xC") >= 10
      and tricks_after(S, spades, "top of a sequence in diamonds, x x AD, AS x x x, KS x x x, QS x x x") in 0..9
    auction: 1S P 2S P 4S AP
    lead: top of a sequence in diamonds
    line: x x AD, xC
    note: >-
      Nine tricks are there, and the tenth is a club ruff. Give up two clubs at once, while dummy
      still has a trump for the third.
  - name: Ruff in the short hand
    count: 2
    give: {south: AS KS QS AH KH, north: JS AC, west: QC JC}
    where: |-
      strong(spades) and spades(N) == 3 and spades(E) in 2..3 and hearts(N) == 2 and hearts(S) == 4
      and hearts(W) in 3..4 and clubs(W) > 2 and clubs(S) == 2 and hascard(NS, KC)
      and hcp(NS, hearts) == 7
      and tricks_after(S, spades, "top of a sequence in clubs, AC x x, xH x AH x, KH x x x, xH x JS") >= 10
      and tricks_after(S, spades, "top of a sequence in clubs, AC x x, xS x AS x, KS x x x, QS x x x") in 0..9
    auction: 1S P 2S P 4S AP
    lead: top of a sequence in clubs
    line: AC x x, xH x AH x, KH x x x, xH x JS
    note: >-
      A ruff in your own hand gains nothing, since those five trumps win anyway. Ruff a heart in
      dummy, and do it with the jack so that nobody can overruff.
names:
  zh: {Ruffing: 将吃}
