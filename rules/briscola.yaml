title: Briscola
description: Three each; the turned card sets trump and is drawn last
plugin: standard
options:
  players: 2
  direction: counterclockwise
  sequence: A 2 3 4 5 6 7 J N K
  # The letters are those of denari, coppe, spade and bastoni. N is the knight.
  suits: [coins=D, cups=C, swords=S, batons=B]
  ranks: A 3 K N J 7 6 5 4 2
  cards: 3
  piles:
    turn_up: {sets_trump: true}
by_players:
  2: {}
  3: {remove: [2C]}
  4: {}
  6: {remove: [2]}
page: {family: Trick-taking games}
names:
  zh: {Briscola: 布里斯科拉, coins: 金币, cups: 圣杯, swords: 宝剑, batons: 权杖}
