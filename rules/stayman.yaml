title: Stayman
description: A lesson of 18 boards, six for each of opener's replies to Stayman
plugin: [bridge, duplicate]
options:
  event: Stayman
  # North opens. To give that hand to each board's dealer, add `turn: north`.
by_players: {4}
define: |
  opens = hcp(north) in 15..17 and shape(north, any 4333 + any 4432 + any 5332 - 5xxx - x5xx)
  asks = hcp(south) in 8..15 and shape(south, 4xxx + x4xx - any 4333)
         and spades(south) < 5 and hearts(south) < 5
  quiet(seat) = hcp(seat) < 12 and longest_suit(seat) < 6
where: opens and asks and quiet(east) and quiet(west)
kinds:
  - name: 2D reply
    where: hearts(north) < 4 and spades(north) < 4
    count: 6
  - name: 2H reply
    where: hearts(north) == 4
    count: 6
  - name: 2S reply
    where: spades(north) == 4 and hearts(north) < 4
    count: 6
names:
  zh: {Stayman: 斯台曼}
