"""Which method deals a request. The rule never looks at the clock, the seed or the count."""

from collections.abc import Sequence
from typing import NamedTuple

from ..conditions.condition import Condition
from ..conditions.measures import NO_MEASURES
from ..conditions.nodes import FALSE, TRUE
from ..model.randomness import FIXED_SEED
from ..support.errors import InputError
from .methods import Method
from .methods.chain import PLACEMENT
from .methods.direct import Direct
from .methods.stacked import FEWEST_STEPS, MOST_STEPS, ImpossibleError, Stacked, counted_part
from .request import DealSpec, no_whole_deals

#: Conditions that are commoner than 1 in this are not worth counting.
_RARE = 8192
#: A stacked draw costs about as much as this many direct tries.
_STACKED_COST = 256
#: A rare condition's pilot goes on, up to so many times as long, until it has so many matches.
_LONGER, _MATCHES_TO_JUDGE = 8, 4
#: Counting may take as long as a search for about a hundred deals would.
_STEPS_FOR_EACH_COST = 0.2


class Purpose(NamedTuple):
    """What the deals are for."""

    #: The method where there is no condition and none is named.
    usual: Method
    #: Whether deal k is its first attempt that matches. If not, each gets one try, and may fail.
    searches: bool = True
    #: Whether each deal of a lesson is of the kind that its number calls for.
    by_kind: bool = False
    #: Whether a later release must be able to deal the same again.
    pinned: bool = False


DEALING = Purpose(PLACEMENT, by_kind=True)
COMMITTING = Purpose(PLACEMENT, by_kind=True, pinned=True)
#: Many deals that match, whatever their numbers.
MATCHING = Purpose(Direct())
#: How often a plain deal matches.
TRYING = Purpose(Direct(), searches=False)
AUDITING = Purpose(PLACEMENT, searches=False)


def choose_method(kinds: Sequence[DealSpec], purpose: Purpose) -> Method:
    """One method deals all the kinds of a lesson."""
    if kinds[0].is_partial:
        raise no_whole_deals()
    named, has_condition = kinds[0].named, not all(it.condition.always for it in kinds)
    has_holdings = any(it.holdings is not TRUE for it in kinds)
    if named and named.seeds and has_condition and purpose.searches:
        raise InputError(f"{named.title} makes one deal for each number, so it cannot search")
    if named and has_holdings and not (purpose.searches or named.narrows):
        raise InputError("statistics with unnamed cards need the stacked method; name no other")
    if named and purpose.pinned and not named.pinned:
        raise InputError(
            f"a later version may deal others by {named.name}, so commit with --shuffle direct"
        )

    if purpose.searches and any(it.condition.screen is FALSE for it in kinds):
        raise ImpossibleError(FALSE)
    if named:
        return named

    # Counting also finds a condition that is impossible, so it is done for a commitment too.
    budgets = {it: _worth_counting(it, it.condition) for it in kinds if purpose.searches}
    counted = {
        it: counted_part(it, it.condition.screen, steps)
        for it, steps in budgets.items()
        if steps and it.problem
    }
    pays = any(count.probability * _STACKED_COST <= 1 for count in counted.values())
    if (pays or (has_holdings and kinds[0].problem)) and not purpose.pinned:
        return Stacked(counted, FEWEST_STEPS)
    return Direct() if has_condition else purpose.usual


def _worth_counting(spec: DealSpec, condition: Condition) -> int:
    """How many steps of counting a condition is worth, by what a search for it would cost."""
    if not condition.tests or spec.blueprint.moves_cards or spec.redeal:
        return 0
    _, dealer, cost, _ = Direct().sampler(spec, TRUE)
    assert dealer is not None
    tests = [it.program for it in condition.tests]
    cost += sum(it.cost for it in condition.tests)
    # Whatever this pilot finds common is dealt by `direct` in every release, so it is as it was
    # in the first: do not tune `cost`, or these numbers.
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
