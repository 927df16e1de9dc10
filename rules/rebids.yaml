title: Opener's rebids
description: A lesson of 12 boards on opener's second bid, in Standard American
# It assumes Standard American: five-card majors and a 15-17 notrump.
plugin: [bridge, duplicate]
options:
  event: Opener's rebids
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
  # A suit of this length, and every other suit shorter.
  longest(seat, suit, length) = count(seat, suit) == length and (spades(seat) >= length)
      + (hearts(seat) >= length) + (diamonds(seat) >= length) + (clubs(seat) >= length) == 1
  no_void(seat) = not shape(seat, any 0xxx)
  # A minimum opening with five cards in the suit, and not the shape for notrump.
  minimum(suit) = longest(N, suit, 5) and not balanced(N) and no_void(N) and hcp(N) in 12..14
  six_hearts = hearts(N) == 6 and spades(N) < 4 and diamonds(N) < 4 and clubs(N) < 4
  # The suit is responder's longest, and the other major is shorter than four.
  answers(suit) = count(S, suit) == longest_suit(S) and not shape(S, 44xx + 45xx + 54xx + 55xx)
# Nobody passes an opening hand before North opens.
where: |-
  quiet(E) and quiet(W) and longest_suit(S) < 6 and (hcp(S) < 12 or position(S) > position(N))
kinds:
  - name: A rebid of 1NT
    count: 2
    where: |-
      hcp(N) in 12..14 and flat(N) and diamonds(N) > 3 and diamonds(N) > clubs(N) and no_major(N, 4)
      and answers(spades) and spades(S) == 4 and balanced(S) and hcp(S) in 7..10
    auction: 1D P 1S P 1NT "12 to 14 points, balanced" AP
    note: >-
      This shows a balanced hand that was too weak to open 1NT, and denies four spades. Responder
      can see that there is no game.
  - name: A jump to 2NT
    count: 2
    where: |-
      hcp(N) in 18..19 and flat(N) and clubs(N) > 3 and clubs(N) > diamonds(N) and no_major(N, 4)
      and answers(hearts) and hearts(S) == 4 and balanced(S) and diamonds(S) < 4 and hcp(S) in 8..11
    auction: 1C P 1H P 2NT "18 or 19 points, balanced" P 3NT AP
    note: >-
      The jump shows a strong balanced hand. Responder goes on to game with all but the weakest
      hands.
  - name: Raising responder
    count: 2
    where: |-
      minimum(clubs) and hearts(N) == 4 and answers(hearts) and diamonds(S) < 4 and hcp(S) in 6..9
    auction: 1C P 1H P 2H "12 to 15 points, and four hearts" AP
    note: >-
      With four cards in responder's major, raise at once. The lowest raise shows a minimum.
  - name: A jump raise
    count: 1
    where: |-
      longest(N, diamonds, 5) and spades(N) == 4 and hcp(N) in 16..17 and answers(spades)
      and hcp(S) in 9..11
    auction: 1D P 1S P 3S "16 to 18 points, and four spades" P 4S AP
    note: >-
      The stronger the hand, the higher the raise. Responder accepts the invitation with 8 or 9
      points or more.
  - name: A six-card suit
    count: 2
    where: |-
      six_hearts and hcp(N) in 12..14 and answers(spades) and hearts(S) < 3 and hcp(S) in 6..9
    auction: 1H P 1S P 2H "12 to 15 points, and six hearts" AP
    note: >-
      Bidding the suit again shows six cards. Responder is weak and passes, even without support.
  - name: A jump with a six-card suit
    count: 1
    where: |-
      six_hearts and top3(N, hearts) > 1 and hcp(N) in 16..18 and answers(spades) and hearts(S) == 2
      and hcp(S) in 9..11
    auction: 1H P 1S P 3H "16 to 18 points, and six hearts" P 4H AP
    note: >-
      The jump invites game. Two hearts are enough support opposite six.
  - name: A second suit
    count: 2
    where: |-
      minimum(hearts) and clubs(N) == 4 and answers(spades) and hearts(S) == 2 and clubs(S) < 4
      and hcp(S) in 7..9
    auction: 1H P 1S P 2C "Five hearts and four clubs" P 2H AP
    note: >-
      A lower second suit shows five cards in the first. Responder chooses between them, and going
      back to hearts promises nothing more.
names:
  zh: {Opener's rebids: 开叫人再叫}
