title: Overcalls
description: A lesson of 12 boards on overcalls and how partner raises them
# It assumes Standard American: five-card majors, a 15-17 notrump and weak twos.
plugin: [bridge, duplicate]
options:
  event: Overcalls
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
  good(seat, suit) = top3(seat, suit) >= 2 or top5(seat, suit) >= 3
  one_club = clubs(N) in 4..5 and clubs(N) > diamonds(N) and no_major(N, 5)
  passes = hcp(S) < 6 and longest_suit(S) < 6
# Nobody passes an opening hand before North opens, and North does not pass out 2♦ with four hearts.
where: |-
  hcp(N) in 12..14 and longest_suit(N) < 6 and passes and longest_suit(W) < 6
  and (hcp(E) < 12 or position(E) > position(N))  # correction
  and (hcp(W) < 12 or position(W) > position(N))  # correction
  and (spades(N) < 5 or hearts(N) < 4 or diamonds(N) > 2)  # correction
kinds:
  - name: A simple raise
    count: 3
    where: >
      one_club and clubs(S) < 5 and one_suit(E, spades, 5) and good(E, spades) and hearts(E) < 4
      and hcp(E) in 11..13 and spades(W) == 3 and hcp(W) in 7..9 and losers(E) >= 7 and spades(N)
      > 1
    auction: 1C 1S "A good five-card suit, 8 to 16 points" P 2S AP
    note: >-
      An overcall promises five cards, so three are enough to raise. The raise takes room from the
      other side, and the overcaller needs about 16 points to try for game.
  - name: A cue bid, and game
    count: 3
    where: >
      one_club and one_suit(E, hearts, 5) and good(E, hearts) and spades(E) < 4 and hcp(E) in
      14..15 and not balanced(E) and hearts(W) in 3..4 and hcp(W) in 11..12
    auction: 1C 1H P 2C "Support, and 10 or more points" P 4H AP
    note: >-
      A bid of opener's suit says nothing about that suit. It shows a good raise. The overcaller
      has a sound opening hand, and bids game.
  - name: A cue bid, and a stop
    count: 2
    where: >
      one_club and one_suit(E, spades, 5) and good(E, spades) and hearts(E) < 4 and hcp(E) in
      9..10 and spades(W) == 3 and hcp(W) in 10..12 and losers(E) >= 8
    auction: 1C 1S P 2C "Support, and 10 or more points" P 2S "A minimum" AP
    note: >-
      An overcall may be well short of an opening bid. The cue bid finds that out and still lets
      the side stop at the two level.
  - name: An overcall of 1NT
    count: 2
    where: >
      one_club and hcp(E) in 15..17 and balanced(E) and no_major(E, 5) and stopper(E, clubs) and
      hcp(E, clubs) >= 3 and hcp(W) in 10..12 and balanced(W) and no_major(W, 4)
    auction: 1C 1NT "15 to 18 points, and a club stopper" P 3NT AP
    note: >-
      Partner answers as if to an opening 1NT. In the play, expect opener to hold nearly all of
      the missing points.
  - name: At the two level
    count: 2
    where: >
      one_suit(N, spades, 5) and diamonds(N) >= 2 and spades(S) < 3 and one_suit(E, diamonds, 6)
      and top3(E, diamonds) >= 2 and hearts(E) < 4 and hcp(E) in 11..15 and hcp(W) < 10 and diamonds(W) <= 2 and hearts(W) < 5
    auction: 1S 2D "A strong suit, and about opening values" AP
    note: >-
      An overcall at the two level risks a penalty, so it wants a six-card suit or a very good
      five. With no support and no hope of game, partner passes.
names:
  zh: {Overcalls: 争叫}
