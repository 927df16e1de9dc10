title: Takeout doubles of any suit
description: A lesson of 12 boards on takeout doubles of each of the four opening suits
# It assumes Standard American: five-card majors and a 15-17 notrump.
plugin: [bridge, duplicate]
options:
  event: Takeout doubles of any suit
  suit_order: [spades, hearts, diamonds, clubs]
  # The conditions are written with North as the dealer. This gives that hand to each board's dealer.
  turn: north
  opener: north
by_players: {4}
shuffle: direct
define: |
  no_major(seat, length) = spades(seat) < length and hearts(seat) < length
  flat(seat) = balanced(seat) and no_major(seat, 5)
  # A suit of this length, and every other suit shorter.
  longest(seat, suit, length) = count(seat, suit) == length and (spades(seat) >= length)
      + (hearts(seat) >= length) + (diamonds(seat) >= length) + (clubs(seat) >= length) == 1
  opens_major(suit) = longest(N, suit, 5) and count(S, suit) < 4
  opens_minor(suit, other) = count(N, suit) in 4..5 and count(N, other) < 4 and no_major(N, 5)
  # An opening hand that is short in their suit, with three or four cards in each of the others.
  doubles(suit) = hcp(E) in 12..15 and count(E, suit) < 3 and shape(E, any 4432 + any 4441)
# Nobody passes an opening hand before North opens.
where: |-
  hcp(N) in 12..14 and hcp(S) < 6 and longest_suit(S) < 6 and longest_suit(W) < 6
  and (hcp(E) < 12 or position(E) > position(N)) and (hcp(W) < 12 or position(W) > position(N))
kinds:
  - name: Over 1♣, a forced answer
    count: 2
    where: |-
      opens_minor(clubs, diamonds) and doubles(clubs) and hcp(E) < 15 and hearts(W) == 4
      and spades(W) < 4 and longest_suit(W) < 5 and hcp(W) in 6..8
    auction: 1C X P 1H "0 to 8 points" AP
    note: >-
      Partner must answer the double, so the cheapest bid promises no points. The doubler has a
      minimum, and passes.
  - name: Over 1♦, an invitation
    count: 2
    where: |-
      opens_minor(diamonds, clubs) and doubles(diamonds) and spades(E) == 4 and hcp(E) > 13
      and spades(W) > 3 and hearts(W) < 4 and hcp(W) in 10..11
    auction: 1D X P 2S "9 to 11 points" P 4S AP
    note: >-
      A useful hand must jump. The doubler has four trumps and more than a minimum, and bids game.
  - name: Over 1♥, the other major
    count: 2
    where: |-
      opens_major(hearts) and doubles(hearts) and spades(E) == 4 and hcp(E) < 15 and spades(W) > 3
      and hcp(W) in 6..8
    auction: 1H X "Short in hearts, with support for the other suits" P 1S AP
    note: >-
      A double of one major nearly always has four cards in the other, so partner bids that suit if
      at all possible.
  - name: Over 1♥, an answer in notrump
    count: 2
    where: |-
      opens_major(hearts) and doubles(hearts) and hcp(E) < 15 and flat(W) and no_major(W, 4)
      and hcp(W, hearts) > 2 and stopper(W, hearts) and hcp(W) in 8..10
    auction: 1H X P 1NT "6 to 10 points, and a heart stopper" AP
    note: >-
      1NT shows real values and a guard in opener's suit, and denies four spades.
  - name: Over 1♠, at the two level
    count: 2
    where: |-
      opens_major(spades) and doubles(spades) and hcp(E) < 15 and longest(W, diamonds, 5)
      and hearts(W) < 4 and hcp(W) in 5..8
    auction: 1S X P 2D "0 to 8 points" AP
    note: >-
      The double has forced this bid, so it shows no strength although it is at the two level.
  - name: Over 1♠, straight to game
    count: 2
    where: |-
      opens_major(spades) and doubles(spades) and hearts(W) == 5 and hcp(W) in 12..14
    auction: 1S X P 4H "An opening hand, and five hearts" AP
    note: >-
      The double promised an opening hand with support for hearts. Partner has an opening hand too,
      and bids the game.
names:
  zh: {Takeout doubles of any suit: 对各花色的技术性加倍}
