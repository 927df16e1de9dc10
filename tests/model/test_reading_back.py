"""What cardkit prints reads back as the same thing, and no text has two meanings in one game."""

import warnings
from functools import cache
from itertools import product

import pytest
from helpers import GAMES
from hypothesis import given, settings
from hypothesis import strategies as st

import cardkit
from cardkit import InputError
from cardkit.conditions.tokens import in_quotes
from cardkit.game import blueprint_of
from cardkit.model.card_lists import card_list

load = cache(cardkit.load)


def tables(name):
    return [load(name, lang=lang).table for lang in blueprint_of(load(name)).languages]


@pytest.mark.parametrize("name", GAMES)
def test_each_card_and_place_reads_back_in_every_language(name):
    game = load(name)
    for table in tables(name):
        for card in set(game.deck):
            for text in (card.code, table.label(card)):
                assert game.deck.card(text) == card
                assert game.deck.select(text) == {card}
        for place in table.places:
            assert table.place(place) == table.place(table.say(place)) == place
        for number, seat in enumerate(table.seats, 1):
            for text in (f"p{number}", f"Player {number}", f"玩家{number}", str(number)):
                assert table.place(text) == blueprint_of(game).plan.seat(text) == seat


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=6)
@given(data=st.data())
def test_a_printed_list_of_cards_reads_back_everywhere(name, data):
    game, table = load(name), data.draw(st.sampled_from(tables(name)))
    deal = game.deal(seed=data.draw(st.integers(1, 9)))
    seat, hand = next(iter(deal.hands.items()))
    cards = data.draw(st.permutations(hand))[:4]
    names = [data.draw(st.sampled_from([card.code, table.label(card)])) for card in cards]
    text = data.draw(st.sampled_from([" ", ", ", ","])).join(names)
    assert game.sort(text) == game.sort(list(map(str, cards)))
    assert game.deck.select(text) == set(cards)
    assert list(deal.play().move(text, "discard", source=seat)) == cards
    counted = game.evaluator(f"count(p1, {' '.join(map(in_quotes, names))})")(deal)
    assert counted[0][0] == sum(card in cards for card in hand)


@pytest.mark.parametrize("name", GAMES)
def test_two_cards_run_together_are_those_two_or_are_refused(name):
    game = load(name)
    cards = sorted(set(game.deck), key=str)
    for pair in product(cards, cards[::7]):
        words = game.deck.spell_out("".join(card.code for card in pair))
        assert len(words) == 1 or tuple(map(game.deck.card, words)) == pair


@pytest.mark.parametrize("name", GAMES)
def test_a_word_that_is_both_a_rank_and_a_suit_gets_a_warning(name):
    deck = load(name).deck
    letters = {card.code.removeprefix(card.rank) for card in deck if card.suit}
    for word in {*deck.ranks, *letters}:
        with warnings.catch_warnings(record=True, action="always") as caught:
            deck.select(word)
        assert len(caught) == (word in letters and word in deck.ranks)
    assert not set(deck.tags) & {*deck.ranks, *deck.suits, *map(str, deck)}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *((name, "76s") for name in ("holdem", "bridge", "hearts", "doudizhu")),
        ("uno", "76r"),
        ("tarot", "34t"),
        ("hearts", "♠AK♥"),
        ("hearts", "AKQ2.J85.93.Q974"),
        ("hearts", "♠AKQ"),
    ],
)
def test_a_notation_applies_only_in_the_games_that_use_it(name, text):
    game = load(name)
    with pytest.raises(InputError, match="unknown card"):
        game.deal(give={"p1": text})
    with pytest.raises(InputError, match="unknown card"):
        game.odds(f"count(p1, '{text}') > 0")
    with pytest.raises(InputError, match="unknown card"):
        card_list(game.deck, text, bare_ranks=False)
