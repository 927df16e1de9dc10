title: Bridge
description: Four hands of 13, clubs first
plugin: bridge
options:
  suit_order: [clubs, diamonds, hearts, spades]
by_players: {4}
page:
  family: Trick-taking games
  phrases:
    hcp(north) in 15..17: In bridge, North has 15 to 17 points.
    shape(north, any 4333 + any 4432): In bridge, North has one of these shapes.
names:
  zh: {Bridge: 桥牌}
