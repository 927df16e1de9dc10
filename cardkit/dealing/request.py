"""A caller's request, and the `DealSpec` that it makes when laid over the rule file."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, TypedDict

from ..conditions.condition import Condition
from ..conditions.graph import all_of, rnd_uses
from ..conditions.nodes import FALSE, TRUE, Node, both, either
from ..core.dealer import DealerSetup
from ..model.deal import Deal
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError, unknown, whole_number
from ..support.translation import translate
from .given import NOTHING, Give, Given, card_texts, holdings_of, holds_all, parse_given
from .methods import PARTIAL, Method, parse_method
from .routes import setup_of

# A deal with no condition never loads the parser or the counting.
if TYPE_CHECKING:
    from ..conditions.expand import Scope
    from ..conditions.formula import Formula, FormulaData
    from ..counting.problem import Problem

    Where = str | Formula | Sequence[str | Formula] | Callable[[Deal], object]

MAX_TRIES = 2**40


class Request(TypedDict, total=False):
    """The keyword arguments that `**how` stands for. Pass them directly, as in `where="..."`.

    Each is optional, and overrides the rule file's key of the same name if there is one.
    """

    #: The name of the shuffle, such as `direct`, or a list of shuffles to make one after another.
    shuffle: str | Sequence[str] | None
    #: The name of the random number generator. Set it only to repeat another program's deals.
    generator: str | None
    #: A condition that every deal must meet, such as `"hcp(north) >= 20"`. It may also be a list of
    #: conditions, or a Python function of a deal, which is far slower.
    where: Where | None
    #: Cards that seats or piles must get, as in `{"south": "AS KS"}`. The rest are dealt fairly.
    give: Give | None
    #: How many tries the search for one deal may take before it raises `NoMatchError`.
    max_tries: int | None


@dataclass(frozen=True, eq=False, repr=False)
class DealSpec:
    """Which deals are wanted. It says nothing yet of how to find them."""

    blueprint: Blueprint
    #: The method that the request or the rule file names, if either does.
    named: Method | None
    given: Given = NOTHING
    formulas: Sequence[FormulaData] = ()
    function: Callable[[Deal], object] | None = None
    #: The conditions of each kind of deal in a lesson, and all that it is given.
    kinds: Sequence[tuple[Sequence[FormulaData], Given]] = ()
    #: The definitions that the conditions made, if there are any conditions.
    scope: Scope | None = None
    max_tries: int | None = None
    #: Whether to leave every hand unsorted, and always start from the same seat.
    as_dealt: bool = False
    #: Whether to throw in a deal in which a plugin moves a given card.
    keeps_given: bool = True
    #: Whether `partial` is named in place of a method, which only a simulation can follow.
    is_partial: bool = False

    @cached_property
    def setup(self) -> DealerSetup:
        return setup_of(self.blueprint, self.given, self.as_dealt)

    @cached_property
    def holdings(self) -> Node:
        """The condition that a deal has the given holdings and voids."""
        return holdings_of(self.blueprint, self.given)

    @cached_property
    def condition(self) -> Condition:
        """The condition that every deal must meet. In a lesson, a deal must be of some kind."""
        any_kind = FALSE if self.kinds else TRUE
        for formulas, given in self.kinds:
            own = TRUE if given is self.given else holds_all(self.blueprint, given)
            any_kind = either(any_kind, all_of([*(formula.node for formula in formulas), own]))
        return Condition(self.formulas, self.function, both(any_kind, self.holdings))

    @cached_property
    def by_kind(self) -> list[DealSpec]:
        """A spec for each kind of deal in a lesson, or else just this one."""
        each = [
            replace(self, given=given, formulas=[*self.formulas, *formulas], kinds=())
            for formulas, given in self.kinds
        ]
        return each or [self]

    @cached_property
    def redeal(self) -> Condition | None:
        """The condition that throws a deal in. It is part of the game, whatever is requested."""
        plan, rules = self.blueprint.plan, self.blueprint.rules
        texts = {"the plugins' redeal": plan.redeal}
        texts[rules.locations.get("redeal", "redeal")] = rules.settings.redeal
        if self.as_dealt or not any(texts.values()):
            return None
        from ..conditions.parser import new_scope, parse

        formulas = [
            parse(text, name, new_scope(self.blueprint)) for name, text in texts.items() if text
        ]
        for formula in formulas:
            if rnd_uses([formula.node]):
                raise formula.span.error(
                    translate("a redeal goes by the cards alone, so it cannot use rnd()")
                )
        return Condition.any_of(formulas)

    @cached_property
    def problem(self) -> Problem | None:
        """The counting problem, or `None` unless the game just shares out one shuffled deck."""
        from ..counting.problem import Problem

        rooms = {tuple(route.room) for route in self.setup.routes}
        if self.blueprint.moves_cards or self.redeal or len(rooms) > 1 or self.setup.packs[1:]:
            return None
        return Problem(self.blueprint.deck, self.given.cards, rooms.pop())

    def parse(self, **expressions: Sequence[object]) -> list[FormulaData]:
        """Parse more expressions, which may use the conditions' definitions.

        Each keyword is the name by which errors refer to its expressions.
        """
        from ..conditions.parser import new_scope, parse

        scope = self.scope.fork() if self.scope else new_scope(self.blueprint)
        return [parse(text, name, scope) for name, listed in expressions.items() for text in listed]


def spec_for(blueprint: Blueprint, request: Request) -> DealSpec:
    """Check a request, and lay it over the rule file."""
    if strays := request.keys() - Request.__optional_keys__:
        raise InputError(
            unknown("argument", next(iter(strays)), ("seed", *Request.__annotations__))
        )
    given = _given(blueprint, request.get("give"))
    named, is_partial = _named_shuffle(blueprint, request)
    if named and (given or any(kind.give for kind in blueprint.rules.settings.kinds)):
        named.require_uniform(translate("giving cards"))
    if (max_tries := request.get("max_tries")) is not None:
        max_tries = whole_number("max_tries", max_tries, 1, MAX_TRIES)

    rules, where = blueprint.rules, request.get("where")
    texts: list[tuple[object, str]] = []
    # A lesson's kinds mean nothing without its own condition, so a request only adds to that.
    if rules.settings.where and (where is None or rules.settings.kinds):
        texts.append((rules.settings.where, rules.locations["where"]))
    if where is not None and not callable(where):
        texts += [
            (text, "where") for text in (where if isinstance(where, list | tuple) else [where])
        ]
    scope, formulas, kinds = None, [], []
    if texts or rules.settings.kinds:
        from ..conditions.parser import new_scope, parse

        scope = new_scope(blueprint)
        formulas = [parse(text, name, scope) for text, name in texts]
        for at, kind in enumerate(rules.settings.kinds):
            name = f"{rules.name}, kind {kind.name}"
            added = blueprint.kind_plans[at].where
            own = [
                parse(text, name, scope)
                for text in ([kind.where, added] if added else [kind.where])
            ]
            kinds.append((own, _given_to_kind(blueprint, request, at) if kind.give else given))
    function = where if callable(where) else None
    return DealSpec(
        blueprint, named, given, formulas, function, kinds, scope, max_tries, is_partial=is_partial
    )


def _given(blueprint: Blueprint, give: Give | None) -> Given:
    """Return what the request gives, or else what the rule file does."""
    if give is None:
        with blueprint.rules.locating("give"):
            return parse_given(blueprint, blueprint.rules.settings.give)
    if give and not isinstance(give, Mapping):
        raise InputError(translate("give maps seats to cards: {}", 'give={"p1": "AS KS"}'))
    return parse_given(blueprint, give)


def _given_to_kind(blueprint: Blueprint, request: Request, at: int) -> Given:
    """Return what the kind at an index is given, on top of what every deal is."""
    settings, give = blueprint.rules.settings, dict[str, list[str]]()
    shared = settings.give if (asked := request.get("give")) is None else asked
    for seat, cards in (*shared.items(), *settings.kinds[at].give.items()):
        give.setdefault(seat, []).extend(card_texts(cards))
    with blueprint.rules.locating(f"kinds/{at}/give"):
        return parse_given(blueprint, give)


def named_method(blueprint: Blueprint, request: Request) -> Method | None:
    """Return the method that a request or its rule file names, if either does."""
    method, is_partial = _named_shuffle(blueprint, request)
    if is_partial:
        raise no_whole_deals()
    return method


def no_whole_deals() -> InputError:
    """Return the error for `partial` where whole deals are needed."""
    return InputError(translate("{} makes no whole deals; it is only for `simulate -n`", PARTIAL))


def _named_shuffle(blueprint: Blueprint, request: Request) -> tuple[Method | None, bool]:
    """Return the method that is named, if any, and whether `partial` is named instead."""
    rules, added = blueprint.rules, blueprint.hooks.entries("shuffles")
    shuffle = request.get("shuffle")
    generator = request.get("generator") or rules.settings.generator
    if shuffle is not None:
        chain = [shuffle] if isinstance(shuffle, str) else list(shuffle) or [""]
        method = parse_method(chain, generator, added)
    elif rules.settings.shuffle:
        with rules.locating("shuffle"):
            method = parse_method(rules.settings.shuffle, generator, added)
    else:  # naming another program's generator is asking for the shuffle that goes with it
        usual = parse_method(["placement"], generator, added)
        return usual if usual and usual.seeds else None, False
    return method, method is None
