"""What all the deals of a game have in common."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from ..support.errors import InputError, unknown
from ..support.translation import translate
from ..support.words import plain, printable
from .cards import Card, Deck, label
from .plan import Plan, seat_named
from .record import Codec
from .upcards import Upcards
from .visibility import Visibility

if TYPE_CHECKING:
    from .deal import Deal

#: The view of someone who holds no cards.
PUBLIC = "public"
_TABLES_KEPT = 16
T = TypeVar("T")


class Link(Protocol):
    """What a deal needs from the layers above the model. cardkit/link.py provides it."""

    def as_text(self, deal: "Deal") -> str: ...

    def as_html(self, deal: "Deal") -> str: ...

    def play(self, deal: "Deal", key: bytes) -> Any: ...

    def worlds(self, view: "Deal", lacks: Mapping[str, Any], where: Any) -> Any: ...


class TableData(NamedTuple):
    """The engine's side of a table."""

    codec: Codec
    visibility: Visibility
    #: Translations into the table's language.
    words: Mapping[str, str]
    link: Link
    plan: Plan
    upcards: Upcards
    #: The indices of the cards in a sorted hand, for each upcard code.
    orders: Sequence[Sequence[int]]
    sorted_places: Sequence[bool]
    #: The names of those places, unless the game leaves all its hands as they were dealt.
    sorted_names: frozenset[str]


@dataclass(frozen=True, eq=False)
class Table:
    """What all the deals of a game share: the deck, the seats and piles, and their names."""

    #: All the game's cards, in their order before the shuffle.
    deck: Deck
    #: The names of the seats, in order.
    seats: tuple[str, ...]
    #: The names of the piles, such as `"stock"`.
    piles: tuple[str, ...]
    #: The game's title, as it is printed above a deal.
    title: str
    #: How the seats are laid out: `"clockwise"`, `"counterclockwise"` or `"columns"`.
    layout: str
    #: The language that deals print in, such as `"en"` or `"zh"`.
    lang: str
    _data: TableData = field(repr=False)

    @cached_property
    def places(self) -> tuple[str, ...]:
        """The names of all the places that hold cards: first the seats, and then the piles."""
        return self.seats + self.piles

    def place(self, text: str) -> str:
        """Return the name of the seat or pile that a user's text means, or raise `InputError`.

        `p1`, `p2` and so on stand for the seats of any game.
        """
        if name := self._spellings.get(plain(text)) or seat_named(self._data.plan, text):
            return name
        raise InputError(unknown("seat or pile", text, self.places))

    def say(self, word: str) -> str:
        """Return the name of a seat, pile, fact or suit in the table's language, safe to print."""
        translated = self._data.words.get(word) or self._words_in_any_case.get(plain(word))
        if numbered := not translated and re.fullmatch(r"p(\d+)(?:_(.+))?", word):
            owner = self.say("column" if self.layout == "columns" else "player")
            seat = f"{owner}{numbered[1]}" if self.lang == "zh" else f"{owner} {numbered[1]}"
            return f"{seat} {self.say(numbered[2]).lower()}" if numbered[2] else seat
        seat, _, pile = word.partition("_")
        if not translated and seat in self.seats and pile in self._data.words:
            return f"{self.say(seat)} {self.say(pile)}"
        return printable(translated or word[:1].upper() + word[1:].replace("_", " "))

    def label(self, card: Card) -> str:
        """Return a card as people read it, such as `♠A`, or `黑桃A` in Chinese."""
        return label(card, self._data.words)

    @cached_property
    def _words_in_any_case(self) -> dict[str, str]:
        """The translations by plain name, since a rule file cannot list both `Skat` and `skat`."""
        words = self._data.words
        return {plain(word): text for word, text in words.items() if word not in self.deck}

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """Map each way to write a seat or pile (its name, its translation, p1...) to its name."""
        numbered = {f"p{number}": seat for number, seat in enumerate(self.seats, 1)}
        translated = {plain(self.say(name)): name for name in self.places}
        unspaced = {text.replace("_", ""): name for text, name in translated.items()}
        return unspaced | translated | numbered | {plain(name): name for name in self.places}

    @cached_property
    def _wider(self) -> dict[tuple[str, ...], "Table"]:
        """The tables that `with_piles` has made from this one, by their added piles."""
        return {}

    def __getstate__(self) -> dict[str, Any]:
        return {member.name: getattr(self, member.name) for member in fields(self)}


def table_data(table: Table) -> TableData:
    return table._data  # noqa: SLF001


def with_piles(table: Table, piles: Sequence[str]) -> Table:
    """Return the table with any of these piles that it lacks, and with face-up cards allowed."""
    data, wider = table_data(table), table._wider  # noqa: SLF001
    more = tuple(pile for pile in piles if pile not in table.places)
    if not more and data.codec.any_face_up:
        return table
    if more not in wider:
        if len(wider) >= _TABLES_KEPT:
            wider.clear()
        codec = Codec(table.deck, table.seats, table.piles + more, True)
        is_sorted = [*data.sorted_places, *[False] * len(more)]
        data = data._replace(codec=codec, sorted_places=is_sorted)
        wider[more] = replace(table, piles=codec.piles, _data=data)
    return wider[more]


def in_hand_order(order: Sequence[int], cards: Iterable[T], index: Callable[[T], int]) -> list[T]:
    """Sort cards by an order of deck indices. Those that it leaves out come last, unsorted."""
    ranks = {card: at for at, card in enumerate(order)}
    return sorted(cards, key=lambda card: ranks.get(index(card), len(ranks)))


def require_same(table: Table, other: Table) -> None:
    """Raise `InputError` unless two tables have the same places and deck."""
    if other is not table and (other.places, other.deck[:]) != (table.places, table.deck[:]):
        raise InputError(translate("these deals are from another game"))


def is_place(table: Table, text: str) -> bool:
    """Return whether a text names a seat or a pile.

    Nicknames do not count, since they are short enough to be users' own words too.
    """
    return plain(text) in table._spellings  # noqa: SLF001


def names_places(table: Table, text: str) -> bool:
    """Return whether a text names a seat or a pile, or is a nickname such as NS."""
    return is_place(table, text) or bool(_seats_of_nickname(table, text))


def places_named(table: Table, text: str) -> Sequence[str]:
    """Return the seat or pile that a text names, or the seats of a nickname such as NS."""
    return (not is_place(table, text) and _seats_of_nickname(table, text)) or [table.place(text)]


def _seats_of_nickname(table: Table, text: str) -> Sequence[str]:
    nicknames = table_data(table).plan.nicknames.items()
    return next((seats for name, seats in nicknames if plain(name) == plain(text)), ())


def viewers_of(table: Table, view: str) -> list[str]:
    """Return the seats of a view: one, several as in `north+south`, or none for the public."""
    if not isinstance(view, str):
        raise InputError(f'a view is that of a seat, or "{PUBLIC}" for a spectator, not {view!r}')
    viewers = []
    for word in [view] if is_place(table, view) else view.split("+"):
        if plain(word) == PUBLIC and PUBLIC not in table.seats:
            continue
        for name in places_named(table, word):
            if name not in table.seats:
                raise InputError(
                    translate("{} is a pile; the view is that of a seat, or {}", name, PUBLIC)
                )
            viewers.append(name)
    return viewers
