"""Which method deals a request. The rule never looks at the clock, the seed or the count."""

from collections.abc import Sequence
from typing import NamedTuple

from ..conditions.condition import Condition
from ..conditions.measures import NO_MEASURES
from ..conditions.nodes import FALSE, TRUE
from ..support.errors import InputError
from .methods import Method
from .methods.chain import PLACEMENT
from .methods.direct import Direct
from .methods.stacked import ImpossibleError, Stacked, counted_part
from .request import Wanted

#: The key of deals that only inform a choice or a message.
FIXED_KEY = bytes(32)
_PILOT_TRIES = 2**17
#: Conditions that are commoner than 1 in this are not worth counting.
_RARE = 8192
#: A stacked draw costs about as much as this many direct tries.
_STACKED_COST = 256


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


def choose_method(wanted: Wanted, conditions: Sequence[Condition], purpose: Purpose) -> Method:
    named, has_condition = wanted.named, not all(it.always for it in conditions)
    has_holdings = wanted.holdings is not TRUE
    if named and named.seeds and has_condition and purpose.searches:
        raise InputError(f"{named.title} makes one deal for each number, so it cannot search")
    if named and has_holdings and not (purpose.searches or named.narrows):
        raise InputError("statistics with unnamed cards need the stacked method; name no other")
    if named and purpose.pinned and not named.pinned:
        raise InputError(
            f"a later version may deal others by {named.name}, so commit with --shuffle direct"
        )

    # Counting also finds a condition that is impossible, whichever method is named.
    rare = [it.screen for it in conditions if purpose.searches and _is_rare(wanted, it)]
    counted = {target: counted_part(wanted, target) for target in rare if wanted.problem}
    if named:
        return Stacked(counted) if isinstance(named, Stacked) else named
    pays = any(count.probability * _STACKED_COST <= 1 for count in counted.values())
    if (pays or (has_holdings and wanted.problem)) and not purpose.pinned:
        return Stacked(counted)
    return Direct() if has_condition else purpose.usual


def _is_rare(wanted: Wanted, condition: Condition) -> bool:
    """A pilot's verdict. What it finds common is dealt by `direct` in every release."""
    if condition.screen is FALSE:
        raise ImpossibleError(FALSE)
    if not condition.tests or wanted.blueprint.moves_cards:
        return False
    _, dealer, cost, _ = Direct().sampler(wanted, TRUE)
    assert dealer is not None
    tries = min(_PILOT_TRIES, 2**28 // (cost + sum(test.cost for test in condition.tests)) + 1)
    tests, matches = [test.program for test in condition.tests], 0
    for start in range(1, tries + 1, _RARE):
        numbers = range(start, min(start + _RARE, tries + 1))
        matches += len(dealer.scan(FIXED_KEY, tests, NO_MEASURES.compiled.program, numbers)[0])
        if matches * _RARE >= tries:
            return False
    return True
