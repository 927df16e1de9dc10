"""A finished deal."""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from types import MappingProxyType
from typing import Any

from ..support.errors import InputError
from .cards import Card
from .table import FACE_UP, Table

Cards = Mapping[str, tuple[Card, ...]]
#: The view of someone who holds no cards.
PUBLIC = "public"


class Deal:
    """One deal. It is immutable, and prints as the command line prints it."""

    __slots__ = ("_facts", "_hands", "_number", "_public", "_record", "_seed", "_shuffle", "_table")

    def __init__(
        self,
        table: Table,
        record: Sequence[int],
        number: int,
        seed: str | None,
        shuffle: str | None,
        facts: dict[str, Any],
        public: frozenset[str],
    ) -> None:
        self._table, self._record, self._number = table, record, number
        self._seed, self._shuffle = seed, shuffle
        self._facts, self._public = facts, public
        self._hands: dict[str, tuple[Card, ...]] | None = None

    @property
    def table(self) -> Table:
        return self._table

    @property
    def number(self) -> int:
        return self._number

    @property
    def seed(self) -> str | None:
        """None in a view, and where the deal came from a secret or a file."""
        return self._seed

    @property
    def shuffle(self) -> str | None:
        return self._shuffle

    @property
    def facts(self) -> Mapping[str, Any]:
        return MappingProxyType(self._facts)

    @property
    def hands(self) -> Cards:
        """Each seat's cards, sorted. In a view, a hidden card is None."""
        if (hands := self._hands) is None:
            hands = self._hands = _cards_of(self._table, self._record, self._table.seats, 0)
        return MappingProxyType(hands)

    @property
    def piles(self) -> Cards:
        table = self._table
        return MappingProxyType(_cards_of(table, self._record, table.piles, len(table.seats)))

    @property
    def face_up(self) -> Cards:
        """The exposed cards of each seat or pile that has any."""
        cards = self._table._by_value
        exposed = {
            name: tuple(cards[value] for value in values if value & FACE_UP)
            for name, values in split_record(self._table, self._record).items()
        }
        return MappingProxyType({name: cards for name, cards in exposed.items() if cards})

    def view(self, seat: str) -> "Deal":
        """Only what that seat may see. "public" is the view of a spectator."""
        record = redact(self._table, self._record, viewer(self._table, seat))
        facts = {name: value for name, value in self._facts.items() if name in self._public}
        return Deal(self._table, record, self._number, None, self._shuffle, facts, self._public)

    def to_dict(self) -> dict[str, Any]:
        """The object that `--format jsonl` writes."""

        def codes(places: Cards) -> dict[str, list[str | None]]:
            return {
                name: [card.code if card else None for card in cards]
                for name, cards in places.items()
            }

        optional = {"face_up": codes(self.face_up), "facts": dict(self._facts)}
        return {
            "number": self._number,
            "seed": self._seed,
            "shuffle": self._shuffle,
            "hands": codes(self.hands),
            "piles": codes(self.piles),
        } | {key: value for key, value in optional.items() if value}

    def __str__(self) -> str:
        return self._table._show(self)

    def __repr__(self) -> str:
        return f"<Deal {self._number}: {dict(self.hands)}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deal) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((self._number, *self.hands.values()))


def _cards_of(
    table: Table, record: Sequence[int], names: tuple[str, ...], first: int
) -> dict[str, tuple[Card, ...]]:
    # Ends are looked up as well. That saves a copy, and no slice reaches them.
    cards, at = itemgetter(*record)(table._by_value), table._card_count + first
    start, places = record[at - 1] if first else 0, {}
    for name in names:
        places[name] = cards[start : (start := record[at])]
        at += 1
    return places


def split_record(table: Table, record: Sequence[int]) -> dict[str, Sequence[int]]:
    ends = record[len(table.deck) : -1]
    return {
        name: record[start:end]
        for name, start, end in zip(table.places, [0, *ends], ends, strict=False)
    }


def join_record(places: Sequence[Sequence[int]], turned: int = 0) -> list[int]:
    record: list[int] = []
    ends = []
    for values in places:
        record += values
        ends.append(len(record))
    return [*record, *ends, turned]


def viewer(table: Table, seat: str) -> str | None:
    """The seat whose hand a view shows, if any."""
    if seat.casefold() == PUBLIC and PUBLIC not in table.seats:
        return None
    if (name := table.place(seat)) not in table.seats:
        raise InputError(f"{name} is a pile; the view is that of a seat, or {PUBLIC}")
    return None if table.layout == "columns" else name


def redact(table: Table, record: Sequence[int], seat: str | None) -> list[int]:
    """Visible cards come first, so that their places say nothing of the hidden ones."""
    places = []
    for name, values in split_record(table, record).items():
        visible = [value for value in values if name == seat or value & FACE_UP]
        places.append(visible + [len(table.deck)] * (len(values) - len(visible)))
    return join_record(places)
