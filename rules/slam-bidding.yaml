title: Slam bidding
description: A lesson of 12 boards on Blackwood, and slams in notrump
# It assumes Standard American: five-card majors, a 15-17 notrump and weak twos.
plugin: [bridge, duplicate]
options:
  event: Slam bidding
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
  one_notrump(seat) = hcp(seat) in 15..17 and balanced(seat) and no_major(seat, 5)
  # A suit of this length, with no other of five cards, and no void.
  one_suit(seat, suit, length) = count(seat, suit) == length and shape(seat, any 5xxx + any 6xxx
      + any 7xxx + any 8xxx - any 55xx - any 65xx - any 66xx - any 75xx - any 0xxx)
  guards(suit) = top2(N, suit) >= 1 or count(N, suit) == 1
  asks(suit) = (one_suit(N, suit, 5) or one_suit(N, suit, 6)) and hcp(N) in 17..20 and losers(N) <= 4
      and top3(N, suit) >= 2 and top3(NS, suit) == 3
      and guards(spades) and guards(hearts) and guards(diamonds) and guards(clubs)
      and count(S, suit) == 4 and hcp(S) in 10..11 and not has_shortage(S)
  flat = one_notrump(N) and balanced(S) and no_major(S, 4)
# Nobody passes an opening hand before North opens, and East passes no takeout double.
where: |-
  quiet(E) and quiet(W)
  and (hcp(S) < 12 or position(S) > position(N))  # correction
  and (hcp(E) < 11 or not shape(E, 1444) or spades(N) < 5)  # correction
  and (hcp(E) < 11 or not shape(E, 4144) or hearts(N) < 5)  # correction
kinds:
  - name: Blackwood finds enough aces
    count: 3
    where: >
      asks(spades) and aces(N) == 2 and aces(S) == 1
    auction: 1S P 3S "10 to 12 points, and four spades" P 4NT "How many aces?" P 5D "One" P 6S AP
    note: >-
      Opener has only four losers, and holds a control in every suit. Blackwood only checks that
      the other side cannot cash two aces.
  - name: Blackwood keeps you out
    count: 3
    where: >
      asks(hearts) and aces(N) == 1 and aces(S) == 1
    auction: 1H P 3H "10 to 12 points, and four hearts" P 4NT "How many aces?" P 5D "One" P 5H AP
    note: >-
      Two aces are missing, so opener signs off. The player who asks also decides, and partner
      must pass.
  - name: An invitation, accepted
    count: 2
    where: >
      flat and hcp(N) == 17 and hcp(S) in 16..17
    auction: 1NT P 4NT "Invites 6NT; it is not Blackwood" P 6NT AP
    note: >-
      Two balanced hands need 33 points for a small slam. A raise of notrump to 4NT asks opener to
      go on with a maximum.
  - name: An invitation, declined
    count: 2
    where: >
      flat and hcp(N) == 15 and hcp(S) in 16..17 and longest_suit(N) < 5
    auction: 1NT P 4NT "Invites 6NT; it is not Blackwood" AP
    note: >-
      No suit has been agreed, so 4NT does not ask for aces. With a minimum, opener passes.
  - name: Just add up
    count: 2
    where: >
      flat and hcp(S) in 18..19 and hcp(NS) <= 35
    auction: 1NT P 6NT AP
    note: >-
      Responder counts at least 33 points, so two aces cannot be missing, and at most 36, which is
      too few for a grand slam.
names:
  zh: {Slam bidding: 满贯叫牌}
