"""What the formats for boards share."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any

from cardkit import Batch, Card, Format, InputError, Output, Table, Template, translate

from ..board import Board
from ..vocabulary import (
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
#: What people write on a board, and what a warning calls it if a format cannot hold it.
_ADDITIONS = {"auction": "auctions", "play": "play", "note": "comments", "tags": "other tags"}
_ADDITIONS |= {f"{seat}_player": "players' names" for seat in SEATS}
#: Matches the hands of some deals, as an x for each card, if in each deal all are equal or empty.
_PART_DEALS = re.compile(rb"(?:(?=,*(x{1,13}),)(?:\1?,){4})*+")
rank_of: Callable[[Card], str] = attrgetter("rank")


class BoardFormat(Format):
    #: What messages call it, and which of the things that people write on a board it holds.
    title = ""
    holds: tuple[str, ...] = ()

    def __init__(self, table: Table, output: Output) -> None:
        super().__init__(table, output)
        if len(table.seats) != 4 or sorted(card.code for card in table.deck) != sorted(CODES):
            raise InputError(translate(_REFUSAL))
        by_name = {seat.lower(): seat for seat in table.seats}
        #: The game's seat at each point of the compass.
        self.seats = (
            by_name if by_name.keys() == set(SEATS) else dict(zip(SEATS, table.seats, strict=True))
        )
        self.pack = [table.deck.card(code) for code in CODES]
        #: In English, as the keys of an ordered set.
        self._left_out: dict[str, None] = {}
        self._sizes = Template(table)
        for seat in SEATS:
            self._sizes.cards(self.seats[seat], lambda card: "x", hidden="x").text(",")

    def record_omissions(self, batch: Batch) -> None:
        """Remember what these boards have that the format cannot hold, for a warning at the end."""
        for fact, words in _ADDITIONS.items():
            if fact in batch.facts and words not in self.holds:
                self.leave_out(words)

    def hidden_seats(self, batch: Batch) -> frozenset[str]:
        return frozenset(seat for seat, own in self.seats.items() if own in batch.hidden)

    def has_part_deals(self, batch: Batch) -> bool:
        """Return whether any deal has short or empty hands.

        Raise `InputError` unless the hands that each deal has are of one size, 13 at most.
        Short or empty hands are also refused in a game with piles.
        """
        sizes = self._sizes.render(batch)
        if sizes == (b"x" * 13 + b",") * 4 * len(batch):
            return False
        if self.table.piles or not _PART_DEALS.fullmatch(sizes):
            raise InputError(translate(_REFUSAL))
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

    def warn_of_omissions(self) -> None:
        if self._left_out:
            warn(
                translate(
                    "{} leaves out: {}",
                    translate(self.title),
                    ", ".join(map(translate, self._left_out)),
                )
            )

    def finish(self) -> str | bytes:
        self.warn_of_omissions()
        return ""

    def add_hand(self, template: Template, seat: str, before: Sequence[str]) -> None:
        """Add a seat's hand to a template: each suit's text in `before`, and then its ranks."""
        for at in range(len(SUITS)):
            template.text(before[at]).held(
                self.seats[seat], self.pack[13 * at : 13 * at + 13], rank_of
            )


def _column(batch: Batch, name: str, usual: Callable[[int], Any]) -> Sequence[Any]:
    """Return a fact of each deal, or the `usual` value for its number where it has none."""
    if name not in batch.facts:
        return batch.numbers if usual is int else for_boards(usual, batch.numbers)
    values = batch.facts[name].values
    if isinstance(values, range) or None not in values:
        return values
    return [
        usual(number) if value is None else value
        for value, number in zip(values, batch.numbers, strict=True)
    ]


def _spell_column(
    batch: Batch, name: str, usual: Callable[[int], str], words: Mapping[str, Any]
) -> list[Any]:
    """Return a fact of each deal as `words` spells it, and refuse any other value."""
    try:
        return list(map(words.__getitem__, _column(batch, name, usual)))
    except (KeyError, TypeError):
        raise InputError(
            translate("a board's {} must be one of {}", name, ", ".join(words))
        ) from None


def board_names(batch: Batch) -> Sequence[Any]:
    """Return each board's number as it was written, which may be text such as 12A."""
    return _column(batch, "board", int)


def board_numbers(batch: Batch) -> Sequence[int]:
    """Return each board's number, which starts again in each session although the deals' do not."""
    names = board_names(batch) if "session" in batch.facts else ()
    return (
        names if names and all(type(name) is int and name > 0 for name in names) else batch.numbers
    )


def dealers(batch: Batch, spellings: Sequence[Any] = SEATS) -> list[Any]:
    """Return each board's dealer, in the `spellings` of north, east, south and west."""
    return _spell_column(batch, "dealer", dealer_of, dict(zip(SEATS, spellings, strict=True)))


def vulnerabilities(
    batch: Batch, spellings: Sequence[Any] = (*VULNERABILITIES.values(),)
) -> list[Any]:
    """Return each board's vulnerability, in the `spellings` of none, ns, ew and all."""
    words = dict(zip(VULNERABILITIES, spellings, strict=True))
    return _spell_column(batch, "vulnerable", vulnerability_of, words)
