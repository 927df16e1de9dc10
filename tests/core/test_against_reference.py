"""Both C paths against the slow version of the specification."""

import pytest
import reference
from helpers import indices, numbered
from hypothesis import given
from hypothesis import strategies as st

import cardkit

pytestmark = [
    pytest.mark.usefixtures("each_path"),
    pytest.mark.filterwarnings("ignore::cardkit.CardkitWarning"),
]
SIZES = [1, 2, 3, 5, 16, 17, 52, 54, 64, 65, 108, 256, 257, 4096]
KEY = reference.key_of("s")


@pytest.mark.parametrize("size", SIZES)
def test_shuffles(size):
    game, pack = numbered(size, players=1), list(range(size))
    for name in reference.SHUFFLES:
        for deal in game.deals(3, first=2**32 - 1, seed="s", shuffle=name):
            stream = reference.ChaCha(KEY, deal.number)
            assert indices(deal) == [reference.shuffled(name, pack, stream)], name


@pytest.mark.parametrize("generator", ["glibc", "msvc"])
@given(
    seed=st.integers(0, 2**32 - 1),
    number=st.integers(1, 2**33),
    name=st.sampled_from(list(reference.SHUFFLES)),
)
def test_runtime_generators(generator, seed, number, name):
    deal = numbered(54, players=1).deal(number, seed=seed, shuffle=name, generator=generator)
    stream = reference.Runtime(generator, seed + number - 1)
    assert indices(deal) == [reference.shuffled(name, list(range(54)), stream)]


@pytest.mark.parametrize("size", SIZES)
def test_direct(size):
    game = numbered(size, players=min(size, 5))
    for deal in game.deals(70 if size < 200 else 5, first=2**32 - 3, seed="s", shuffle="direct"):
        rooms = list(map(len, indices(deal)))
        assert indices(deal) == reference.direct(range(size), rooms, KEY, deal.number)[0]


def test_direct_goes_on_after_a_rejected_word():
    rejections = 0
    for deal in cardkit.load("bridge").deals(2500, seed="s", shuffle="direct"):
        piles, rejected = reference.direct(range(52), [13] * 4, KEY, deal.number)
        assert list(map(sorted, indices(deal))) == list(map(sorted, piles))
        rejections += rejected
    assert rejections > 2


@given(st.data())
def test_any_plan_with_given_cards_and_rotation(data):
    size, seats = data.draw(st.integers(12, 40)), data.draw(st.integers(1, 4))
    packet, shuffle = (
        data.draw(st.integers(1, 3)),
        data.draw(st.sampled_from(["direct", "placement"])),
    )
    number, fixed = data.draw(st.integers(1, 99)), data.draw(st.integers(0, size - 1))
    game = numbered(size, players=seats, cards="all", packet=packet, rotate=True)
    deal = game.deal(number, seed="s", shuffle=shuffle, give={"p1": [game.deck[fixed]]})

    takers = [(position // packet + number - 1) % seats for position in range(size)]
    takers.remove(0)
    pack = [card for card in range(size) if card != fixed]
    if shuffle == "direct":
        piles, _ = reference.direct(pack, [takers.count(it) for it in range(seats)], KEY, number)
    else:
        dealt = list(
            zip(reference.placement(pack, reference.ChaCha(KEY, number)), takers, strict=True)
        )
        piles = [[card for card, taker in dealt if taker == seat] for seat in range(seats)]
    assert indices(deal) == [[fixed, *piles[0]], *piles[1:]]


@pytest.mark.parametrize("shuffle", ["direct", "placement"])
@pytest.mark.parametrize("share", [2, 700])
def test_deal_k_is_the_first_attempt_that_matches(shuffle, share):
    game, first_cards = numbered(12, players=2), {2: 1, 700: 6}[share]
    where = f"count(p1, {' '.join(map(str, game.deck[:first_cards]))}) == {first_cards}"

    def attempts(number):
        for attempt in range(10**5):
            if shuffle == "direct":
                yield reference.direct(range(12), [6, 6], KEY, number, attempt)[0]
            else:
                pack = reference.placement(list(range(12)), reference.ChaCha(KEY, number, attempt))
                yield [pack[::2], pack[1::2]]

    for deal in game.deals(300 if share == 2 else 3, seed="s", shuffle=shuffle, where=where):
        matches = (it for it in attempts(deal.number) if set(range(first_cards)) <= set(it[0]))
        assert indices(deal) == next(matches)
