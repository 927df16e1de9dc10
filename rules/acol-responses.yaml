title: Responses in Acol
description: A lesson of 12 boards on answering partner's opening bid, in Acol
# It assumes Acol: four-card majors and a 12-14 notrump.
plugin: [bridge, duplicate]
options:
  event: Responses in Acol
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
  raises(suit) = count(S, suit) == 4 and hcp(S) in 6..9 and balanced(S)
# Nobody passes an opening hand before North opens.
where: |-
  quiet(E) and quiet(W) and longest_suit(S) < 6 and (hcp(S) < 12 or position(S) > position(N))
kinds:
  - name: Too weak to answer
    count: 1
    where: |-
      longest(N, hearts, 5) and not balanced(N) and hcp(N) in 16..19 and hcp(S) in 2..4
      and hearts(S) in 2..3 and flat(S)
    auction: 1H P P "Fewer than 6 points" P
    note: >-
      With fewer than 6 points, pass. Game is out of reach even if opener is strong.
  - name: A single raise
    count: 2
    where: |-
      minimum(spades) and raises(spades)
    auction: 1S P 2S "6 to 9 points, and support" AP
    note: >-
      Opener may have only four spades, so four make a fit of eight. A raise to two shows a weak
      hand, and a minimum opener passes.
  - name: A jump raise invites game
    count: 2
    where: |-
      longest(N, hearts, 5) and not balanced(N) and hcp(N) in 14..16 and hearts(S) == 4
      and hcp(S) in 10..11 and balanced(S)
    auction: 1H P 3H "10 to 12 points, and four hearts" P 4H AP
    note: >-
      The jump asks opener to bid game with more than a minimum.
  - name: A new suit at the one level
    count: 2
    where: |-
      minimum(diamonds) and spades(N) == 4 and longest(S, spades, 5) and hcp(S) in 6..9
    auction: 1D P 1S "6 or more points, and four or more spades" P 2S AP
    note: >-
      Show a major before anything else. A new suit is forcing, so opener must bid again.
  - name: 1NT when nothing else fits
    count: 2
    where: |-
      longest(N, hearts, 5) and balanced(N) and hcp(N) == 15 and hearts(S) == 2 and spades(S) < 4
      and hcp(S) in 6..8
    auction: 1H P 1NT "6 to 9 points, no support, and not four spades" AP
    note: >-
      The hand cannot raise, and is too weak for a new suit at the two level. This 1NT need not be
      balanced.
  - name: A new suit at the two level
    count: 1
    where: |-
      minimum(spades) and hearts(N) == 4 and clubs(S) == 5 and hearts(S) == 4 and spades(S) < 3
      and hcp(S) in 13..15
    auction: 1S P 2C "10 or more points, and four or more clubs" P 2H P 4H AP
    note: >-
      A new suit at the two level needs 10 points. Bid the longest suit first; the fit in hearts
      still comes to light.
  - name: Inviting in notrump
    count: 2
    where: |-
      flat(N) and hcp(N) == 14 and hcp(S) in 11..12 and balanced(S) and no_major(S, 4)
    auction: 1NT P 2NT "11 or 12 points" P 3NT AP
    note: >-
      There are 25 points between the hands only if opener has a maximum, so responder asks. Opener
      has one, and bids game.
names:
  zh: {Responses in Acol: 应叫（Acol）}
