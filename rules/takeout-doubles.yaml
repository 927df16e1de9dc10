title: Takeout doubles
description: A lesson of 12 boards on takeout doubles and how to answer them
# It assumes Standard American: five-card majors, a 15-17 notrump and weak twos.
plugin: [bridge, duplicate]
options:
  event: Takeout doubles
  suit_order: [spades, hearts, diamonds, clubs]
  # The conditions are written with North as the dealer. This gives that hand to each board's dealer.
  turn: north
  opener: north
by_players: {4}
shuffle: direct
define: |
  no_major(seat, length) = spades(seat) < length and hearts(seat) < length
  opens = hcp(N) in 12..14 and diamonds(N) in 4..5 and no_major(N, 5) and clubs(N) < 5
  doubles = hcp(E) in 12..15 and shape(E, 4423 + 4324 + 3424 + 4414)
  passes = hcp(S) < 6 and diamonds(S) < 4 and longest_suit(S) < 6
# Nobody passes an opening hand before North opens.
where: |-
  opens and doubles and passes
  and (hcp(E) < 12 or position(E) > position(N))  # correction
  and (hcp(W) < 12 or position(W) > position(N))  # correction
kinds:
  - name: A forced answer
    count: 3
    where: >
      hcp(W) in 5..8 and spades(W) == 4 and hearts(W) < 4 and longest_suit(W) < 5 and hcp(E) <= 14
    auction: 1D X "Opening values, and support for the other suits" P 1S "0 to 8 points" AP
    note: >-
      The double asks partner to choose a suit, so the answer may be made on nothing. With no
      extra strength, the doubler passes.
  - name: An invitation, accepted
    count: 3
    where: >
      hcp(W) in 10..11 and hearts(W) in 4..5 and spades(W) < 4 and longest_suit(W) < 6 and hcp(W,
      diamonds) < 3 and hearts(E) == 4 and hcp(E) >= 14
    auction: 1D X "Takeout" P 2H "9 to 11 points" P 4H AP
    note: >-
      A simple answer shows nothing, so a useful hand must jump. The doubler has four trumps and
      more than a minimum, and goes on to game.
  - name: An invitation, declined
    count: 2
    where: >
      hcp(W) in 9..10 and spades(W) == 4 and hearts(W) < 4 and balanced(W) and hcp(W, diamonds) <
      3 and hcp(E) == 12 and diamonds(E) == 2
    auction: 1D X "Takeout" P 2S "9 to 11 points" AP
    note: >-
      The jump invites game, and does not force it. The doubler has a bare minimum, and passes.
  - name: An answer in notrump
    count: 2
    where: >
      hcp(W) in 7..10 and balanced(W) and no_major(W, 4) and clubs(W) < 5 and stopper(W, diamonds)
      and hcp(W, diamonds) >= 3 and diamonds(W) < 5 and hcp(E) <= 14
    auction: 1D X "Takeout" P 1NT "6 to 10 points, and a diamond stopper" AP
    note: >-
      1NT shows real values and a guard in opener's suit, and denies a four-card major. With a bad
      hand, bid a suit instead.
  - name: Straight to game
    count: 2
    where: >
      hcp(W) in 12..14 and spades(W) == 5 and hearts(W) < 4 and longest_suit(W) < 6 and hcp(W,
      diamonds) < 5
    auction: 1D X "Takeout" P 4S AP
    note: >-
      The double promised an opening hand with at least three spades. Partner has an opening hand
      too, and five spades, so bids the game.
names:
  zh: {Takeout doubles: 技术性加倍}
