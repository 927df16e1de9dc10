title: Opening leads
description: A lesson of 8 boards on opening leads that beat the contract
# Its auctions are the same in Standard American and in Acol. It needs the solver extra.
plugin: [bridge, duplicate]
options:
  event: Opening leads
  suit_order: [spades, hearts, diamonds, clubs]
  # The conditions are written with South as the dealer. This gives that hand to each board's dealer.
  turn: south
  opener: south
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
  two_notrump = hcp(S) in 20..21 and flat(S) and hcp(N) in 5..9 and no_major(N, 4)
  suit_game(suit) = longest(S, suit, 5) and hcp(S) in 14..15
      and count(N, suit) == 4 and hcp(N) in 10..11 and balanced(N) and quiet(E) and quiet(W)
where: |-
  hcp(E) < 11 and hcp(W) < 11 and longest_suit(E) < 6 and longest_suit(W) < 6
  and longest_suit(N) < 6
kinds:
  - name: Top of a sequence
    count: 2
    give: {west: KS QS JS}
    where: |-
      two_notrump and longest(W, spades, 5) and spades(S) < 4 and aces(W) == 1 and hascard(S, AS)
      and hcp(NS) < 27
      and tricks_after(S, notrumps, "top of a sequence") in 0..8
      and killing_leads(S, notrumps, 9) <= 5
    auction: 2NT P 3NT AP
    lead: top of a sequence
    makes: false
    note: >-
      Against notrump, lead your longest suit. With three touching honours lead the top one, which
      drives out declarer's guard and tells partner of the next two. Your ace then brings you in to
      cash the rest.
  - name: Fourth best
    count: 2
    give: {west: KH, east: QH, south: AH}
    where: |-
      two_notrump and longest(W, hearts, 5) and top5(W, hearts) < 3 and hearts(E) == 3
      and aces(W) == 1 and hcp(NS, hearts) == 4 and hcp(NS) < 27
      and tricks_after(S, notrumps, "fourth best") in 0..8
      and killing_leads(S, notrumps, 9) <= 5
    auction: 2NT P 3NT AP
    lead: fourth best
    makes: false
    note: >-
      With no sequence, lead the fourth card from the top of your longest suit. Partner plays high
      and returns the suit, and your small cards become winners.
  - name: A singleton
    count: 2
    give: {west: AS, east: AD, south: KS QS KD AH, north: AC QD}
    where: |-
      suit_game(spades) and diamonds(W) == 1 and spades(W) in 2..3 and diamonds(S) > 1
      and diamonds(N) > 1
      and tricks_after(S, spades, "singleton") in 0..9
      and killing_leads(S, spades, 10) <= 4
    auction: 1S P 3S P 4S AP
    lead: singleton
    makes: false
    note: >-
      Against a suit contract, a singleton is a good lead when you have a small trump to spare.
      Partner wins and returns the suit for you to ruff.
  - name: A sequence against a suit
    count: 2
    give: {west: KC QC JC, east: AD AH, south: AC KH QH AS, north: KD QD KS}
    where: |-
      suit_game(hearts) and clubs(W) in 3..4 and clubs(S) == 3 and clubs(N) == 3 and balanced(W)
      and tricks_after(S, hearts, "top of a sequence in clubs") in 0..9
      and killing_leads(S, hearts, 10) <= 4
    auction: 1H P 3H P 4H AP
    lead: top of a sequence in clubs
    makes: false
    note: >-
      A sequence is both safe and attacking. Lead its top card, to set up your tricks before
      declarer can throw the losers away.
names:
  zh: {Opening leads: 首攻}
