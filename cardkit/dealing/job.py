"""Settles a request: its conditions, its given cards and the method that deals it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..conditions.condition import Condition
from ..conditions.expr import FALSE, TRUE, Expr
from ..model.deal import Deal
from ..model.randomness import Seed
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError, NoMatchError, whole_number
from .given import Give, parse_given
from .methods import Method, parse_method
from .search import MAX_TRIES, NO_MEASURES, Search
from .source import Source

# A deal with no condition never loads the parser or the counting.
if TYPE_CHECKING:
    from fractions import Fraction

    from ..conditions.expand import Formula, Scope
    from ..counting.by_block import BlockCount
    from ..counting.problem import Problem

    Where = str | Formula | Sequence[str | Formula] | Callable[[Deal], object]

#: "deals" finds deal k for each k. "tries" tests attempt 0 of each, by plain dealing.
#: "matches" wants many matching deals, whatever their numbers, by the fastest method.
Purpose = Literal["deals", "tries", "matches"]

_PILOT_SEED = Seed(None, bytes(32))
_PILOT_TRIES = 2**17
#: Conditions that are commoner than 1 in this are not worth counting.
_RARE = 8192
#: A stacked draw costs about as much as this many direct tries.
_STACKED_COST = 256


class Request(NamedTuple):
    """What a caller asks for beyond the rule file. None leaves the file's choice."""

    shuffle: str | Sequence[str] | None = None
    generator: str | None = None
    where: Where | None = None
    give: Give | None = None
    max_tries: int | None = None


def new_scope(blueprint: Blueprint) -> Scope:
    from ..conditions.expand import Scope
    from ..conditions.parser import parse

    rules = blueprint.rules
    scope = Scope(blueprint.table, blueprint.sizes, blueprint.entries("functions"))
    if rules.settings.define:
        parse(rules.settings.define, rules.places["define"], scope, definitions_only=True)
    return scope


class Job:
    def __init__(self, blueprint: Blueprint, request: Request, purpose: Purpose) -> None:
        self.blueprint, self.request, self._purpose = blueprint, request, purpose
        rules = blueprint.rules
        with rules.locating("give"):
            from_file = parse_given(blueprint, rules.settings.give if request.give is None else {})
        self.given = parse_given(blueprint, request.give) if request.give else from_file
        self.named = self._named_method()
        if self.given and self.named:
            self.named.require_uniform("giving cards")
        if request.max_tries is not None:
            whole_number("max_tries", request.max_tries, 1, MAX_TRIES)
        self.conditions = self._conditions()

    def _named_method(self) -> Method | None:
        request, rules = self.request, self.blueprint.rules
        generator = request.generator or rules.settings.generator
        if request.shuffle is not None:
            chain = [request.shuffle] if isinstance(request.shuffle, str) else request.shuffle
            return self.parse(list(chain) or [""], generator)
        if rules.settings.shuffle:
            with rules.locating("shuffle"):
                return self.parse(rules.settings.shuffle, generator)
        default = self.parse(["placement"], generator)
        return None if default.generator == "chacha20" else default

    def parse(self, chain: Sequence[str], generator: str | None = None) -> Method:
        return parse_method(chain, generator, self.blueprint.entries("shuffles"))

    @cached_property
    def scope(self) -> Scope:
        return new_scope(self.blueprint)

    def formula(self, expression: object, name: str) -> Formula:
        from ..conditions.expand import Formula
        from ..conditions.parser import parse

        if isinstance(expression, str):
            formula = parse(expression, name, self.scope)
            assert formula is not None
            return formula
        if not isinstance(expression, Formula):
            raise InputError(f"{name} must be the text of an expression, not {expression!r}")
        if expression._scope.table is not self.blueprint.table:
            raise InputError(f"{name} was parsed for another game")
        return expression

    @cached_property
    def holdings(self) -> Expr:
        """What the given cards that are only "one of these" ask of a deal."""
        deck, sizes, wanted = self.blueprint.deck, self.blueprint.sizes, TRUE
        for (place, cards), count in self.given.any_of.items():
            from ..conditions.functions import Hand

            named = sum(deck[card] in cards for card in self.given.cards.get(place, ()))
            hand = Hand(deck, (), ((place, *sizes[place]),))
            wanted &= hand.total(cards.__contains__) >= named + count
        return wanted

    def _conditions(self) -> list[Condition]:
        """One for each kind of deal in a lesson; otherwise one."""
        rules, where = self.blueprint.rules, self.request.where
        function = where if callable(where) else None
        formulas = []
        # A lesson's kinds mean nothing without its own condition, so there a request only adds.
        if rules.settings.where and (where is None or rules.settings.kinds):
            formulas.append(self.formula(rules.settings.where, rules.places["where"]))
        if where is not None and not callable(where):
            parts = where if isinstance(where, list | tuple) else [where]
            formulas += [self.formula(part, "where") for part in parts]
        kinds = [
            self.formula(kind.where, f"{rules.name}, kind {kind.name}")
            for kind in rules.settings.kinds
        ]
        if kinds and self._purpose == "deals":
            return [Condition([*formulas, kind], function, self.holdings) for kind in kinds]
        any_kind = FALSE if kinds else TRUE
        for kind in kinds:
            any_kind |= kind._expr
        return [Condition(formulas, function, any_kind & self.holdings)]

    @cached_property
    def _direct(self) -> Source:
        return Source(self.blueprint, self.parse(["direct"]), self.given)

    @cached_property
    def problem(self) -> Problem | None:
        """The cards and the room for them, if counting can describe this game."""
        from ..counting.problem import Problem

        rooms = {tuple(layout.room) for layout in self._direct.layouts}
        if self.blueprint.moves_cards or len(rooms) > 1:
            return None
        return Problem(self.blueprint.deck, self.given.cards, rooms.pop())

    def _count(self, condition: Condition) -> BlockCount | None:
        from ..counting.exact import is_impossible
        from ..counting.relax import countable_part

        if self.problem is None:
            return None
        wanted = TRUE if self._purpose == "tries" else condition.screen
        count = countable_part(self.problem, wanted, self.holdings)
        if count is None:
            raise InputError("there are too many unnamed cards to count; name --shuffle direct")
        if not count.matching or is_impossible(self.problem, wanted):
            raise self._impossible(condition)
        return count

    def _impossible(self, condition: Condition) -> NoMatchError:
        sample = self._direct.deal(_PILOT_SEED, range(1, 1025), None)
        return NoMatchError(f"the condition is impossible{condition.weakest_clause(sample)}")

    def _is_rare(self, condition: Condition) -> bool:
        """Decided on a fixed key, so it is the same for every seed, count and machine."""
        if condition.screen is FALSE:
            raise self._impossible(condition)
        if not condition.tests or not self._direct.is_native:
            return False
        pilot = Search(self._direct, condition)
        tries = min(_PILOT_TRIES, 2**28 // pilot.cost + 1)
        tests, program = pilot.programs, NO_MEASURES.compiled.program
        matches = 0
        for start in range(1, tries + 1, _RARE):
            numbers = range(start, min(start + _RARE, tries + 1))
            matches += len(self._direct.dealer.scan(_PILOT_SEED.key, tests, program, numbers)[0])
            if matches * _RARE >= tries:
                return False
        return True

    @cached_property
    def searches(self) -> list[Search]:
        """One for each condition, all with the same method."""
        conditions, method = self.conditions, self.named
        plain = self._purpose == "tries"
        searching = not all(it.always for it in conditions)
        if method and method.seeds and searching and not plain:
            raise InputError(f"{method.title} makes one deal for each number, so it cannot search")
        if method and plain and self.given.any_of and method.name != "stacked":
            raise InputError("statistics with unnamed cards need the stacked method; name no other")

        counts = [self._count(it) if not plain and self._is_rare(it) else None for it in conditions]
        pays = any(it is not None and it.probability * _STACKED_COST <= 1 for it in counts)
        if method is None and (pays or (self.given.any_of and self.problem)):
            method = self.parse(["stacked"])
        if method is None:
            method = self.parse(
                ["direct" if searching or self._purpose != "deals" else "placement"]
            )
        if method.name != "stacked":
            sources = [Source(self.blueprint, method, self.given)] * len(conditions)
        elif self.problem is None:
            raise InputError("stacked needs hands of fixed sizes and no cards moved after the deal")
        else:
            counts = [
                count or self._count(it) for count, it in zip(counts, conditions, strict=True)
            ]
            sources = [Source(self.blueprint, method, self.given, count) for count in counts]
        self._counts = counts if method.name == "stacked" else [None]
        limit = self.request.max_tries
        return [Search(*pair, limit) for pair in zip(sources, conditions, strict=True)]

    @property
    def method(self) -> Method:
        return self.searches[0].source.method

    @property
    def share_drawn_from(self) -> Fraction:
        """The part of all deals with the given cards that this job's method draws from."""
        from fractions import Fraction

        from ..counting.relax import countable_part

        if self.method.name != "stacked" or not (count := self._counts[0]) or not self.problem:
            return Fraction(1)
        with_holdings = countable_part(self.problem, TRUE, self.holdings)
        return count.probability / (with_holdings.probability if with_holdings else 1)

    def seed(self, seed: object) -> Seed:
        rules = self.blueprint.rules
        if seed is None and rules.settings.seed is not None:
            with rules.locating("seed"):
                return self.method.seed(rules.settings.seed)
        return self.method.seed(seed)
