title: Opening bids in Acol
description: A lesson of 12 boards on opening the bidding, in Acol
# It assumes Acol: four-card majors and a 12-14 notrump.
plugin: [bridge, duplicate]
options:
  event: Opening bids in Acol
  suit_order: [spades, hearts, diamonds, clubs]
  # The conditions are written with North as the dealer. This gives that hand to each board's dealer.
  turn: north
  opener: north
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
  no_void(seat) = not shape(seat, any 0xxx)
  one_notrump = hcp(N) in 12..14 and flat(N)
  # A minimum opening with five cards in the suit, and not the shape for notrump.
  minimum(suit) = longest(N, suit, 5) and not balanced(N) and no_void(N) and hcp(N) in 12..14
  raises(suit) = count(S, suit) == 4 and hcp(S) in 6..9 and balanced(S)
# Nobody passes an opening hand before North opens.
where: |-
  quiet(E) and quiet(W) and longest_suit(S) < 6 and (hcp(S) < 12 or position(S) > position(N))
kinds:
  - name: 1NT, and on to game
    count: 2
    where: |-
      one_notrump and hcp(S) in 13..16 and balanced(S) and no_major(S, 4)
    auction: 1NT "12 to 14 points, balanced" P 3NT AP
    note: >-
      One bid shows both the shape and the strength. Partner adds the two hands, finds 25 points or
      more, and bids game.
  - name: 1NT ends the auction
    count: 2
    where: |-
      one_notrump and hcp(S) in 7..10 and flat(S)
    auction: 1NT "12 to 14 points, balanced" AP
    note: >-
      A balanced hand has no void, no singleton and at most one doubleton. Partner knows that the
      two hands have fewer than 25 points, and passes.
  - name: A five-card major
    count: 2
    where: |-
      minimum(hearts) and raises(hearts) and spades(S) < 4
    auction: 1H "12 or more points, and at least four hearts" P 2H AP
    note: >-
      With 12 points or more and an unbalanced hand, open the longest suit. Its length matters more
      than its high cards.
  - name: Two five-card suits
    count: 1
    where: |-
      shape(N, 55xx + 5x5x) and no_void(N) and hcp(N) in 12..13 and raises(spades)
    auction: 1S "The higher of two five-card suits" P 2S AP
    note: >-
      Open the higher suit, so that the lower one can be shown cheaply next time. Here partner
      raises, and the second suit is never needed.
  - name: Too strong for 1NT
    count: 2
    where: |-
      hcp(N) == 15 and flat(N) and hearts(N) == 4 and shape(N, any 4333 + 44xx) and raises(hearts)
      and hcp(S) < 9 and spades(S) < 4
    auction: 1H "A four-card suit; too strong for 1NT" P 2H AP
    note: >-
      A balanced hand of 15 to 19 points opens a suit, and plans to bid notrump next. With four
      cards in both majors, open hearts.
  - name: A long minor
    count: 1
    where: |-
      minimum(diamonds) and diamonds(S) == 4 and hcp(S) in 6..9 and no_major(S, 4) and clubs(S) < 5
    auction: 1D "The longest suit" P 2D AP
    note: >-
      Open the longest suit even when it is a minor. Partner would have shown a four-card major
      before raising.
  - name: Too weak to open
    count: 2
    where: |-
      hcp(N) in 8..9 and balanced(N) and spades(N) == 4 and longest(S, spades, 5)
      and not balanced(S) and hcp(S) in 12..14
    auction: P "Fewer than 12 points" P 1S P 2S AP
    note: >-
      Pass with fewer than 12 points. That is not the end: if partner opens, the hand is worth a
      raise.
names:
  zh: {Opening bids in Acol: 开叫（Acol）}
