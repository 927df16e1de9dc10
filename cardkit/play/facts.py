"""The facts that a play sets, and the order that they give its hands."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from ..model.fact_values import copy_fact
from ..model.table import Table, table_data
from ..rulefiles.blueprint import Blueprint, require_blueprint
from ..support.errors import InputError, quote
from ..support.jsontext import end_of_brackets
from ..support.translation import translate
from ..support.words import is_name, plain
from .setup import Setup
from .state import PlayState

_MOST_FACTS, _LONGEST = 100, 10_000
ABOUT_THE_DECK = ("trump", "level")


def checked_fact(table: Table, facts: Mapping[str, Any], name: str, value: Any) -> tuple[str, Any]:
    """Check a new fact, and return its name and value as a saved play will give them back."""
    if not is_name(name):
        raise InputError(translate("{} cannot be the name of a fact", quote(name)))
    if value is not None and name not in facts and len(facts) >= _MOST_FACTS:
        raise InputError(translate("a play has at most {} facts", _MOST_FACTS))
    if name not in facts and plain(name) in ABOUT_THE_DECK:
        name = plain(name)
    if name in ABOUT_THE_DECK and value is not None:
        with suppress(InputError):  # a plugin may know other values, and refuses the rest
            return name, (table.deck.suit if name == "trump" else table.deck.rank)(str(value))
    text = json.dumps(value := copy_fact(name, value))
    if len(text) > _LONGEST:
        raise InputError(translate("a fact has at most {:,} characters as JSON", _LONGEST))
    end_of_brackets("[" * 3 + text + "]" * 3)  # a saved play nests it so deep, and must be read
    return name, value


class HandOrder:
    """The order of a sorted hand. The plugins are asked again only when the facts have changed.

    It goes by the public facts alone, since a secret must not show in the order of a hand.
    """

    def __init__(self, setup: Setup, dealt: PlayState | None, blueprint: Blueprint | None) -> None:
        """`dealt` is the state at the end of the deal, whose order the table already has."""
        self._setup, self._dealt, self._blueprint = setup, dealt, blueprint
        self._latest: tuple[object, Sequence[int]] = (None, ())

    def ranks(self, state: PlayState) -> Sequence[int]:
        """Return a key to sort slots by, as a list that a slot indexes. Hidden cards come last."""
        facts, ranks = self._latest
        if state.facts is not facts:
            order, codes = self._order(state), self._setup.codes
            # Copies rank alike, so that a hand looks the same whichever of them it holds.
            by_code = {codes[card]: rank for rank, card in reversed(list(enumerate(order)))}
            face_down = [by_code.get(code, len(order)) for code in codes]
            ranks = [*face_down, len(order) + 1, *reversed(face_down)]
            self._latest = (state.facts, ranks)
        return ranks

    def check(self, name: str, state: PlayState) -> None:
        """Refuse a new fact now if it would make the hands impossible to sort."""
        require_blueprint(self._blueprint)
        if name in ABOUT_THE_DECK:
            self.ranks(state)

    def _order(self, state: PlayState) -> Sequence[int]:
        facts, table = state.public_facts(), self._setup.table
        if self._dealt and facts == self._dealt.public_facts():
            data = table_data(table)
            return data.orders[data.upcards.number(self._dealt.facts)]
        return require_blueprint(self._blueprint).hooks.sort_order(table.deck, facts)
