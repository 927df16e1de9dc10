"""A finished deal. For printing and playing on, it follows its table's link to the game."""

from collections.abc import Callable, Container, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self, cast

from ..support.errors import InputError, whole_number
from ..support.translation import translate
from .cards import Card
from .fact_values import copy_fact
from .randomness import MAX_NUMBER, play_key, text_seed
from .record import Record, Slot
from .table import Table, table_data, viewers_of

if TYPE_CHECKING:
    from .. import Play, Worlds

Cards = Mapping[str, tuple[Card, ...]]


class Deal:
    """The cards that each seat and pile got in one deal.

    A deal is immutable, and prints as the command line prints it.
    """

    __slots__ = (
        "_as_dealt",
        "_facts",
        "_hands",
        "_key",
        "_number",
        "_public",
        "_record",
        "_seed",
        "_shuffle",
        "_table",
    )

    def __init__(
        self,
        table: Table,
        record: Record,
        number: int,
        seed: str | None,
        shuffle: str | None,
        facts: dict[str, Any],
        public: frozenset[str],
        as_dealt: Record | None = None,
        key: bytes | None = None,
    ) -> None:
        # The key is for playing on from a deal whose seed is a secret.
        self._table, self._record, self._number, self._as_dealt = table, record, number, as_dealt
        self._seed, self._shuffle, self._key = seed, shuffle, key
        self._facts, self._public = facts, public
        self._hands: dict[str, tuple[Card, ...]] | None = None

    @property
    def table(self) -> Table:
        """The seats, piles and deck of the deal's game."""
        return self._table

    @property
    def number(self) -> int:
        """The deal's number in its series, counting from 1. In bridge it is the board's number."""
        return self._number

    @property
    def seed(self) -> str | None:
        """The seed that repeats this deal, or `None` if that is hidden or not known.

        A view has no seed, and nor has a deal from a secret, from `make_deal` or from `replace`.
        """
        return self._seed

    @property
    def shuffle(self) -> str | None:
        """The name of the shuffle that made this deal, or `None` if that is not known."""
        return self._shuffle

    @property
    def facts(self) -> Mapping[str, Any]:
        """What else is known about the deal, by name, such as its `trump` or its `dealer`."""
        return MappingProxyType(self._facts)

    @property
    def hands(self) -> Cards:
        """The cards of each seat, in the game's order. In a view, a hidden card is `None`."""
        if (hands := self._hands) is None:
            codec = table_data(self._table).codec
            hands = self._hands = codec.held(self._record, codec.seats, 0)
        return MappingProxyType(hands)

    @property
    def piles(self) -> Cards:
        """The cards of each pile, such as the stock. In a view, a hidden card is `None`."""
        codec = table_data(self._table).codec
        return MappingProxyType(codec.held(self._record, codec.piles, len(codec.seats)))

    @property
    def face_up(self) -> Cards:
        """The cards that lie face up, for each seat or pile that has any."""
        exposed = {
            name: tuple(card for card, face_up in slots if card and face_up)
            for name, slots in slots_of(self).items()
        }
        return MappingProxyType({name: cards for name, cards in exposed.items() if cards})

    def view(self, seat: str) -> "View":
        """Return the deal as one seat sees it, with `None` for each hidden card.

        The view has no seed, and only the public facts. Pass `"north+south"` for what two seats see
        together, or `"public"` for what a spectator sees.
        """
        viewers = viewers_of(self._table, seat)
        return redacted(self, table_data(self._table).visibility.places_seen(viewers))

    def replace(self, number: int | None = None, /, **facts: Any) -> Self:
        """Return a deal of the same cards, with another number or with other facts.

        A fact that is set to `None` is removed. The new deal has no seed and no shuffle.
        """
        plan = table_data(self._table).plan
        facts = {name: copy_fact(name, value) for name, value in facts.items()}
        known = {
            name: value for name, value in {**self.facts, **facts}.items() if value is not None
        }
        public = self._public.union(name for name in facts if name in plan.public_facts)
        number = self._number if number is None else whole_number("number", number, 1, MAX_NUMBER)
        return self._with_facts(number, known, public)

    def _with_facts(self, number: int, facts: dict[str, Any], public: frozenset[str]) -> Self:
        # The seed is dropped, since it would no longer give this deal.
        return self._alike(
            self._table, self._record, number, None, None, facts, public, self._as_dealt
        )

    def _alike(self, *arguments: Any) -> Self:
        """Make a view if this is a view, and a plain deal if it is not."""
        return cast(Self, (View if isinstance(self, View) else Deal)(*arguments))

    def until(self, step: str) -> Self:
        """Return the deal as it stood after a named step, with later cards back on the stock."""
        from .until import sorting_hides_steps, until

        plan = table_data(self._table).plan
        if self._as_dealt is None and sorting_hides_steps(self._table):
            raise InputError(
                translate(
                    "sorted hands from a file or a view do not say in which step a card came; use "
                    "until on the deal itself"
                )
            )
        earlier = until(self._table, self._as_dealt or self._record, self._number, step)
        facts = {
            name: value for name, value in self.facts.items() if name not in earlier.unset_facts
        }
        facts |= {name: plan.facts[name] for name in earlier.unset_facts if name in plan.facts}
        heading = (self._number, self._seed, self._shuffle, facts, self._public)
        return self._alike(earlier.table, earlier.record, *heading, earlier.as_dealt, self._key)

    def play(self, *, seed: str | int | None = None) -> "Play":
        """Return a `Play` that goes on from this deal, with draws, discards and shuffles.

        Its shuffles follow from the deal's seed or secret, or from `seed` if you give one. With
        none of these, they are random.
        """
        if seed is None and self._key:
            key = self._key
        else:
            key = play_key(text_seed(self._seed if seed is None else seed)[1], self._number)
        play: Play = table_data(self._table).link.play(self, key)
        return play

    def worlds(self, *, lacks: Mapping[str, Any] | None = None, where: Any = None) -> "Worlds":
        """Return the ways in which the cards that this view hides may lie.

        `lacks` and `where` mean what they do in `Game.worlds`.
        """
        worlds: Worlds = table_data(self._table).link.worlds(self, lacks or {}, where)
        return worlds

    def to_dict(self) -> dict[str, Any]:
        """Return the deal as the dictionary that `--format jsonl` writes."""

        def codes(places: Cards) -> dict[str, list[str | None]]:
            return {
                name: [card.code if card else None for card in cards]
                for name, cards in places.items()
            }

        optional = {"face_up": codes(self.face_up), "facts": dict(self.facts)}
        return {
            "number": self._number,
            "seed": self._seed,
            "shuffle": self._shuffle,
            "hands": codes(self.hands),
            "piles": codes(self.piles),
        } | {key: value for key, value in optional.items() if value}

    def __str__(self) -> str:
        return table_data(self._table).link.as_text(self)

    def _repr_html_(self) -> str:
        return table_data(self._table).link.as_html(self)

    def __repr__(self) -> str:
        return f"<Deal {self._number}: {dict(self.hands)}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deal) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((self._number, *self.hands.values()))


class View(Deal):
    """A deal as some seats see it, in which each card that they cannot see is `None`.

    You get one from `Deal.view`. A sorted hand lists its hidden cards last. In a pile or an
    unsorted hand, each card is where it lies.
    """

    __slots__ = ("_as_shuffled",)
    _as_shuffled: Record

    if TYPE_CHECKING:

        @property
        def hands(self) -> Mapping[str, tuple[Card | None, ...]]: ...  # type: ignore[override]

        @property
        def piles(self) -> Mapping[str, tuple[Card | None, ...]]: ...  # type: ignore[override]


class Candidate(Deal):
    """A deal under test by a Python condition. Most are refused, so facts wait until read."""

    __slots__ = ("_annotated",)

    def __init__(
        self,
        table: Table,
        record: Record,
        number: int,
        seed: str | None,
        shuffle: str | None,
        annotated: Callable[[], Deal],
    ) -> None:
        super().__init__(table, record, number, seed, shuffle, {}, frozenset())
        del self._facts, self._public
        self._annotated = annotated

    def __getattr__(self, name: str) -> Any:
        if name in ("_facts", "_public"):
            deal = self._annotated()
            self._facts, self._public = dict(deal.facts), deal_data(deal)[1]
        return object.__getattribute__(self, name)

    def __reduce__(self) -> tuple[Any, ...]:
        heading = (self._number, self._seed, self._shuffle)
        return Deal, (self._table, self._record, *heading, self._facts, self._public)


def redacted(deal: Deal, seen: Container[str]) -> View:
    """Return the view that shows the `seen` places of a deal, and its face-up cards."""
    data, (whole, public) = table_data(deal.table), deal_data(deal)
    record = data.codec.redact(whole, seen, data.sorted_names)
    facts = {name: value for name, value in deal.facts.items() if name in public}
    heading = (deal.number, None, deal.shuffle, facts, public)
    view = View(deal.table, data.codec.with_first_copies(record), *heading)
    if deal.seed is not None:
        view._as_shuffled = record  # noqa: SLF001
    return view


def shuffled_record(view: Deal) -> Record | None:
    """Return a view's record with the very copies that the shuffle gave, if it kept them.

    The worlds that a seed gives have depended on those copies since release 1.1.
    """
    return getattr(view, "_as_shuffled", None)


def deal_data(deal: Deal) -> tuple[Record, frozenset[str]]:
    """Return a deal's record, and the names of its public facts."""
    return deal._record, deal._public  # noqa: SLF001


def slots_of(deal: Deal) -> dict[str, list[Slot]]:
    return table_data(deal.table).codec.slots(deal_data(deal)[0])


def hidden_places(deal: Deal) -> frozenset[str]:
    """Return the places that have a hidden card."""
    return table_data(deal.table).codec.hidden(deal_data(deal)[0])


def is_whole(deal: Deal) -> bool:
    return table_data(deal.table).codec.is_whole(deal_data(deal)[0])
