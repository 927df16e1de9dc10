plugin: [bridge, duplicate]
options: {dealer: south, declarer: north, opener: south}
shuffle: direct
kinds:
  - name: Hold up
    count: 2
    give: {south: AS, west: KS QS JS}
    where: spades(S) == 3 and position(S) == 1
    contract: 3NT by South
    lead: top of a sequence in spades
    line: x x x
    makes: false
    note: Keep the ace.
