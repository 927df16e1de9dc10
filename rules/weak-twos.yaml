title: Weak twos
description: A lesson of 12 boards on weak two-bids and the replies to them
# It assumes Standard American: five-card majors, a 15-17 notrump and weak twos.
plugin: [bridge, duplicate]
options:
  event: Weak twos
  suit_order: [spades, hearts, diamonds, clubs]
  # The conditions are written with North as the dealer. This gives that hand to each board's dealer.
  turn: north
  opener: north
by_players: {4}
shuffle: direct
define: |
  quiet(seat) = longest_suit(seat) < 6 and hcp(seat) < (longest_suit(seat) < 5 ? 12 : 8)
  # A suit of this length, with no other of five cards, and no void.
  one_suit(seat, suit, length) = count(seat, suit) == length and shape(seat, any 5xxx + any 6xxx
      + any 7xxx + any 8xxx - any 55xx - any 65xx - any 66xx - any 75xx - any 0xxx)
  weak(suit, other) = one_suit(N, suit, 6) and top3(N, suit) >= 2 and count(N, other) < 4
      and hcp(N) in 6..10 and losers(N) >= 7
  silent(seat) = hcp(seat) < 13 and longest_suit(seat) < 6 and (hcp(seat) < 11 or balanced(seat))
# Nobody passes an opening hand before North opens, and East passes no overcall of 2♠.
where: |-
  silent(E) and silent(W)
  and (hcp(E) < 12 or position(E) > position(N))  # correction
  and (hcp(S) < 12 or position(S) > position(N))  # correction
  and (hcp(W) < 12 or position(W) > position(N))  # correction
  and (hearts(N) < 6 or spades(E) < 5 or hcp(E) < 11 or top3(E, spades) < 2 and top5(E, spades) < 3)  # correction
kinds:
  - name: Responder passes
    count: 3
    where: >
      weak(spades, hearts) and hcp(S) in 11..13 and spades(S) in 1..2 and longest_suit(S) < 6
    auction: 2S "Six good spades, 6 to 10 points" AP
    note: >-
      An opening hand is not enough for game opposite a weak two. With no fit, responder passes
      and does not try to rescue.
  - name: A raise that blocks
    count: 3
    where: >
      weak(hearts, spades) and hcp(S) in 9..12 and hearts(S) == 3 and losers(S) >= 8 and
      longest_suit(S) < 6
    auction: 2H "Six good hearts, 6 to 10 points" P 3H "Not an invitation" AP
    note: >-
      With nine trumps, responder competes for nine tricks before the other side finds a fit.
      Opener has told the whole story, and must pass.
  - name: Straight to game
    count: 2
    where: >
      weak(spades, hearts) and hcp(S) in 17..19 and spades(S) in 2..3 and controls(S) >= 6 and
      longest_suit(S) < 6 and losers(S) in 5..6
    auction: 2S "Six good spades, 6 to 10 points" P 4S AP
    note: >-
      Responder has a fit and enough aces and kings for game opposite even a minimum, so there is
      nothing to ask.
  - name: Opener shows a feature
    count: 2
    where: >
      weak(hearts, spades) and hcp(N) >= 9 and top2(N, clubs) == 1 and clubs(N) > 1 and top2(N,
      spades) + top2(N, diamonds) == 0 and hcp(S) in 15..16 and hearts(S) in 2..3 and
      longest_suit(S) < 6 and controls(S) >= 5
    auction: 2H P 2NT "Asks for a feature" P 3C "A maximum, with the ace or king of clubs" P 4H AP
    note: >-
      Game depends on whether opener is at the top of the range. Opener is, and says so by naming
      a side ace or king.
  - name: Opener has a minimum
    count: 2
    where: >
      weak(spades, hearts) and hcp(N) <= 7 and hcp(S) in 15..16 and spades(S) == 2 and
      longest_suit(S) < 6 and losers(S) >= 6
    auction: 2S P 2NT "Asks for a feature" P 3S "A minimum" AP
    note: >-
      Opener repeats the suit to show a minimum. Responder needed more than that for game, and
      stops.
names:
  zh: {Weak twos: 弱二开叫}
