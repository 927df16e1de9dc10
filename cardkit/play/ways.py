"""Counts the ways to fill a position. docs/shuffles.md specifies which table is used.

A table has an entry for each number of cards that every group may have left, so the groups should
be few: places that allow the same cards, or else cards that the same places allow.
"""

from math import factorial, prod

from ..core.pairing import MAX_GROUPS, Choices, Pairing
from ..support.errors import InputError
from ..support.translation import translate
from .bulk import BulkPairing
from .fillings import TooManyError
from .position import Position

#: Up to so many states each place is a group of its own, which is the quickest to draw from.
_FEW_STATES = 2**16
_MAX_TABLE_BYTES = 2**29


class TooManyLimitsError(InputError):
    """A position has too many different lacks to be counted."""


def count_ways(position: Position) -> tuple[Pairing | BulkPairing, int]:
    """Return what draws the layouts of a position, and how many there are."""
    rooms = {place: room for place, room in enumerate(position.rooms) if room}
    slots = [[place] * room for place, room in rooms.items()]
    choices = Choices(True, position.unknown, slots, [position.allowed[place] for place in rooms])
    if choices.states() <= _FEW_STATES:
        return (pairing := Pairing(choices)), pairing.ways

    choices = min(_places_alike(position), _cards_alike(position), key=Choices.states)
    groups = choices.groups
    if len(groups) > MAX_GROUPS or 4 * choices.states() * choices.limbs() > _MAX_TABLE_BYTES:
        try:
            return (bulk := BulkPairing(position)), bulk.ways
        except TooManyError:
            raise too_many_limits() from None
    pairing = Pairing(choices)
    # Each way pairs the cards with the slots in so many orders, and a place's slots are all alike.
    orders = prod(factorial(len(group)) for group in groups)
    return pairing, pairing.ways * orders // prod(map(factorial, rooms.values()))


def too_many_limits() -> TooManyLimitsError:
    return TooManyLimitsError(
        translate(
            "too many places lack different cards: counting this position would take more than "
            "{} MiB; move some of the lacks into `where`",
            _MAX_TABLE_BYTES >> 20,
        )
    )


def _places_alike(position: Position) -> Choices:
    """Let each card take a slot from a group of places that allow the same cards."""
    groups = position.groups()
    return Choices(True, position.unknown, list(groups.values()), list(groups))


def _cards_alike(position: Position) -> Choices:
    """Let each slot take a card from a class that the same places allow."""
    slots = [place for place, room in enumerate(position.rooms) for _ in range(room)]
    classes = position.classes()
    return Choices(False, slots, list(classes.values()), list(classes))
