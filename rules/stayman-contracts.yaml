title: Stayman contracts
description: A lesson of 14 boards on Stayman, with each auction going on to a contract
# It assumes Standard American: five-card majors and a 15-17 notrump.
plugin: [bridge, duplicate]
options:
  event: Stayman contracts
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
  no_void(seat) = not shape(seat, any 0xxx)
# Nobody passes an opening hand before North opens.
where: |-
  hcp(N) in 15..17 and flat(N) and no_major(S, 5) and not no_major(S, 4) and not shape(S, any 4333)
  and no_void(S) and quiet(E) and quiet(W) and longest_suit(S) < 6
  and (hcp(S) < 12 or position(S) > position(N))
kinds:
  - name: No fit, and an invitation
    count: 2
    where: |-
      no_major(N, 4) and hcp(N) == 15 and hcp(S) in 8..9
    auction: 1NT P 2C "Asks for a four-card major" P 2D "None" P 2NT "8 or 9 points" AP
    note: >-
      There is no fit, so responder invites game in notrump. Opener has a minimum, and passes.
  - name: No fit, and game
    count: 2
    where: |-
      no_major(N, 4) and hcp(S) in 10..14
    auction: 1NT P 2C "Asks for a four-card major" P 2D "None" P 3NT "10 to 15 points" AP
    note: >-
      Responder always meant to bid game, and asked only to find out which one.
  - name: A fit, and game
    count: 2
    where: |-
      hearts(N) == 4 and hearts(S) == 4 and hcp(S) in 10..14
    auction: 1NT P 2C "Asks for a four-card major" P 2H P 4H "Four hearts, and 10 to 15 points" AP
    note: >-
      With four trumps in each hand, a ruff often gives a trick that notrump would not.
  - name: An invitation, accepted
    count: 2
    where: |-
      spades(N) == 4 and hearts(N) < 4 and spades(S) == 4 and hcp(N) == 17 and hcp(S) in 8..9
    auction: >-
      1NT P 2C "Asks for a four-card major" P 2S P 3S "Four spades, and 8 or 9 points" P 4S AP
    note: >-
      The raise to three invites game, and opener has a maximum.
  - name: An invitation, declined
    count: 2
    where: |-
      hearts(N) == 4 and hearts(S) == 4 and hcp(N) == 15 and hcp(S) == 8
    auction: 1NT P 2C "Asks for a four-card major" P 2H P 3H "Four hearts, and 8 or 9 points" AP
    note: >-
      The fit is found, but opener has a minimum and passes.
  - name: The wrong major
    count: 2
    where: |-
      spades(N) == 4 and hearts(N) < 4 and spades(S) < 4 and hcp(S) in 10..14
    auction: 1NT P 2C "Asks for a four-card major" P 2S P 3NT "Four hearts, and not four spades" AP
    note: >-
      Opener would have shown hearts first, so there is no fit in either major.
  - name: Opener has both majors
    count: 2
    where: |-
      shape(N, 44xx) and hearts(S) < 4 and hcp(S) in 10..14
    auction: 1NT P 2C "Asks for a four-card major" P 2H P 3NT P 4S "Four spades as well" AP
    note: >-
      Responder asked for a major and did not want hearts, and so must hold four spades. Opener
      moves to that fit.
names:
  zh: {Stayman contracts: 斯台曼之后的定约}
