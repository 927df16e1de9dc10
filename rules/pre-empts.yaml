title: Pre-empts
description: A lesson of 12 boards on pre-emptive openings and the replies to them
# It assumes Standard American: five-card majors, a 15-17 notrump and weak twos.
plugin: [bridge, duplicate]
options:
  event: Pre-empts
  suit_order: [spades, hearts, diamonds, clubs]
  # The conditions are written with North as the dealer. This gives that hand to each board's dealer.
  turn: north
  opener: north
by_players: {4}
shuffle: direct
define: |
  no_major(seat, length) = spades(seat) < length and hearts(seat) < length
  has_shortage(seat) = shape(seat, any 1xxx + any 0xxx)
  # A suit of this length, with no other of five cards, and no void.
  one_suit(seat, suit, length) = count(seat, suit) == length and shape(seat, any 5xxx + any 6xxx
      + any 7xxx + any 8xxx - any 55xx - any 65xx - any 66xx - any 75xx - any 0xxx)
  pre_empts(suit, length) = one_suit(N, suit, length) and top3(N, suit) >= 2 and hcp(N) in 6..9
      and hcp(N) - hcp(N, suit) < 3 and not shape(N, 4xxx + x4xx)
  silent(seat) = hcp(seat) < 13 and longest_suit(seat) < 6 and (hcp(seat) < 10 or losers(seat) >= 7)
# Nobody passes an opening hand before North opens.
where: |-
  silent(E) and silent(W) and longest_suit(S) < 6
  and (hcp(E) < 12 or position(E) > position(N))  # correction
  and (hcp(S) < 12 or position(S) > position(N))  # correction
  and (hcp(W) < 12 or position(W) > position(N))  # correction
kinds:
  - name: Responder passes
    count: 3
    where: >
      pre_empts(hearts, 7) and hcp(S) in 12..14 and hearts(S) in 1..2 and controls(S) <= 4
    auction: 3H "Seven good hearts, and little else" AP
    note: >-
      Opener expects about six tricks, so responder needs four more for game. Queens and jacks in
      the side suits seldom supply them.
  - name: A raise to make
    count: 3
    where: >
      pre_empts(spades, 7) and hcp(S) in 15..17 and spades(S) in 2..3 and controls(S) == 7
    auction: 3S "Seven good spades, and little else" P 4S AP
    note: >-
      Count quick tricks rather than points. Aces and kings cover opener's losers, and two small
      trumps are ample support.
  - name: Nine tricks in notrump
    count: 2
    where: >
      pre_empts(diamonds, 7) and top3(NS, diamonds) == 3 and top3(S, diamonds) == 1 and
      diamonds(S) in 2..3 and hcp(S) in 16..18 and no_major(S, 5) and aces(S) >= 2 and stopper(S,
      spades) and stopper(S, hearts) and stopper(S, clubs)
    auction: 3D "Seven good diamonds, and little else" P 3NT AP
    note: >-
      Responder holds the missing diamond honour, so the suit should run, and guards the other
      three. Opener must not go back to diamonds.
  - name: A raise to block
    count: 2
    where: >
      pre_empts(hearts, 7) and hcp(S) in 8..11 and hearts(S) in 3..4 and has_shortage(S)
    auction: 3H "Seven good hearts, and little else" P 4H AP
    note: >-
      With ten or more trumps, responder adds to the pressure. The other side cannot tell whether
      this raise is strong or weak.
  - name: An eight-card suit
    count: 2
    where: >
      pre_empts(spades, 8) and hcp(S) in 8..14 and controls(S) <= 5
    auction: 4S "Eight good spades, and little else" AP
    note: >-
      With one more trump, open one level higher. Say it all at once, and do not bid again.
names:
  zh: {Pre-empts: 阻击叫}
