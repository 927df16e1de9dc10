title: Indian rummy
description: 13 each from two packs, and a turned card whose rank is wild
plugin: [standard, jokers]
options:
  players: 4
  packs: 2
  sequence: A 2 3 4 5 6 7 8 9 T J Q K A
  jokers: 2
  cards: 13
  piles:
    discard: {face_up: true}
    turn_up: {sets_level: true}
  # Aces are wild if the turned card is a joker.
  level: A
  alternate_colours: true
by_players: {2, 3, 4, 5, 6}
page: {family: Rummy games}
names:
  en: {level: Wild rank}
  zh: {Indian rummy: 印度拉米, level: 百搭}
