"""What the formats for boards share."""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from typing import Any

from cardkit import Batch, Card, Format, InputError, Output, Table, Template

from ..boards import (
    CODES,
    SEATS,
    STRAINS,
    SUITS,
    VULNERABILITIES,
    dealer_of,
    for_boards,
    vulnerability_of,
)

_REFUSAL = "this format needs four hands of 13 cards from one pack"
rank_of: Callable[[Card], str] = attrgetter("rank")


def one_line(value: object) -> str:
    """Text with nothing in it that a terminal or a parser would take for a command."""
    return "".join(sign if sign.isprintable() else " " for sign in str(value))


class BoardFormat(Format):
    def __init__(self, table: Table, output: Output) -> None:
        super().__init__(table, output)
        if len(table.seats) != 4 or sorted(card.code for card in table.deck) != sorted(CODES):
            raise InputError(_REFUSAL)
        by_name = {seat.lower(): seat for seat in table.seats}
        #: The game's seat at each point of the compass.
        self.seats = (
            by_name if by_name.keys() == set(SEATS) else dict(zip(SEATS, table.seats, strict=True))
        )
        self.pack = [table.deck.card(code) for code in CODES]
        self._sizes = Template(table)
        for seat in SEATS:
            self._sizes.cards(self.seats[seat], lambda card: "x", hidden="x").text(",")

    def hidden_seats(self, batch: Batch) -> frozenset[str]:
        """Those that a view hides. Anything but hands of 13 is refused."""
        if self._sizes.render(batch) != (b"x" * 13 + b",") * 4 * len(batch):
            raise InputError(_REFUSAL)
        return frozenset(seat for seat, own in self.seats.items() if own in batch.hidden)

    def add_hand(self, template: Template, seat: str, before: Sequence[str]) -> None:
        """Each suit's ranks from the top, after its text in `before`."""
        for at, _ in enumerate(SUITS):
            template.text(before[at]).held(
                self.seats[seat], self.pack[13 * at : 13 * at + 13], rank_of
            )


def _column(batch: Batch, name: str, usual: Callable[[int], Any]) -> Sequence[Any]:
    if name not in batch.facts:
        return batch.numbers if usual is int else for_boards(usual, batch.numbers)
    values = batch.facts[name].values
    if isinstance(values, range) or None not in values:
        return values
    return [usual(n) if it is None else it for it, n in zip(values, batch.numbers, strict=True)]


def _spelt(
    batch: Batch, name: str, usual: Callable[[int], str], words: Mapping[str, Any]
) -> list[Any]:
    try:
        return list(map(words.__getitem__, _column(batch, name, usual)))
    except (KeyError, TypeError):
        raise InputError(f"a board's {name} must be one of {', '.join(words)}") from None


def board_names(batch: Batch) -> Sequence[Any]:
    return _column(batch, "board", int)


def dealers(batch: Batch, spellings: Sequence[Any] = SEATS) -> list[Any]:
    return _spelt(batch, "dealer", dealer_of, dict(zip(SEATS, spellings, strict=True)))


def vulnerabilities(
    batch: Batch, spellings: Sequence[Any] = (*VULNERABILITIES.values(),)
) -> list[Any]:
    words = dict(zip(VULNERABILITIES, spellings, strict=True))
    return _spelt(batch, "vulnerable", vulnerability_of, words)


def tricks_of(facts: Mapping[str, Any]) -> Mapping[str, Mapping[str, int]]:
    """The double-dummy table, if there is one. JSON could hold anything under that name."""
    if "tricks" not in facts:
        return {}
    try:
        return {
            seat: {it: range(14).index(facts["tricks"][seat][it]) for it in STRAINS}
            for seat in SEATS
        }
    except (LookupError, TypeError, ValueError):
        raise InputError("a board's tricks must be 0 to 13 for each seat and strain") from None
