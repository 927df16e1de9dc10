"""What the formats for boards share."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any

from cardkit import Batch, Card, Format, InputError, Output, Table, Template

from ..board import Board
from ..boards import (
    CODES,
    SEATS,
    SUITS,
    VULNERABILITIES,
    dealer_of,
    for_boards,
    vulnerability_of,
    warn,
)

_REFUSAL = "this format needs four hands of 13 cards from one pack"
#: What people write on a board, which a format that cannot hold it must own up to.
_WRITTEN = {"auction": "auctions", "play": "play", "note": "comments", "tags": "other tags"}
_WRITTEN |= {f"{seat}_player": "players' names" for seat in SEATS}
#: The sizes of some deals' hands. In each deal, all are equal or empty.
_PART_DEALS = re.compile(rb"(?:(?=,*(x{1,13}),)(?:\1?,){4})*+")
rank_of: Callable[[Card], str] = attrgetter("rank")


class BoardFormat(Format):
    #: What messages call it, and which of the things that people write on a board it holds.
    title = ""
    holds: tuple[str, ...] = ()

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
        self._left_out: dict[str, None] = {}
        self._sizes = Template(table)
        for seat in SEATS:
            self._sizes.cards(self.seats[seat], lambda card: "x", hidden="x").text(",")

    def note_what_it_cannot_hold(self, batch: Batch) -> None:
        for fact, words in _WRITTEN.items():
            if fact in batch.facts and words not in self.holds:
                self.leave_out(words)

    def hidden_seats(self, batch: Batch) -> frozenset[str]:
        return frozenset(seat for seat, own in self.seats.items() if own in batch.hidden)

    def has_part_deals(self, batch: Batch) -> bool:
        """Endings and deals of two hands. Anything else but hands of 13 is refused."""
        sizes = self._sizes.render(batch)
        if sizes == (b"x" * 13 + b",") * 4 * len(batch):
            return False
        if self.table.piles or not _PART_DEALS.fullmatch(sizes):
            raise InputError(_REFUSAL)
        return True

    def boards(self, batch: Batch) -> Iterator[Board]:
        """Yield each deal as a board, without the hands that are hidden or empty."""
        dealers(batch)  # refuses a dealer that is no seat
        shown = {seat: own for seat, own in self.seats.items() if own not in batch.hidden}
        for deal in batch:
            hands = {seat: cards for seat, own in shown.items() if (cards := deal.hands[own])}
            yield Board.from_facts(deal.number, hands, deal.facts)

    def leave_out(self, what: str) -> None:
        self._left_out[what] = None

    def say_what_is_left_out(self) -> None:
        if self._left_out:
            warn(f"{self.title} leaves out: {', '.join(self._left_out)}")

    def finish(self) -> str | bytes:
        self.say_what_is_left_out()
        return ""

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


def board_numbers(batch: Batch) -> Sequence[int]:
    """Where an event has sessions, the boards' numbers start again and the deals' do not."""
    names = board_names(batch) if "session" in batch.facts else ()
    return names if names and all(type(it) is int and it > 0 for it in names) else batch.numbers


def dealers(batch: Batch, spellings: Sequence[Any] = SEATS) -> list[Any]:
    return _spelt(batch, "dealer", dealer_of, dict(zip(SEATS, spellings, strict=True)))


def vulnerabilities(
    batch: Batch, spellings: Sequence[Any] = (*VULNERABILITIES.values(),)
) -> list[Any]:
    words = dict(zip(VULNERABILITIES, spellings, strict=True))
    return _spelt(batch, "vulnerable", vulnerability_of, words)
