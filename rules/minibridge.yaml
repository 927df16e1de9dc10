title: Minibridge
description: A lesson of 8 boards on taking tricks, for a first class with no bidding
# There is no auction. The player with more points on the stronger side declares, and chooses the contract.
plugin: [bridge, duplicate]
options:
  event: Minibridge
  suit_order: [spades, hearts, diamonds, clubs]
  # The conditions are written with South as the dealer. This gives that hand to each board's dealer.
  turn: south
by_players: {4}
shuffle: direct
define: |
  # A suit of this length, and every other suit shorter.
  longest(seat, suit, length) = count(seat, suit) == length and (spades(seat) >= length)
      + (hearts(seat) >= length) + (diamonds(seat) >= length) + (clubs(seat) >= length) == 1
  no_fit = balanced(S) and balanced(N) and spades(NS) < 8 and hearts(NS) < 8
where: |-
  hcp(S) > hcp(N) and longest_suit(N) < 6 and longest_suit(E) < 6 and longest_suit(W) < 6
kinds:
  - name: A part-score in notrump
    count: 2
    where: |-
      no_fit and hcp(NS) in 22..24 and longest(W, spades, 5) and top5(W, spades) < 2
    contract: 1NT by South
    lead: fourth best
    note: >-
      The two hands have fewer than 25 points and no eight cards in a major, so choose a part-score
      in notrump, which needs seven tricks. Count the tricks that you can take at once before you
      play from dummy.
  - name: Game in notrump
    count: 2
    where: |-
      no_fit and hcp(NS) in 27..30 and longest(W, hearts, 5) and top5(W, hearts) < 2
    contract: 3NT by South
    lead: fourth best
    note: >-
      With 25 points or more, choose game. In notrump that needs nine tricks. When you cash a suit,
      play the high cards from the shorter hand first.
  - name: A part-score with trumps
    count: 2
    where: |-
      hearts(S) == 5 and hearts(N) == 3 and hcp(NS) in 21..23 and top3(W, clubs) == 2
      and aces(W, clubs) == 0 and clubs(W) > 2
    contract: 1H by South
    lead: top of a sequence in clubs
    note: >-
      Eight cards in a major make a good trump suit. There are too few points for game, so you need
      seven tricks. A trump beats any card of another suit, but you must follow suit if you can.
  - name: Game with trumps
    count: 2
    where: |-
      spades(S) == 5 and spades(N) > 2 and hcp(NS) in 27..30 and hascard(W, QD) and hascard(W, JD)
      and top2(W, diamonds) == 0 and diamonds(W) > 2
    contract: 4S by South
    lead: top of a sequence in diamonds
    note: >-
      With eight spades and 25 points or more, choose game in spades, which needs ten tricks.
names:
  zh: {Minibridge: 迷你桥牌}
