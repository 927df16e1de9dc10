"""All of a play's state but its cards. It is replaced and never changed, so undo keeps the old."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any, NamedTuple

from ..model.plan import owner_of
from ..model.table import Table
from ..model.visibility import SeenBy, Visibility


class PlayState(NamedTuple):
    visibility: Visibility
    facts: Mapping[str, Any]
    #: The names of the facts that everyone sees.
    public: frozenset[str]
    #: How many of the plan's named steps are over.
    stages_dealt: int
    added_piles: tuple[str, ...] = ()
    shuffles: int = 0
    #: The name of the step that `deal_next` is dealing. It is empty between moves.
    step: str = ""

    def with_pile(self, table: Table, name: str, seen_by: SeenBy) -> "PlayState":
        rules = {**self.visibility.rules, name: (seen_by, owner_of(name, seen_by, table.seats))}
        return self._replace(added_piles=(*self.added_piles, name), visibility=Visibility(rules))

    def with_fact(self, name: str, value: Any) -> "PlayState":
        """Return the state with a public fact set, or removed if its value is None."""
        facts = {key: fact for key, fact in {**self.facts, name: value}.items() if fact is not None}
        return self._replace(facts=facts, public=self.public.intersection(facts) | {name})

    def without_secrets(self) -> "PlayState":
        is_public = self.public.issuperset(self.facts)
        return self if is_public else self._replace(facts=self.public_facts())

    def public_facts(self) -> dict[str, Any]:
        return {name: value for name, value in self.facts.items() if name in self.public}


def copied_facts(facts: Mapping[str, Any]) -> dict[str, Any]:
    """Return a copy of some facts that shares no list with them."""
    if not facts:
        return {}
    return {
        name: value if type(value) in (str, int) else deepcopy(value)
        for name, value in facts.items()
    }
