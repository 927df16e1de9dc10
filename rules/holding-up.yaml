title: Holding up
description: A lesson of 8 boards on holding up a stopper in notrump
# Its auctions are the same in Standard American and in Acol. It needs the solver extra.
plugin: [bridge, duplicate]
options:
  event: Holding up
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
  - name: Hold up the ace
    count: 3
    give: {south: AS AH KH AC KD, north: QD JD TD KC, west: KS QS JS, east: AD}
    where: |-
      spades(W) == 5 and spades(S) == 3 and spades(N) == 2 and hearts(N) == 3 and diamonds(S) == 3
      and diamonds(N) in 4..5
      and tricks_after(S, notrumps, "top of a sequence in spades, x x x, QS x x x, JS xH x AS, KD") >= 9
      and tricks_after(S, notrumps, "top of a sequence in spades, x x AS") in 0..8
    auction: 2NT P 3NT AP
    lead: top of a sequence in spades
    line: x x x, QS x x x, JS xH x AS, KD
    note: >-
      You must lose the lead to the ♦A. Keep the ♠A until the third round, when the hand on your
      right has no more spades. If that hand has the ♦A, it cannot put partner in.
  - name: Hold up against a small lead
    count: 3
    give: {south: AH AS KS AD KC, north: QC JC TC KD, west: KH, east: AC QH}
    where: |-
      hearts(W) == 5 and hearts(S) == 3 and hearts(N) == 2 and hcp(NS, hearts) == 4
      and hascard(W, JH) and not hascard(W, TH) and clubs(S) == 3 and clubs(N) in 4..5
      and tricks_after(S, notrumps, "fourth best heart, x high x, high heart, x JH x") >= 9
      and tricks_after(S, notrumps, "fourth best heart, x high AH") in 0..8
    auction: 2NT P 3NT AP
    lead: fourth best heart
    line: x high x, high heart, x JH x
    note: >-
      The lead is from a long suit. Take the five hearts that you and dummy hold away from seven,
      and hold up that many times: twice. That cuts the link between the defenders before you drive
      out the ♣A.
  - name: Hold up with two stoppers
    count: 2
    give: {south: AS KS AH KH AC QD, north: JD TD 9D KC, west: QS JS TS}
    where: |-
      spades(W) == 5 and spades(S) == 3 and spades(N) == 3 and diamonds(S) == 3
      and diamonds(N) in 4..5 and top2(W, diamonds) == 1 and top2(E, diamonds) == 1
      and tricks_after(S, notrumps, "top of a sequence in spades, x x x, JS x x AS, QD") >= 9
      and tricks_after(S, notrumps, "top of a sequence in spades, x x AS") in 0..8
    auction: 2NT P 3NT AP
    lead: top of a sequence in spades
    line: x x x, JS x x AS, QD
    note: >-
      You have two spade stoppers, but must lose the lead twice. Let the first spade win. Then the
      defender with two spades has none to return after winning a diamond.
names:
  zh: {Holding up: 忍让}
