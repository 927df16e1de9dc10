title: Stayman
description: A lesson of 18 boards, six for each of opener's replies to Stayman
# It assumes Standard American: five-card majors and a 15-17 notrump.
plugin: [bridge, duplicate]
options:
  event: Stayman
  # To give the opening hand to each board's dealer, add `turn: north`.
  opener: north
by_players: {4}
define: |
  opens = hcp(north) in 15..17 and shape(north, any 4333 + any 4432 + any 5332 - 5xxx - x5xx)
  asks = hcp(south) in 8..15 and shape(south, 4xxx + x4xx - any 4333)
         and spades(south) < 5 and hearts(south) < 5
  quiet(seat) = hcp(seat) < 12 and longest_suit(seat) < 6
# Nobody passes an opening hand before North opens.
where: |-
  opens and asks and quiet(east) and quiet(west)
  and (hcp(south) < 12 or position(south) > position(north))  # correction
kinds:
  - name: 2D reply
    where: hearts(north) < 4 and spades(north) < 4
    count: 6
    auction: 1NT P 2C "Asks for a four-card major" P 2D "None" P
    note: >-
      Everyone passes until the 1NT opener speaks. There is no fit, so responder goes back to
      notrump: 2NT with 8 or 9 points, and 3NT with more.
  - name: 2H reply
    where: hearts(north) == 4
    count: 6
    auction: 1NT P 2C "Asks for a four-card major" P 2H "Four hearts, and perhaps four spades" P
    note: >-
      Everyone passes until the 1NT opener speaks. With four hearts, responder raises: to 3♥ with 8
      or 9 points, and to 4♥ with more. Otherwise responder bids 2NT or 3NT, which shows four
      spades, and opener moves to spades with four of them.
  - name: 2S reply
    where: spades(north) == 4 and hearts(north) < 4
    count: 6
    auction: 1NT P 2C "Asks for a four-card major" P 2S "Four spades, and not four hearts" P
    note: >-
      Everyone passes until the 1NT opener speaks. With four spades, responder raises: to 3♠ with 8
      or 9 points, and to 4♠ with more. Otherwise responder bids 2NT or 3NT.
names:
  zh: {Stayman: 斯台曼}
