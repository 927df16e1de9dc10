title: Gongzhu
description: 13 each, with the pig, the sheep and the transformer
plugin: standard
options:
  cards: 13
  labels: {QS: Pig, JD: Sheep, TC: Transformer}
  tags: {scoring: [hearts, QS, JD, TC]}
  alternate_colours: true
by_players: {4}
page: {family: Chinese card games}
names:
  zh: {Gongzhu: 拱猪, Pig: 猪, Sheep: 羊, Transformer: 变压器}
