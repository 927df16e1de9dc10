"""The trump suit and the level that upcards set. A record keeps both as one upcard code."""

from collections.abc import Mapping, Sequence
from typing import Any

from .cards import Deck
from .plan import Plan


class Upcards:
    """Converts between facts and upcard codes.

    Code 0 sets nothing: there was no upcard, or it was one without a suit, such as a joker.
    """

    def __init__(self, plan: Plan, deck: Deck) -> None:
        self._deck, self._usual = deck, plan.facts
        #: The facts that some step sets, with the values that each may take.
        self.choices: dict[str, Sequence[str]] = {}
        if any(step.sets_trump for step in plan.steps):
            self.choices["trump"] = deck.suits
        if any(step.sets_level for step in plan.steps):
            suited = tuple(dict.fromkeys(card.rank for card in deck if card.suit))
            self.choices["level"] = suited or deck.ranks
        self._trumps = len(self.choices.get("trump", ())) + 1
        self.count = self._trumps * (len(self.choices.get("level", ())) + 1)

    def number(self, facts: Mapping[str, Any]) -> int:
        """Return the upcard code for the trump and the level among some facts."""
        at = {
            name: values.index(facts[name]) + 1
            for name, values in self.choices.items()
            if facts.get(name) in values
        }
        return at.get("trump", 0) + self._trumps * at.get("level", 0)

    def facts(self, code: int) -> dict[str, str | int | None]:
        """Decode an upcard code. An unset trump is None, and an unset level is the plan's."""
        level, trump = divmod(code, self._trumps)
        at, usual = {"trump": trump, "level": level}, {"level": self._usual.get("level")}
        return {
            name: values[at[name] - 1] if at[name] else usual.get(name)
            for name, values in self.choices.items()
        }

    def sort_facts(self, code: int) -> dict[str, str | int]:
        """Return the facts that hands are sorted by: the plan's, and those that a code sets."""
        return {**self._usual, **{k: v for k, v in self.facts(code).items() if v is not None}}

    def adds(self, name: str) -> list[int]:
        """Return what each card adds to the code if it is the upcard that sets the fact `name`."""
        values = {value: self.number({name: value}) for value in self.choices.get(name, ())}
        return [values.get(card.suit if name == "trump" else card.rank, 0) for card in self._deck]
