"""What all the deals of a game have in common."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, NamedTuple

from ..support.errors import InputError, unknown
from ..support.words import plain, printable
from .cards import Card, Deck, label
from .record import Codec
from .sight import Sight

#: The view of someone who holds no cards.
PUBLIC = "public"


class Printer(NamedTuple):
    """What prints a deal, by name alone, so that a deal stays plain data."""

    #: As `pkgutil.resolve_name` takes it: a function from a deal to its text.
    function: str
    format: str
    #: The installed plugins that may have that format.
    plugins: tuple[str, ...]


class Setting(NamedTuple):
    """The engine's side of a table."""

    codec: Codec
    sight: Sight
    #: Translations into the table's language.
    words: Mapping[str, str]
    printer: Printer


@dataclass(frozen=True, eq=False)
class Table:
    """The deck, the seats and piles, and how to name them to people."""

    deck: Deck
    seats: tuple[str, ...]
    piles: tuple[str, ...]
    title: str
    layout: str
    lang: str
    _setting: Setting = field(repr=False)

    @cached_property
    def places(self) -> tuple[str, ...]:
        """The seats, then the piles."""
        return self.seats + self.piles

    def place(self, text: str) -> str:
        """The seat or pile that a user means. `p1`, `p2`... are the seats of any game."""
        if name := self._spellings.get(plain(text)):
            return name
        raise InputError(unknown("seat or pile", text, self.places))

    def say(self, word: str) -> str:
        """A seat, pile, fact or suit in the table's language, safe to print."""
        translated = self._setting.words.get(word) or self._words_in_any_case.get(plain(word))
        if numbered := not translated and re.fullmatch(r"p(\d+)(?:_(.+))?", word):
            owner = self.say("column" if self.layout == "columns" else "player")
            seat = f"{owner}{numbered[1]}" if self.lang == "zh" else f"{owner} {numbered[1]}"
            return f"{seat} {self.say(numbered[2]).lower()}" if numbered[2] else seat
        return printable(translated or word[:1].upper() + word[1:].replace("_", " "))

    def label(self, card: Card) -> str:
        """A card as people read it: `♠A`, or `黑桃A` in Chinese."""
        return label(card, self._setting.words)

    @cached_property
    def _words_in_any_case(self) -> dict[str, str]:
        """A rule file cannot have both `Skat` and `skat` as keys, so one serves for the other."""
        words = self._setting.words
        return {plain(word): text for word, text in words.items() if word not in self.deck}

    @cached_property
    def _spellings(self) -> dict[str, str]:
        numbered = {f"p{number}": seat for number, seat in enumerate(self.seats, 1)}
        translated = {plain(self.say(name)): name for name in self.places}
        unspaced = {text.replace("_", ""): name for text, name in translated.items()}
        return unspaced | translated | numbered | {plain(name): name for name in self.places}

    def __getstate__(self) -> dict[str, Any]:
        return {it.name: getattr(self, it.name) for it in fields(self)}


def setting_of(table: Table) -> Setting:
    return table._setting  # noqa: SLF001


def require_same(table: Table, other: Table) -> None:
    if other is not table and (other.places, other.deck[:]) != (table.places, table.deck[:]):
        raise InputError("these deals are from another game")


def is_place(table: Table, text: str) -> bool:
    try:
        return bool(table.place(text))
    except InputError:
        return False


def places_seen(table: Table, view: str) -> frozenset[str]:
    """The places whose cards a view shows: that of a seat, `north+south`, or the public."""
    viewers = []
    for word in [view] if is_place(table, view) else view.split("+"):
        if plain(word) == PUBLIC and PUBLIC not in table.seats:
            continue
        if (name := table.place(word)) not in table.seats:
            raise InputError(f"{name} is a pile; the view is that of a seat, or {PUBLIC}")
        viewers.append(name)
    return setting_of(table).sight.places_seen(viewers)
