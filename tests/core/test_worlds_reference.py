"""The C library's worlds, against the specification in slow Python."""

import pytest
import reference
from helpers import numbered

#: The room of each place, and which cards it lacks.
POSITIONS = {
    "a count of one word": ([3, 0, 4, 2], [(0, 1), (), (2,), ()]),
    "a count of two words": ([13, 13, 13], [range(9), range(5, 12), ()]),
    "a count of three words": ([13, 13, 13, 13], [range(13), (), (), ()]),
    "places alike": ([9] * 6, [range(0, 54, 2), range(0, 54, 3), (), (), (), ()]),
    "cards alike": ([5] * 8, [range(20), range(20, 30), range(30), (), range(30, 40), (), (), ()]),
}


@pytest.mark.parametrize("name", POSITIONS)
def test_worlds_are_as_specified(each_path, name):
    rooms, lacks = POSITIONS[name]
    cards = list(range(sum(rooms)))
    game = numbered(len(cards), players=len(rooms), cards=1)
    worlds = game.worlds(
        sizes=dict(zip(game.table.seats, rooms, strict=True)),
        lacks={
            seat: [game.deck[it] for it in absent]
            for seat, absent in zip(game.table.seats, lacks, strict=True)
        },
    )
    rows, allowed = worlds.array(70, seed=5).tolist(), [set(cards) - set(it) for it in lacks]
    for number in (1, 64, 70):
        owners = reference.world(cards, rooms, allowed, reference.key_of(5), number)
        assert rows[number - 1] == [owners[card] for card in cards]


def test_a_stock_is_shuffled_as_specified():
    game = numbered(9, players=1, cards=2)
    for number, world in enumerate(game.worlds(sizes={"p1": 2, "stock": 7}).draw(3, seed=5), 1):
        stock = [card.index for card in world["stock"]]
        stream = reference.ChaCha(reference.key_of(5), number, 0, 7, 65536 * 2)
        assert stock == reference.fisher_yates(sorted(stock), stream)
