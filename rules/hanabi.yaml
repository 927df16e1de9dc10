title: Hanabi
description: Five or four each, and each player sees every hand but their own
plugin: standard
options:
  players: 3
  suits: &colours [red, yellow, green, white, blue]
  ranks: 5 4 3 2 1
  add:
    - {suits: *colours, ranks: 4 3 2 1}
    - {suits: *colours, ranks: 1}
  tags: {fireworks: *colours}
  labels: {fireworks: "{suit} {rank}"}
  seen_by: others
  sort: dealt
by_players:
  2: {cards: 5}
  3: {cards: 5}
  4: {cards: 4}
  5: {cards: 4}
page: {family: Family games}
names:
  zh: {Hanabi: 花火, "{suit} {rank}": "{suit}{rank}", red: 红, yellow: 黄, green: 绿, white: 白, blue: 蓝}
