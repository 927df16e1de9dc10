"""The facts that a play sets, and the order that they give its hands."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from ..model.deal import Deal, deal_data
from ..model.fact_values import copy_fact
from ..model.table import Table, table_data
from ..rulefiles.blueprint import Blueprint, require_blueprint
from ..support.errors import InputError, quote
from ..support.jsontext import end_of_brackets
from ..support.words import is_name, plain
from .state import PlayState

_MOST_FACTS, _LONGEST = 100, 10_000
_ABOUT_THE_DECK = ("trump", "level")


def checked_fact(table: Table, facts: Mapping[str, Any], name: str, value: Any) -> tuple[str, Any]:
    """The name and the value as a saved play will give them back."""
    if not is_name(name):
        raise InputError(f"{quote(name)} cannot be the name of a fact")
    if value is not None and name not in facts and len(facts) >= _MOST_FACTS:
        raise InputError(f"a play has at most {_MOST_FACTS} facts")
    if name not in facts and plain(name) in _ABOUT_THE_DECK:
        name = plain(name)
    if name in _ABOUT_THE_DECK and value is not None:
        with suppress(InputError):  # a plugin may know other values, and refuses the rest
            return name, (table.deck.suit if name == "trump" else table.deck.rank)(str(value))
    text = json.dumps(value := copy_fact(name, value))
    if len(text) > _LONGEST:
        raise InputError(f"a fact has at most {_LONGEST:,} characters as JSON")
    end_of_brackets("[" * 3 + text + "]" * 3)  # a saved play nests it so deep, and must be read
    return name, value


class HandOrder:
    """The order of a sorted hand. The plugins are asked again only when the facts have changed."""

    def __init__(self, deal: Deal, blueprint: Blueprint | None) -> None:
        self._blueprint = blueprint
        data, self._table = table_data(deal.table), deal.table
        as_dealt = data.orders[data.upcards.number(deal.facts)]
        self._first = self._last = (_public(deal.facts, deal_data(deal)[1]), as_dealt)

    def __call__(self, state: PlayState) -> Sequence[int]:
        facts = _public(state.facts, state.public)
        for known, order in (self._first, self._last):
            if facts == known:
                return order
        order = require_blueprint(self._blueprint).hooks.sort_order(self._table.deck, facts)
        self._last = (facts, order)
        return order

    def check(self, name: str, state: PlayState) -> None:
        """Refuse now what would make the hands impossible to sort."""
        require_blueprint(self._blueprint)
        if name in _ABOUT_THE_DECK:
            self(state)


def _public(facts: Mapping[str, Any], public: frozenset[str]) -> dict[str, Any]:
    """A secret must not show in the order of a hand."""
    return {name: value for name, value in facts.items() if name in public}
