title: Oh Hell
description: The largest hand, then a card turned for trump; set cards for later rounds
plugin: standard
options:
  players: 4
  cards: 10
  rotate: true
  piles:
    turn_up: {sets_trump: true}
by_players:
  3: {}
  4: {}
  5: {}
  6: {cards: 8}
  7: {cards: 7}
page:
  family: Trick-taking games
  options: [players, cards]
names:
  zh: {Oh Hell: 估墩}
