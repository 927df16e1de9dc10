title: Strong two clubs
description: A lesson of 12 boards on the strong 2♣ opening
# It assumes Standard American: five-card majors, a 15-17 notrump and weak twos.
plugin: [bridge, duplicate]
options:
  event: Strong two clubs
  suit_order: [spades, hearts, diamonds, clubs]
  # The conditions are written with North as the dealer. This gives that hand to each board's dealer.
  turn: north
  opener: north
by_players: {4}
shuffle: direct
define: |
  quiet(seat) = longest_suit(seat) < 6 and hcp(seat) < (longest_suit(seat) < 5 ? 12 : 8)
  no_major(seat, length) = spades(seat) < length and hearts(seat) < length
  has_shortage(seat) = shape(seat, any 1xxx + any 0xxx)
  # A suit of this length, with no other of five cards, and no void.
  one_suit(seat, suit, length) = count(seat, suit) == length and shape(seat, any 5xxx + any 6xxx
      + any 7xxx + any 8xxx - any 55xx - any 65xx - any 66xx - any 75xx - any 0xxx)
  flat = balanced(N) and no_major(N, 5)
where: hcp(N) in 22..24 and quiet(E) and quiet(W) and longest_suit(S) < 6
kinds:
  - name: A strong notrump hand
    count: 3
    where: >
      flat and hcp(S) in 4..7 and no_major(S, 4) and balanced(S)
    auction: 2C "22 or more points" P 2D "Waiting" P 2NT "22 to 24, balanced" P 3NT AP
    note: >-
      2♣ says nothing about clubs, and responder may not pass it. Opposite 22 points, a king and a
      jack are enough for game.
  - name: The only stop below game
    count: 2
    where: >
      flat and hcp(N) <= 23 and hcp(S) <= 1 and no_major(S, 5) and balanced(S)
    auction: 2C "22 or more points" P 2D "Waiting" P 2NT "22 to 24, balanced" AP
    note: >-
      Responder must answer 2♣ even with nothing. The rebid of 2NT is limited, and is the one
      rebid that may be passed.
  - name: Stayman after 2NT
    count: 2
    where: >
      flat and hearts(N) == 4 and hcp(S) in 4..7 and hearts(S) == 4 and spades(S) < 5 and not
      shape(S, any 4333) and not has_shortage(S)
    auction: 2C P 2D "Waiting" P 2NT "22 to 24, balanced" P 3C "Stayman" P 3H P 4H AP
    note: >-
      After the rebid of 2NT, bid as you would over an opening 2NT. Stayman and transfers both
      apply.
  - name: A long suit
    count: 3
    where: >
      (one_suit(N, spades, 5) or one_suit(N, spades, 6)) and not balanced(N) and losers(N) >= 3
      and aces(N) <= 3 and spades(S) in 3..4 and hcp(S) in 1..4 and controls(S) == 0 and not
      has_shortage(S)
    auction: 2C P 2D "Waiting" P 2S "Five or more spades; forcing" P 4S "Support, but no ace, king or singleton" AP
    note: >-
      Opener's 2♠ is forcing, so there is no need to jump. Responder's jump to game is the weakest
      raise; 3♠ would leave room to look for slam.
  - name: A positive reply
    count: 2
    where: >
      flat and hearts(N) >= 3 and aces(N) >= 3 and hcp(S) in 9..11 and hearts(S)
      == 5 and top3(S, hearts) >= 2 and balanced(S)
    auction: 2C P 2H "A good five-card suit, and 8 or more points" P 3H P 4H P 6H AP
    note: >-
      A suit reply promises two of the top three honours. Opener agrees the suit, counts at least 30 points with a source of tricks, and holds enough aces to bid the slam.
names:
  zh: {Strong two clubs: 强二梅花开叫}
