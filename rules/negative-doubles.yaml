title: Negative doubles
description: A lesson of 12 boards on responder's negative double
# It assumes Standard American: five-card majors, a 15-17 notrump and weak twos.
plugin: [bridge, duplicate]
options:
  event: Negative doubles
  suit_order: [spades, hearts, diamonds, clubs]
  # The conditions are written with North as the dealer. This gives that hand to each board's dealer.
  turn: north
  opener: north
by_players: {4}
shuffle: direct
define: |
  no_major(seat, length) = spades(seat) < length and hearts(seat) < length
  # A suit of this length, with no other of five cards, and no void.
  one_suit(seat, suit, length) = count(seat, suit) == length and shape(seat, any 5xxx + any 6xxx
      + any 7xxx + any 8xxx - any 55xx - any 65xx - any 66xx - any 75xx - any 0xxx)
  overcalls(suit) = one_suit(E, suit, 5) and hcp(E, suit) >= 4 and hcp(E) in 9..14
      and count(W, suit) < 3 and count(S, suit) < 4
  one_diamond = diamonds(N) >= 4 and diamonds(N) > clubs(N) and no_major(N, 5)
  doubles = one_diamond and overcalls(spades) and hearts(S) == 4
# Nobody passes an opening hand before North opens.
where: |-
  hcp(N) in 12..14 and hcp(W) < 9 and longest_suit(W) < 6 and longest_suit(S) < 6
  and (hcp(E) < 12 or position(E) > position(N))  # correction
  and (hcp(S) < 12 or position(S) > position(N))  # correction
kinds:
  - name: A fit is found
    count: 3
    where: >
      doubles and hearts(N) == 4 and diamonds(N) < 6 and losers(N) >= 7 and hcp(S) in 8..10 and
      losers(S) >= 8
    auction: 1D 1S X "Four hearts, and 6 or more points" P 2H AP
    note: >-
      A bid of 2♥ by responder would need five cards and ten points, so the double shows the suit.
      Opener's 2♥ is really a raise, and shows a minimum.
  - name: On to game
    count: 3
    where: >
      doubles and hearts(N) == 4 and diamonds(N) < 6 and hcp(S) in 13..15
    auction: 1D 1S X "Four hearts, and 6 or more points" P 2H P 4H AP
    note: >-
      A negative double has no upper limit. With just four hearts, responder doubles first, and
      bids game once the fit is known.
  - name: No fit, but a stopper
    count: 2
    where: >
      doubles and hearts(N) < 4 and balanced(N) and stopper(N, spades) and hcp(S) in 7..10 and
      balanced(S) and diamonds(S) < 4
    auction: 1D 1S X "Four hearts, and 6 or more points" P 1NT "12 to 14, and a spade stopper" AP
    note: >-
      Opener makes the rebid that a response of 1♥ would have got. The double is not for
      penalties, so opener does not pass it.
  - name: No fit, and a long suit
    count: 2
    where: >
      doubles and one_suit(N, diamonds, 6) and no_major(N, 4) and clubs(N) < 4 and hcp(S) in 7..10 and diamonds(S) in 2..3
    auction: 1D 1S X "Four hearts, and 6 or more points" P 2D AP
    note: >-
      Opener denies four hearts and shows a minimum with long diamonds. Responder has already
      shown everything, and passes.
  - name: Both majors
    count: 2
    where: >
      clubs(N) >= 4 and clubs(N) > diamonds(N) and spades(N) == 4 and hearts(N) < 4 and clubs(N) < 6 and overcalls(diamonds) and no_major(E, 4) and shape(S, 44xx) and hcp(S) in 6..10 and losers(S) >= 8
    auction: 1C 1D X "Four cards in each major" P 1S AP
    note: >-
      After two bids in the minors, the double shows both majors at once. With only one of them,
      responder would simply bid it.
names:
  zh: {Negative doubles: 否定性加倍}
