title: Opening bids
description: A lesson of 12 boards on opening the bidding, in Standard American
# It assumes Standard American: five-card majors and a 15-17 notrump.
plugin: [bridge, duplicate]
options:
  event: Opening bids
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
  one_notrump = hcp(N) in 15..17 and flat(N)
  # A minimum opening with five cards in the suit, and not the shape for notrump.
  minimum(suit) = longest(N, suit, 5) and not balanced(N) and no_void(N) and hcp(N) in 12..14
  raises(suit) = count(S, suit) == 3 and hcp(S) in 6..9 and balanced(S)
# Nobody passes an opening hand before North opens.
where: |-
  quiet(E) and quiet(W) and longest_suit(S) < 6 and (hcp(S) < 12 or position(S) > position(N))
kinds:
  - name: 1NT, and on to game
    count: 2
    where: |-
      one_notrump and hcp(S) in 10..13 and balanced(S) and no_major(S, 4)
    auction: 1NT "15 to 17 points, balanced" P 3NT AP
    note: >-
      One bid shows both the shape and the strength. Partner adds the two hands, finds 25 points or
      more, and bids game.
  - name: 1NT ends the auction
    count: 2
    where: |-
      one_notrump and hcp(S) in 4..7 and flat(S)
    auction: 1NT "15 to 17 points, balanced" AP
    note: >-
      A balanced hand has no void, no singleton and at most one doubleton. Partner knows that the
      two hands have fewer than 25 points, and passes.
  - name: A five-card major
    count: 2
    where: |-
      minimum(hearts) and raises(hearts) and spades(S) < 4
    auction: 1H "12 or more points, and five hearts" P 2H AP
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
  - name: The longer minor
    count: 2
    where: |-
      hcp(N) in 12..14 and flat(N) and diamonds(N) > 3 and diamonds(N) > clubs(N) and hcp(S) in 7..9
      and balanced(S) and no_major(S, 4) and diamonds(S) < 4
    auction: 1D "No five-card major" P 1NT AP
    note: >-
      The hand is too weak for 1NT and has no five-card major, so it opens its longer minor.
  - name: A three-card minor
    count: 1
    where: |-
      hcp(N) in 12..14 and shape(N, 4333 + 3433 + 4423) and hcp(S) in 8..10 and shape(S, 3334)
    auction: 1C "Perhaps only three clubs" P 1NT AP
    note: >-
      A major needs five cards, so this hand must open a minor of only three. With three cards in
      each minor, open 1♣.
  - name: Too weak to open
    count: 2
    where: |-
      hcp(N) in 8..9 and balanced(N) and spades(N) == 3 and longest(S, spades, 5)
      and not balanced(S) and hcp(S) in 12..14
    auction: P "Fewer than 12 points" P 1S P 2S AP
    note: >-
      Pass with fewer than 12 points. That is not the end: if partner opens, the hand is worth a
      raise.
names:
  zh: {Opening bids: 开叫}
