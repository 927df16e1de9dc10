title: Transfers
description: A lesson of 16 boards on Jacoby transfers after 1NT
# It assumes Standard American: five-card majors, a 15-17 notrump and weak twos.
plugin: [bridge, duplicate]
options:
  event: Transfers
  suit_order: [spades, hearts, diamonds, clubs]
  # The conditions are written with North as the dealer. This gives that hand to each board's dealer.
  turn: north
  opener: north
by_players: {4}
shuffle: direct
define: |
  quiet(seat) = longest_suit(seat) < 6 and hcp(seat) < (longest_suit(seat) < 5 ? 12 : 8)
  no_major(seat, length) = spades(seat) < length and hearts(seat) < length
  one_notrump(seat) = hcp(seat) in 15..17 and balanced(seat) and no_major(seat, 5)
  # With a maximum and four trumps, opener would jump.
  completes = hcp(N) < 17 or no_major(N, 4)
# Nobody passes an opening hand before North opens.
where: |-
  one_notrump(N) and completes and quiet(E) and quiet(W)
  and (hcp(S) < 12 or position(S) > position(N))  # correction
kinds:
  - name: Weak, with hearts
    count: 2
    where: >
      hcp(S) in 3..6 and hearts(S) == 5 and spades(S) < 4 and diamonds(S) < 5 and clubs(S) < 5
    auction: 1NT P 2D "Five or more hearts" P 2H AP
    note: >-
      Game is out of reach, but a weak hand takes more tricks with its long suit as trumps.
      Responder transfers and then passes.
  - name: Weak, with spades
    count: 2
    where: >
      hcp(S) in 3..6 and spades(S) in 5..6 and hearts(S) < 4 and diamonds(S) < 5 and clubs(S) < 5
    auction: 1NT P 2H "Five or more spades" P 2S AP
    note: >-
      A transfer promises no points at all. Opener must complete it, even with a doubleton, and
      the strong hand stays hidden.
  - name: An invitation, accepted
    count: 2
    where: >
      hcp(S) in 8..9 and spades(S) == 5 and balanced(S) and hcp(N) == 17 and spades(N) == 3
    auction: 1NT P 2H "Five or more spades" P 2S P 2NT "8 or 9 points, and just five spades" P 4S AP
    note: >-
      Responder asks two questions at once: which strain, and how high? With three spades and a
      maximum, opener bids the game in spades.
  - name: An invitation, declined
    count: 2
    where: >
      hcp(S) in 8..9 and hearts(S) == 5 and balanced(S) and hcp(N) == 15 and hearts(N) == 2
    auction: 1NT P 2D "Five or more hearts" P 2H P 2NT "8 or 9 points, and just five hearts" AP
    note: >-
      Opener has a minimum and only two hearts, and so passes. With three hearts and a minimum,
      the bid would be 3♥.
  - name: A choice of games, with a fit
    count: 2
    where: >
      hcp(S) in 10..13 and hearts(S) == 5 and balanced(S) and hearts(N) >= 3 and not shape(N, any
      4333)
    auction: 1NT P 2D "Five or more hearts" P 2H P 3NT "Choose a game" P 4H AP
    note: >-
      Responder has enough for game, and has shown five hearts. Opener has at least three, and
      goes back to the eight-card fit.
  - name: A choice of games, with no fit
    count: 2
    where: >
      hcp(S) in 10..13 and spades(S) == 5 and balanced(S) and spades(N) == 2
    auction: 1NT P 2H "Five or more spades" P 2S P 3NT "Choose a game" AP
    note: >-
      Completing the transfer did not promise support. With only two spades, opener leaves 3NT
      alone.
  - name: A six-card suit
    count: 4
    where: >
      hcp(S) in 10..12 and spades(S) == 6 and hearts(S) < 4 and losers(S) >= 7
    auction: 1NT P 2H "Five or more spades" P 2S P 4S AP
    note: >-
      A 1NT opener has at least two cards in every suit, so responder knows of an eight-card fit
      and needs to offer no choice.
names:
  zh: {Transfers: 转移叫}
