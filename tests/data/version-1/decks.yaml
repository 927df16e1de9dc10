title: Duel
redeal: count(p1, land) == 0
options:
  players: 2
  decks:
    red: {list: burn.txt, tags: {land: [Mountain]}}
    green: {list: {Llanowar Elves: 4, 森林: 6}}
  steps:
    - {from: red, to: p1, cards: 3, name: opening}
    - {from: green, to: p2, cards: 3}
