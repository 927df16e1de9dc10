title: Classic bridge
description: What the original bridge program prints, with the shuffle that its author described
plugin: [bridge, classic]
options:
  suit_order: [clubs, diamonds, hearts, spades]
shuffle: fisher-yates
format: classic-bridge
page: {family: Trick-taking games}
names:
  zh: {Classic bridge: 经典桥牌}
