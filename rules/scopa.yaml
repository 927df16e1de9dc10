title: Scopa
description: Three each and four on the table, dealt again if three of those are kings
plugin: standard
options:
  players: 2
  direction: counterclockwise
  # The letters are those of denari, coppe, spade and bastoni. N is the knight.
  suits: [coins=D, cups=C, swords=S, batons=B]
  ranks: K N J 7 6 5 4 3 2 A
  colours: {coins: yellow, cups: red, swords: blue, batons: green}
  cards: 3
  piles:
    table: {cards: 4, face_up: true}
  sort: rank
redeal: count(table, K) >= 3
by_players: {2, 3, 4, 6}
page: {family: Family games}
names:
  zh: {Scopa: 斯科帕, table: 桌面, coins: 金币, cups: 圣杯, swords: 宝剑, batons: 权杖}
