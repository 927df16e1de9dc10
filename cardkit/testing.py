"""Checks that any plugin can run on itself."""

import pickle
import random
from collections import Counter
from itertools import combinations
from typing import Any

from .game import Game, blueprint_of, open_game
from .model.plan import step_names
from .support.errors import InputError
from .support.files import Path

__all__ = ["check_plugin"]


def check_plugin(plugin: type | Path, /, *, count: int = 50, **options: object) -> None:
    """Raise `AssertionError` unless a plugin deals soundly in `count` deals.

    `plugin` is a plugin class, which is added to the game `standard`, or a rule file, or a game's
    name. Keyword arguments set options. No card may be lost or doubled, a seed must repeat its
    deals, nothing else may be random, and the sort must put any two cards in a definite order.
    """
    rules, classes = ("standard", [plugin]) if isinstance(plugin, type) else (plugin, [])
    if classes:
        # The plugin's options get its name as a prefix, in case standard has the same ones.
        own, name = getattr(plugin, "__dataclass_fields__", {}), _name_of(classes[0])
        options = {f"{name}.{key}" if key in own else key: value for key, value in options.items()}
    state = random.getstate()
    try:
        game, again = (open_game(rules, options, None, classes) for _ in range(2))
        _check_deals(game, again, count)
        _check_card_sort(game)
    except InputError as error:
        raise AssertionError(str(error)) from error
    _require(
        random.getstate() == state, "hidden randomness: use the hook's `random`, not the module"
    )


def _name_of(cls: type) -> str:
    """Return the name of the plugin that a class defines, or raise `AssertionError`."""
    from .plugging.discovery import supplied_plugins

    try:
        return supplied_plugins(cls)[0][1].name
    except InputError as error:
        raise AssertionError(str(error)) from error


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise AssertionError(fault)


def _check_deals(game: Game, again: Game, count: int) -> None:
    """Raise `AssertionError` unless deals keep every card and a seed repeats them."""
    same = (game.deck[:], blueprint_of(game).plan) == (again.deck[:], blueprint_of(again).plan)
    _require(same, "hidden randomness: the deck or the plan changes from one load to the next")
    deals = list(game.deals(count, seed=1))
    for deal in deals:
        places = (*deal.hands.values(), *deal.piles.values())
        held = Counter(card for cards in places for card in cards)
        _require(held == Counter(game.deck), f"deal {deal.number} loses or doubles a card")
        for step in step_names(blueprint_of(game).plan):
            deal.until(step)
    _require(deals == list(again.deals(count, seed=1)), "hidden randomness: a seed does not repeat")
    alone = [game.deal(deal.number, seed=1) for deal in reversed(deals)]
    _require(deals == alone[::-1], "hidden state: a deal depends on the deals made before it")
    if not blueprint_of(game).rules.supplied:
        copy = pickle.loads(pickle.dumps(game))
        _require(copy.deal(seed=1) == game.deal(seed=1), "the game deals differently once pickled")


def _check_card_sort(game: Game) -> None:
    """Raise `AssertionError` unless the game's sort keys are steady and totally ordered."""
    blueprint = blueprint_of(game)
    cards = list(dict.fromkeys(game.deck))
    for number in range(blueprint.upcards.count):
        key = blueprint.hooks.sort_key(game.deck, blueprint.upcards.sort_facts(number))
        keys: dict[Any, Any] = {card: key(card) for card in cards if key(card) is not None}
        _require(
            all(key(card) == keys[card] for card in keys),
            "the sort is not a total order: keys vary",
        )
        for low, high in combinations(sorted(keys, key=keys.__getitem__), 2):
            _require(
                keys[low] < keys[high] and not keys[high] < keys[low],
                f"the sort is not a total order: {low} and {high} have no order; add a tie-break",
            )
