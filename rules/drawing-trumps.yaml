title: Drawing trumps
description: A lesson of 8 boards on drawing trumps before cashing winners
# There is no auction, so a class that knows only minibridge can play it. It needs the solver extra.
plugin: [bridge, duplicate]
options:
  event: Drawing trumps
  suit_order: [spades, hearts, diamonds, clubs]
  # The conditions are written with South as the dealer. This gives that hand to each board's dealer.
  turn: south
  makes: true
by_players: {4}
shuffle: direct
where: |-
  hcp(S) > hcp(N) and hcp(NS) > 24 and longest_suit(E) < 7 and longest_suit(W) < 7
kinds:
  - name: Trumps first
    count: 3
    give: {south: AS KS QS AD AC KC, north: JS QC JC, west: KD QD}
    where: |-
      spades(S) == 5 and spades(N) == 3 and spades(E) in 2..3 and clubs(S) == 3 and clubs(N) == 4
      and clubs(E) in 1..2 and diamonds(W) > 2 and diamonds(S) in 2..3 and diamonds(N) > 2
      and top2(NS, hearts) == 0
      and tricks_after(S, spades, "top of a sequence in diamonds, x x AD, AS x x x, KS x x x, QS x x x") >= 10
      and tricks_after(S, spades, "top of a sequence in diamonds, x x AD, AC x x x, KC x x x, xC x QC") in 0..9
    contract: 4S by South
    lead: top of a sequence in diamonds
    line: x x AD, AS x x x, KS x x x, QS x x x
    note: >-
      There are ten tricks: five spades, four clubs and the ♦A. A defender is short in clubs and
      would ruff one, so draw trumps first. They began with five; count them as they fall.
  - name: Drive out the ace of trumps
    count: 3
    give: {south: KH QH JH AS AD, north: TH KD QD KS, west: QS JS}
    where: |-
      hearts(S) == 5 and hearts(N) == 3 and hearts(E) in 2..3 and hascard(EW, AH)
      and diamonds(S) == 3 and diamonds(N) == 4 and diamonds(E) in 1..2 and spades(S) == 2
      and spades(N) in 2..3 and spades(W) > 2 and aces(NS, clubs) == 0
      and tricks_after(S, hearts, "top of a sequence in spades, x x AS, KH") >= 10
      and tricks_after(S, hearts, "top of a sequence in spades, x x AS, AD x x x, xD x KD x, QD") in 0..9
    contract: 4H by South
    lead: top of a sequence in spades
    line: x x AS, KH
    note: >-
      Draw trumps even though you must lose the lead to the ace. It will take a trick whenever you
      play the suit, but the small trumps need not take any.
  - name: Four rounds
    count: 2
    give: {south: AH KH QH JH AC AS, north: KS QS JS, west: KC QC}
    where: |-
      hearts(S) == 5 and hearts(N) == 3 and hearts(E) == 4 and spades(S) == 3 and spades(N) == 4
      and spades(E) in 1..2 and clubs(W) > 2 and clubs(S) in 2..3 and clubs(N) > 2
      and aces(NS, diamonds) == 0
      and tricks_after(S, hearts, "top of a sequence in clubs, x x AC, AH x x x, KH x x x, QH x x x, JH") >= 10
      and tricks_after(S, hearts, "top of a sequence in clubs, x x AC, AH x x x, KH x x x, QH x x x, AS x x x, xS x KS x, QS") in 0..9
    contract: 4H by South
    lead: top of a sequence in clubs
    line: x x AC, AH x x x, KH x x x, QH x x x, JH
    note: >-
      One defender shows out on the second round, so the other began with four trumps. Keep
      counting, and draw all four before you cash the spades.
names:
  zh: {Drawing trumps: 清将}
