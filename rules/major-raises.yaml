title: Major raises
description: A lesson of 16 boards on raising an opening bid of 1♥ or 1♠
# It assumes Standard American: five-card majors, a 15-17 notrump and weak twos.
plugin: [bridge, duplicate]
options:
  event: Major raises
  suit_order: [spades, hearts, diamonds, clubs]
  # The conditions are written with North as the dealer. This gives that hand to each board's dealer.
  turn: north
  opener: north
by_players: {4}
shuffle: direct
define: |
  quiet(seat) = longest_suit(seat) < 6 and hcp(seat) < (longest_suit(seat) < 5 ? 12 : 8)
  has_shortage(seat) = shape(seat, any 1xxx + any 0xxx)
  # A suit of this length, with no other of five cards, and no void.
  one_suit(seat, suit, length) = count(seat, suit) == length and shape(seat, any 5xxx + any 6xxx
      + any 7xxx + any 8xxx - any 55xx - any 65xx - any 66xx - any 75xx - any 0xxx)
  opens(suit) = one_suit(N, suit, 5) and not (balanced(N) and hcp(N) in 15..17)
# Nobody passes an opening hand before North opens, and East passes no takeout double.
where: |-
  quiet(E) and quiet(W) and longest_suit(S) < 6
  and (hcp(S) < 12 or position(S) > position(N))  # correction
  and (hcp(E) < 11 or not shape(E, 1444) or spades(N) < 5)  # correction
  and (hcp(E) < 11 or not shape(E, 4144) or hearts(N) < 5)  # correction
kinds:
  - name: A single raise
    count: 3
    where: >
      opens(spades) and hcp(N) in 12..14 and losers(N) >= 7 and spades(S) == 3 and hcp(S) in 7..9
      and not has_shortage(S)
    auction: 1S P 2S "6 to 10 points, and three or more spades" AP
    note: >-
      The opening bid promised five spades, so three make a fit. Opener has a minimum, knows that
      game is too far away, and passes.
  - name: A single raise is enough
    count: 2
    where: >
      opens(hearts) and hcp(N) in 19..20 and not balanced(N) and losers(N) >= 4 and hearts(S) == 3
      and hcp(S) in 7..9 and not has_shortage(S)
    auction: 1H P 2H "6 to 10 points, and three or more hearts" P 4H AP
    note: >-
      Opener adds the two hands. Even six points opposite are enough for game, and ten are too few
      for slam.
  - name: A limit raise, accepted
    count: 3
    where: >
      opens(spades) and hcp(N) in 14..16 and losers(N) in 6..7 and spades(S) == 4 and hcp(S) in
      10..11 and not has_shortage(S)
    auction: 1S P 3S "10 to 12 points, and four spades" P 4S AP
    note: >-
      The jump raise invites game. Opener accepts with anything better than a flat minimum.
  - name: A limit raise, declined
    count: 2
    where: >
      opens(hearts) and hcp(N) == 12 and balanced(N) and losers(N) >= 8 and hearts(S) == 4 and
      hcp(S) in 10..11 and balanced(S) and losers(S) >= 8
    auction: 1H P 3H "10 to 12 points, and four hearts" AP
    note: >-
      The jump raise is not forcing. With 12 points and no singleton, opener passes.
  - name: A weak jump to game
    count: 3
    where: >
      opens(spades) and hcp(N) in 13..16 and spades(S) == 5 and hcp(S) in 4..7 and has_shortage(S)
    auction: 1S P 4S "Five spades and a short suit, but few points" AP
    note: >-
      With ten trumps between the hands, bid game at once. It may make on shape, and if it fails,
      the other side probably had a contract of its own.
  - name: A raise that forces to game
    count: 3
    where: >
      opens(hearts) and hcp(N) in 12..13 and not has_shortage(N) and hearts(S) == 4 and hcp(S) in
      13..15 and not has_shortage(S)
    auction: 1H P 2NT "Four hearts and an opening hand" P 4H "A minimum, with no singleton" AP
    note: >-
      Since 4♥ would be weak, a strong raise starts with the Jacoby 2NT. Opener's jump to game
      warns against a slam.
names:
  zh: {Major raises: 高花加叫}
