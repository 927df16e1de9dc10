title: Dominoes
description: Seven each from a double-six set
plugin: standard
options:
  players: 4
  cards: 7
  rest: boneyard
  pieces: dominoes
  list: {
    6-6: 1, 6-5: 1, 6-4: 1, 6-3: 1, 6-2: 1, 6-1: 1, 6-0: 1,
    5-5: 1, 5-4: 1, 5-3: 1, 5-2: 1, 5-1: 1, 5-0: 1,
    4-4: 1, 4-3: 1, 4-2: 1, 4-1: 1, 4-0: 1,
    3-3: 1, 3-2: 1, 3-1: 1, 3-0: 1,
    2-2: 1, 2-1: 1, 2-0: 1,
    1-1: 1, 1-0: 1,
    0-0: 1,
  }
  tags:
    doubles: 6-6 5-5 4-4 3-3 2-2 1-1 0-0
    sixes: 6-6 6-5 6-4 6-3 6-2 6-1 6-0
    fives: 6-5 5-5 5-4 5-3 5-2 5-1 5-0
    fours: 6-4 5-4 4-4 4-3 4-2 4-1 4-0
    threes: 6-3 5-3 4-3 3-3 3-2 3-1 3-0
    twos: 6-2 5-2 4-2 3-2 2-2 2-1 2-0
    ones: 6-1 5-1 4-1 3-1 2-1 1-1 1-0
    blanks: 6-0 5-0 4-0 3-0 2-0 1-0 0-0
by_players: {2, 3, 4}
page: {family: Mahjong and dominoes}
names:
  zh: {Dominoes: 多米诺骨牌, boneyard: 余牌}
