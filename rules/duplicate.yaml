title: Duplicate bridge
description: Numbered boards for a club, as diagrams, PBN, machine files and hand records
plugin: [bridge, duplicate]
options:
  suit_order: [spades, hearts, diamonds, clubs]
by_players: {4}
page:
  family: Trick-taking games
  options: [event, dealer, vulnerable]
names:
  zh: {Duplicate bridge: 复式桥牌}
