title: UNO
description: Seven each and a turned card, which is never a wild draw four
plugin: [standard, crazy-eights]
options:
  players: 4
  sequence: 0 1 2 3 4 5 6 7 8 9
  cards: 7
  suits: [red, yellow, green, blue]
  ranks: DRAW2 REVERSE SKIP 9 8 7 6 5 4 3 2 1 0
  packs: 2
  remove: [0R, 0Y, 0G, 0B]
  add:
    - {ranks: WILD4 WILD, copies: 4}
  tags:
    coloured: [red, yellow, green, blue]
    action: [SKIP, REVERSE, DRAW2]
    wilds: [WILD, WILD4]
  labels: {coloured: "{suit} {rank}", WILD: Wild, WILD4: Wild +4}
  piles:
    discard: {face_up: true}
  goes_back: WILD4
by_players: {2, 3, 4, 5, 6, 7, 8, 9, 10}
page: {family: Family games}
names:
  en: {SKIP: Skip, REVERSE: Reverse, DRAW2: "+2"}
  zh: {
    UNO: 优诺, "{suit} {rank}": "{suit}{rank}", red: 红, yellow: 黄, green: 绿, blue: 蓝,
    SKIP: 禁止, REVERSE: 反转, DRAW2: "+2", Wild: 变色, Wild +4: 变色+4,
  }
