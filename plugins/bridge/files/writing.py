"""What the formats for boards share."""

import re
from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from typing import Any

from cardkit import Batch, Card, Deal, Format, InputError, Output, Table, Template

from ..annotated import Item
from ..auction import UNFINISHED, contract_of, read_auction
from ..boards import (
    CODES,
    SEATS,
    STRAINS,
    SUITS,
    VULNERABILITIES,
    dealer_of,
    for_boards,
    holdings,
    vulnerability_of,
    warn,
)
from ..cardplay import read_play

_REFUSAL = "this format needs four hands of 13 cards from one pack"
#: What people write on a board, which a format that cannot hold it must own up to.
_WRITTEN = {"auction": "auctions", "play": "play", "note": "comments", "tags": "other tags"}
_WRITTEN |= {f"{seat}_player": "players' names" for seat in SEATS}
#: The sizes of some deals' hands. In each deal, all are equal or empty.
_PART_DEALS = re.compile(rb"(?:(?=,*(x{1,13}),)(?:\1?,){4})*+")
_OWN_TAGS = ("board", "dealer", "vulnerable", "deal")
rank_of: Callable[[Card], str] = attrgetter("rank")


def one_line(value: object) -> str:
    """Text with nothing in it that a terminal or a parser would take for a command."""
    return "".join(sign if sign.isprintable() else " " for sign in str(value))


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

    def hands_of(self, deal: Deal, hidden: frozenset[str]) -> dict[str, list[str]]:
        """The ranks in each suit, for each seat that has cards and is not hidden."""
        hands = {it: deal.hands[own] for it, own in self.seats.items() if it not in hidden}
        return {seat: holdings(cards) for seat, cards in hands.items() if cards}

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


def auction_of(facts: Mapping[str, Any]) -> list[Item]:
    return _items(facts, "auction", read_auction)


def contract_facts(calls: Sequence[Item], dealer: str) -> dict[str, str]:
    """Return the `contract` and `declarer` that an auction leads to, if it is over."""
    if contract := contract_of(calls, dealer):
        return {"contract": contract.bid, "declarer": contract.declarer[0].upper()}
    words = [call.word for call in calls if call.word not in UNFINISHED]
    return {"contract": "Pass"} if words == ["Pass"] * 4 else {}


def final_contract(facts: Mapping[str, Any], dealer: str) -> dict[str, str]:
    """Return a board's `contract` and `declarer`. Its auction gives any that it does not state."""
    stated = {name: str(facts[name]) for name in ("contract", "declarer") if name in facts}
    return contract_facts(auction_of(facts), dealer) | stated


def play_of(facts: Mapping[str, Any]) -> list[Item]:
    if "play" in facts and facts.get("leader") not in SEATS:
        raise InputError("a board with a play needs a leader: north, east, south or west")
    return _items(facts, "play", read_play)


def _items(facts: Mapping[str, Any], name: str, read: Callable[[str], list[Item]]) -> list[Item]:
    try:
        return read(str(facts[name])) if name in facts else []
    except InputError as error:
        board = f" of board {one_line(facts['board'])}" if "board" in facts else ""
        raise InputError(f"cannot read the {name}{board}: {error.message}") from None


def tags_of(facts: Mapping[str, Any]) -> list[tuple[str, str, list[str]]]:
    """The name, value and lines of each PBN tag that has no fact of its own."""
    try:
        tags = [
            (it["name"], str(it["value"]), list(map(str, it.get("lines", ()))))
            for it in facts.get("tags", ())
        ]
        if all(re.fullmatch(r"\w+", it[0]) and it[0].lower() not in _OWN_TAGS for it in tags):
            return tags
    except (LookupError, TypeError, AttributeError):
        pass
    raise InputError("a board's tags must be a list of objects, each with a name and a value")
