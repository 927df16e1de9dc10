"""Chooses the method for a request. The choice never depends on the clock, seed or count."""

from collections.abc import Sequence
from typing import NamedTuple

from ..conditions.measures import NO_MEASURES
from ..conditions.nodes import FALSE, TRUE
from ..model.randomness import FIXED_SEED
from ..support.errors import InputError
from ..support.translation import translate
from .methods import Method
from .methods.chain import PLACEMENT
from .methods.direct import Direct
from .methods.stacked import FEWEST_STEPS, MOST_STEPS, ImpossibleError, Stacked, counted_part
from .request import DealSpec, no_whole_deals

#: Conditions that are commoner than 1 in this are not worth counting.
_RARE = 8192
#: A stacked draw costs about as much as this many direct tries.
_STACKED_COST = 256
#: The pilot search for a rare condition goes on until it has this many matches.
_MATCHES_TO_JUDGE = 4
#: It gives up at this many times its usual length.
_LONGER = 8
#: Counting may take as long as a search for about a hundred deals would.
_STEPS_FOR_EACH_COST = 0.2


class Purpose(NamedTuple):
    """What the deals are for."""

    #: The method to use if there is no condition and no method is named.
    usual: Method
    #: Whether deal k is its first attempt that matches. If not, each gets one try, and may fail.
    searches: bool = True
    #: Whether each deal of a lesson is of the kind that its number calls for.
    by_kind: bool = False
    #: Whether a later release must be able to deal the same again.
    pinned: bool = False


DEALING = Purpose(PLACEMENT, by_kind=True)
COMMITTING = Purpose(PLACEMENT, by_kind=True, pinned=True)
#: For many deals that match, whatever their numbers.
MATCHING = Purpose(Direct())
#: For finding how often a plain deal matches.
TRYING = Purpose(Direct(), searches=False)
AUDITING = Purpose(PLACEMENT, searches=False)


def choose_method(kinds: Sequence[DealSpec], purpose: Purpose) -> Method:
    """Return the one method that deals all the `kinds` of a lesson, or the only kind there is.

    Raise `ImpossibleError` if counting shows that no deal of some kind exists.
    """
    if kinds[0].is_partial:
        raise no_whole_deals()
    named, has_condition = kinds[0].named, not all(kind.condition.always for kind in kinds)
    has_holdings = any(kind.holdings is not TRUE for kind in kinds)
    if named and named.seeds and has_condition and purpose.searches:
        raise InputError(
            translate("{} makes one deal for each number, so it cannot search", named.title)
        )
    if named and has_holdings and not (purpose.searches or named.narrows):
        raise InputError(
            translate("statistics with unnamed cards need the stacked method; name no other")
        )
    if named and purpose.pinned and not named.pinned:
        raise InputError(
            translate(
                "a later version may deal others by {}, so commit with --shuffle direct", named.name
            )
        )

    if purpose.searches and any(kind.condition.screen is FALSE for kind in kinds):
        raise ImpossibleError(FALSE)
    if named:
        return named

    # Counting also finds a condition that is impossible, so it is done for a commitment too.
    budgets = {kind: _counting_budget(kind) for kind in kinds if purpose.searches}
    counted = {
        kind: counted_part(kind, kind.condition.screen, steps)
        for kind, steps in budgets.items()
        if steps and kind.problem
    }
    stacking_pays = any(count.probability * _STACKED_COST <= 1 for count in counted.values())
    if (stacking_pays or (has_holdings and kinds[0].problem)) and not purpose.pinned:
        return Stacked(counted, FEWEST_STEPS)
    return Direct() if has_condition else purpose.usual


def _counting_budget(spec: DealSpec) -> int:
    """Return how many steps of counting a condition is worth, or 0 if a search is cheap.

    A pilot search with a fixed seed estimates how rare the condition is.
    """
    condition = spec.condition
    if not condition.tests or spec.blueprint.moves_cards or spec.redeal:
        return 0
    _, dealer, cost, _ = Direct().sampler(spec, TRUE)
    assert dealer is not None
    tests = [test.program for test in condition.tests]
    cost += sum(test.cost for test in condition.tests)
    # A condition that this pilot finds common must be dealt by `direct` in every release, so do
    # not tune `cost` or these numbers.
    pilot, matches, tried = min(2**17, 2**28 // cost + 1), 0, 0
    while tried < pilot or (matches < _MATCHES_TO_JUDGE and tried < _LONGER * pilot):
        last = min(tried + _RARE, pilot) if tried < pilot else tried + pilot
        numbers = range(tried + 1, last + 1)
        matches += len(dealer.scan(FIXED_SEED.key, tests, NO_MEASURES.compiled.program, numbers)[0])
        tried += len(numbers)
        if tried <= pilot and matches * _RARE >= pilot:
            return 0
    steps = _STEPS_FOR_EACH_COST * cost * tried / matches if matches else MOST_STEPS
    return min(max(int(steps), FEWEST_STEPS), MOST_STEPS)
