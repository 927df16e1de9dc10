"""The deals that fit what a player has seen."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any

from ..conditions.condition import Condition
from ..conditions.graph import nodes_of
from ..conditions.nodes import FALSE
from ..core.library import Addresses
from ..core.renderer import write_owners
from ..counting.problem import weight_of
from ..dealing.search import first_matches
from ..model.batch import BatchData
from ..model.cards import Card
from ..model.deal import Deal, shuffled_record
from ..model.randomness import MAX_NUMBER, text_seed
from ..model.record import Records
from ..model.table import table_data
from ..rulefiles.blueprint import Blueprint, require_blueprint
from ..support.activity import clear_status, report_status
from ..support.errors import InputError, NoMatchError, require, whole_number
from ..support.translation import translate
from .crowding import refuse_if_crowded
from .even import EvenLayouts
from .fillings import TooManyError
from .first_view import first_view_of
from .memory import knowledge_of
from .narrowing import Tally, condition_of, tally
from .position import Position, position_of
from .position_reader import PositionReader
from .setup import setup_of
from .ways import TooManyLimitsError, too_many_limits
from .weighted import WeightedLayouts
from .world_plays import plays_of

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ..dealing.request import Where
    from .play import Play

#: So many cards at a time keep a piece in the processor's cache, and Ctrl-C soon noticed.
_PIECE_CARDS = 2**17
_TRIES_IN_C, _TRIES_IN_PYTHON = 1_000_000, 100_000
#: The most cards that the worlds of one call may have in all.
_MOST_CARDS = 2**35


class Worlds:
    """All the ways in which the unseen cards may lie. Each way is called a world.

    You get one from `Game.worlds` or `Deal.worlds`. Each world is as likely as what the player has
    seen makes it. In the worlds of `Game.worlds`, that is the same for all.
    """

    def __init__(
        self,
        reader: PositionReader,
        position: Position,
        where: Where | None,
        view: Deal | None = None,
    ) -> None:
        self._reader, self._blueprint, self._view = reader, reader.blueprint, view
        try:
            self._position, self._layouts = _layouts_of(reader, position)
        except TooManyLimitsError:
            refuse_if_crowded(self._blueprint.table, position)
            raise
        if not self._layouts.count:
            refuse_if_crowded(self._blueprint.table, position)
            raise InputError(translate("no world fits both these lacks and what has been seen"))
        self._wheres = [] if where is None else [where]
        self._condition = self._narrowed(self._wheres)
        self._chances: dict[object, Fraction] = {}

    def __repr__(self) -> str:
        doubt = "" if self.exact else ", approximate"
        return f"<Worlds of {len(self._position.unknown)} unknown cards{doubt}>"

    @property
    def exact(self) -> bool:
        """Whether the worlds take in all that the seat has seen.

        It is false if the play was too tangled to count. The worlds then still include every one
        that is possible, but also some that are not, and the chances are approximate.
        """
        position = self._position
        return position.belief is None or position.belief.exact or not position.unknown

    @cached_property
    def count(self) -> int:
        """How many worlds there are.

        Copies of a card count as different cards, and the order within a place does not count.
        Cards of one place that came by different routes, such as a role and an action, count apart.
        """
        return self._meeting.worlds if self._condition else self._layouts.count

    def chance(self, card: Card | str, place: str) -> Fraction:
        """Return the chance that a seat or pile holds a card, or at least one copy of it."""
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

        Sorted hands are sorted. Elsewhere a card that a view has seen stays where it lies, and the
        others are shuffled. `where` adds a condition for this call alone.
        """
        blueprint, position = self._blueprint, self._position
        names, sorted_names = blueprint.table.places, table_data(blueprint.table).sorted_names
        worlds: list[dict[str, tuple[Card, ...]]] = []
        for records in self._pieces(self._numbers(count), text_seed(seed)[1], self._with(where)):
            same, varying, start = blueprint.codec.held(records[0], names, 0), {}, 0
            for name, size, room in zip(names, position.sizes(), position.rooms, strict=True):
                if room or (size and not position.slots and name not in sorted_names):
                    varying[name] = records.columns(start, size)
                start += size
            piece = [same.copy() for _ in range(len(records))]
            for name, column in varying.items():
                for world, cards in zip(piece, column, strict=True):
                    world[name] = cards
            worlds += piece
        return worlds

    def plays(
        self, count: int = 1, *, seed: str | int | None = None, where: Where | None = None
    ) -> list[Play]:
        """Return the same worlds as `draw` does, each as a `Play` that goes on from this position.

        Each play has shuffles of its own, which the seed repeats. The seat whose view this is
        remembers in them all that it has seen, and the other seats start from what they see now.
        """
        key = text_seed(seed)[1]
        pieces = self._pieces(self._numbers(count), key, self._with(where))
        return plays_of(self._blueprint, self._position, self._view, pieces, key)

    def array(
        self, count: int, *, seed: str | int | None = None, where: Where | None = None
    ) -> NDArray[Any]:
        """Return the same worlds as `draw` does, as a NumPy array with one row for each world.

        For each card of the deck, a row has the index of its place in `table.places`. A card that
        is out of play has `len(table.places)`. This needs the `stats` extra.
        """
        np, codec, key = require("numpy", "stats"), self._blueprint.codec, text_seed(seed)[1]
        numbers = self._numbers(count)
        try:
            out: NDArray[Any] = np.empty((len(numbers), codec.cards), np.uint8)
        except MemoryError:
            raise _too_many(count) from None
        if condition := self._with(where):
            start = 0
            for records in self._pieces(numbers, key, condition):
                write_owners(records, out[start : (start := start + len(records))])
        else:
            for piece in self._split(numbers):
                self._layouts.write_owners(key, piece, out[piece[0] - 1 :])
        if codec.places > np.iinfo(out.dtype).max:
            out = out.astype(np.uint16)
        if condition or out.dtype != np.uint8:
            out[:, self._position.gone] = codec.places
        return out

    def _with(self, where: Where | None) -> Condition | None:
        """Return the worlds' own condition together with one call's, or None if all worlds pass."""
        return self._condition if where is None else self._narrowed([*self._wheres, where])

    def _narrowed(self, wheres: Sequence[object]) -> Condition | None:
        """Return the condition that all of `wheres` hold, or None if it is trivially true."""
        if not wheres:
            return None
        condition = condition_of(self._reader, self._position, wheres)
        if condition.screen is FALSE:
            raise NoMatchError(translate("no world meets the condition"))
        return None if condition.always else condition

    @cached_property
    def _meeting(self) -> Tally:
        assert self._condition
        return tally(self._blueprint, self._position, self._condition)

    def _chance(self, copies: Sequence[int], place: int) -> Fraction:
        """Return the chance that a place holds at least one of `copies`."""
        position = self._position
        if not self.count:
            raise NoMatchError(translate("no world meets the condition"))
        if not set(copies).isdisjoint(position.known[place]):
            return Fraction(1)
        possible = [copy for copy in copies if position.allowed[place] >> copy & 1]
        if not (possible and position.rooms[place]):
            return Fraction(0)
        key = (place, *sorted(map(self._likeness, possible)))
        if key not in self._chances:
            if self._condition:
                without = position.without(place, sum(1 << copy for copy in possible))
                none = (
                    tally(self._blueprint, without, self._condition).weight / self._meeting.weight
                )
            else:
                none = self._layouts.chance_of_none(possible, place)
            self._chances[key] = 1 - none
        return self._chances[key]

    def _likeness(self, card: int) -> tuple[int, ...]:
        """Return a key that is equal for cards whose chances must be equal."""
        belief, roots = self._position.belief, [self._condition.node] if self._condition else []
        lots = (lot.cards for case in (belief.cases if belief else ()) for lot in case)
        weights = (weight_of(read, card) for op in ("total", "top") for read in nodes_of(op, roots))
        return (*(cards >> card & 1 for cards in (*self._position.allowed, *lots)), *weights)

    def _numbers(self, count: int) -> range:
        """Return the numbers of the first `count` worlds, if there is room for so many."""
        if whole_number("count", count, 0, MAX_NUMBER) * self._blueprint.codec.cards > _MOST_CARDS:
            raise _too_many(count)
        return range(1, count + 1)

    def _split(self, numbers: range) -> Iterator[range]:
        size = _PIECE_CARDS // self._blueprint.codec.cards
        return (numbers[start : start + size] for start in range(0, len(numbers), size))

    def _batch(self, key: bytes, numbers: Sequence[int], attempts: Sequence[int]) -> BatchData:
        records = self._layouts.records(key, Addresses(numbers, attempts))
        return BatchData(self._blueprint.table, numbers, None, None, records, key, attempts)

    def _pieces(self, numbers: range, key: bytes, condition: Condition | None) -> Iterator[Records]:
        """Yield the records of the numbered worlds in batches, each meeting any `condition`."""
        for piece in self._split(numbers):
            if condition is None:
                yield self._layouts.records(key, Addresses(piece))
                continue
            limit = _TRIES_IN_PYTHON if condition.calls_python else _TRIES_IN_C
            found = first_matches(partial(self._batch, key), condition, piece, limit, report_status)
            clear_status()
            if len(found) < len(piece):
                message = translate(
                    "no world met the condition in {:,} tries; loosen it, "
                    "or say more of it with `known` and `lacks`",
                    limit,
                )
                raise NoMatchError(message)
            yield found.records


def worlds_of(
    blueprint: Blueprint | None, view: Deal, lacks: Mapping[str, Any], where: Where | None
) -> Worlds:
    """Return the worlds that fit a view, and all that its seat saw before it."""
    reader = _reader_for(
        require_blueprint(blueprint).with_piles(view.table.piles), json.dumps(dict(view.facts))
    )
    if knowledge := knowledge_of(view):
        reasoner = knowledge[2].reasoner()
    else:
        reasoner = first_view_of(setup_of(view.table), view, shuffled_record(view)).reasoner()
    return Worlds(
        reader, reader.with_lacks(position_of(reasoner, view.table.places), lacks), where, view
    )


@lru_cache(maxsize=16)
def _reader_for(blueprint: Blueprint, facts: str) -> PositionReader:
    return PositionReader(blueprint, json.loads(facts))


def _layouts_of(
    reader: PositionReader, position: Position
) -> tuple[Position, EvenLayouts | WeightedLayouts]:
    """Return what counts and draws a position, and the position after anything it had to forget."""
    if position.belief is None:
        return position, EvenLayouts(reader, position)
    if position.is_even():
        with suppress(TooManyLimitsError):  # its lots may still be counted one by one
            return position, EvenLayouts(reader, position)
    for belief in (position.belief, position.belief.forgetting()):
        with suppress(TooManyError):
            return position._replace(belief=belief), WeightedLayouts(reader, position, belief)
    raise too_many_limits()


def _too_many(count: int) -> InputError:
    return InputError(translate("{:,} worlds do not fit in memory; ask for fewer at a time", count))
