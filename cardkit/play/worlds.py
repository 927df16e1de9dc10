"""The deals that fit what a player has seen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from ..conditions.condition import Condition
from ..conditions.graph import nodes_of
from ..conditions.nodes import FALSE
from ..core.library import Addresses
from ..core.pairing import Seating
from ..core.renderer import write_owners
from ..counting.problem import weight_of
from ..dealing.job import MAX_NUMBER
from ..dealing.search import first_matches
from ..model.batch import BatchData
from ..model.cards import Card
from ..model.randomness import text_seed
from ..model.record import Records
from ..support.activity import clear_status, report_status
from ..support.errors import NoMatchError, require, whole_number
from .crowding import refuse_if_crowded
from .narrowing import condition_of, count_meeting
from .position import Position, PositionReader
from .ways import TooManyLimitsError, count_ways

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ..dealing.request import Where

#: So many cards at a time keep a piece in the processor's cache, and Ctrl-C soon noticed.
_PIECE_CARDS = 2**17
_TRIES_IN_C, _TRIES_IN_PYTHON = 1_000_000, 100_000


class Worlds:
    """All the ways in which the unseen cards may lie. Each way is called a world.

    You get one from `Game.worlds` or `Deal.worlds`. All of its worlds are equally likely.
    """

    def __init__(self, reader: PositionReader, position: Position, where: Where | None) -> None:
        self._reader, self._position, self._blueprint = reader, position, reader.blueprint
        try:
            self._pairing, self._count = count_ways(position)
        except TooManyLimitsError:
            refuse_if_crowded(self._blueprint.table, position)
            raise
        if not self._count:
            refuse_if_crowded(self._blueprint.table, position)
        self._wheres = [] if where is None else [where]
        self._condition = self._narrowed(self._wheres)
        self._chances: dict[object, Fraction] = {}

    def __repr__(self) -> str:
        return f"<Worlds of {len(self._position.unknown)} unknown cards>"

    @cached_property
    def count(self) -> int:
        """How many worlds there are.

        Copies of a card count as different cards, and the order within a place does not count.
        """
        return self._count_of(self._position) if self._condition else self._count

    def chance(self, card: Card | str, place: str) -> Fraction:
        """Return the exact chance that a seat or pile holds a card, or at least one copy of it."""
        return self._chance(self._reader.copies(card), self._reader.place(place))

    def chances(self) -> dict[Card, dict[str, Fraction]]:
        """Return the `chance` of every card in every place, by card and then by seat or pile."""
        places, copies = self._blueprint.table.places, self._reader.copies
        return {
            card: {name: self._chance(copies(card), at) for at, name in enumerate(places)}
            for card in dict.fromkeys(self._blueprint.deck)
        }

    def draw(
        self, count: int = 1, *, seed: str | int | None = None, where: Where | None = None
    ) -> list[dict[str, tuple[Card, ...]]]:
        """Return a list of `count` random worlds, each of which maps seats and piles to cards.

        Hands are sorted, and a pile such as the stock is shuffled. `where` adds a condition for
        this call alone.
        """
        blueprint, position = self._blueprint, self._position
        names, sizes = blueprint.table.places, position.sizes()
        worlds: list[dict[str, tuple[Card, ...]]] = []
        for records in self._pieces(count, text_seed(seed)[1], self._with(where)):
            same, varying, start = blueprint.codec.held(records[0], names, 0), {}, 0
            for at, size in enumerate(sizes):
                if position.rooms[at] or (size and not blueprint.sorted_places[at]):
                    varying[names[at]] = records.columns(start, size)
                start += size
            piece = [same.copy() for _ in range(len(records))]
            for name, column in varying.items():
                for world, cards in zip(piece, column, strict=True):
                    world[name] = cards
            worlds += piece
        return worlds

    def array(
        self, count: int, *, seed: str | int | None = None, where: Where | None = None
    ) -> NDArray[Any]:
        """Return the same worlds as `draw` does, as a NumPy array with one row for each world.

        For each card of the deck, a row has the index of its place in `table.places`. A card that
        is out of play has `len(table.places)`. This needs the `stats` extra.
        """
        np, codec, key = require("numpy", "stats"), self._blueprint.codec, text_seed(seed)[1]
        out: NDArray[Any] = np.empty((len(_numbers(count)), codec.cards), np.uint8)
        if condition := self._with(where):
            start = 0
            for records in self._pieces(count, key, condition):
                write_owners(records, out[start : (start := start + len(records))])
        else:
            for numbers in self._split(count):
                self._pairing.draw(key, Addresses(numbers), self._known, out[numbers[0] - 1 :])
        if codec.places > np.iinfo(out.dtype).max:
            out = out.astype(np.uint16)
        if condition or out.dtype != np.uint8:
            out[:, self._position.gone] = codec.places
        return out

    def _with(self, where: Where | None) -> Condition | None:
        return self._condition if where is None else self._narrowed([*self._wheres, where])

    def _narrowed(self, wheres: Sequence[object]) -> Condition | None:
        if not wheres:
            return None
        condition = condition_of(self._reader, self._position, wheres)
        if condition.screen is FALSE:
            raise NoMatchError("no world meets the condition")
        return None if condition.always else condition

    def _count_of(self, position: Position) -> int:
        if self._condition:
            return count_meeting(self._blueprint, position, self._condition)
        return count_ways(position)[1]

    def _chance(self, copies: Sequence[int], place: int) -> Fraction:
        position = self._position
        if not self.count:
            raise NoMatchError("no world meets the condition")
        if not set(copies).isdisjoint(position.known[place]):
            return Fraction(1)
        possible = [copy for copy in copies if position.allowed[place] >> copy & 1]
        if not (possible and position.rooms[place]):
            return Fraction(0)
        key = (place, *sorted(map(self._likeness, possible)))
        if key not in self._chances:
            without = self._count_of(position.without(place, sum(1 << it for it in possible)))
            self._chances[key] = 1 - Fraction(without, self.count)
        return self._chances[key]

    def _likeness(self, card: int) -> tuple[int, ...]:
        """Cards that neither the lacks nor the condition can tell apart have the same chances."""
        totals = nodes_of("total", [self._condition.node]) if self._condition else ()
        allowed = (cards >> card & 1 for cards in self._position.allowed)
        return (*allowed, *(weight_of(total, card) for total in totals))

    @cached_property
    def _known(self) -> bytearray:
        """A row of owners, which is right for the cards that are not drawn."""
        codec = self._blueprint.codec
        row = bytearray([codec.places % 256]) * codec.cards
        for place, cards in enumerate(self._position.known):
            for card in cards:
                row[card] = place
        return row

    @cached_property
    def _seating(self) -> Seating:
        blueprint, gone = self._blueprint, set(self._position.gone)
        order = [card for card in self._reader.order if card not in gone]
        blank = blueprint.codec.blank(self._position.sizes(), self._position.gone)
        return Seating(blueprint.codec, order, blank, blueprint.sorted_places)

    def _split(self, count: int) -> list[range]:
        numbers, size = _numbers(count), _PIECE_CARDS // self._blueprint.codec.cards
        return [numbers[at : at + size] for at in range(0, len(numbers), size)]

    def _records(
        self, key: bytes, numbers: Sequence[int], attempts: Sequence[int] | None = None
    ) -> Records:
        addresses, owners = Addresses(numbers, attempts), bytearray(len(numbers) * len(self._known))
        self._pairing.draw(key, addresses, self._known, owners)
        return self._seating.records(key, addresses, owners)

    def _dealt(self, key: bytes, numbers: Sequence[int], attempts: Sequence[int]) -> BatchData:
        records = self._records(key, numbers, attempts)
        return BatchData(self._blueprint.table, numbers, None, None, records, key, attempts)

    def _pieces(self, count: int, key: bytes, condition: Condition | None) -> Iterator[Records]:
        for numbers in self._split(count):
            if condition is None:
                yield self._records(key, numbers)
                continue
            limit = _TRIES_IN_PYTHON if condition.calls_python else _TRIES_IN_C
            found = first_matches(
                partial(self._dealt, key), condition, numbers, limit, report_status
            )
            clear_status()
            if len(found) < len(numbers):
                raise NoMatchError(
                    f"no world met the condition in {limit:,} tries; loosen it, "
                    "or say more of it with `known` and `lacks`"
                )
            yield found.records


def _numbers(count: int) -> range:
    return range(1, whole_number("count", count, 0, MAX_NUMBER) + 1)
