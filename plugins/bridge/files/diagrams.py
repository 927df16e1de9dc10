"""A board as the printed diagrams need it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from rich.cells import cell_len

from cardkit import Batch, Output, Table

from ..auction import UNFINISHED
from ..boards import STRAINS, SYMBOLS, dotted_date, points_of, steps_between
from .pbn_writer import TABLE_ORDER
from .writing import (
    BoardFormat,
    auction_of,
    board_names,
    dealers,
    one_line,
    play_of,
    tricks_of,
    vulnerabilities,
)

#: The columns of an auction.
BIDDERS = ("west", "north", "east", "south")
_CORNER = 36


class Look(NamedTuple):
    """The options of `duplicate` that say how boards are printed."""

    #: None leaves it to the format.
    ten: str | None = None
    points: bool = True
    stats: bool = False


class Call(NamedTuple):
    text: str
    #: The numbers of its notes.
    notes: str = ""


@dataclass(frozen=True)
class Diagram:
    number: int
    board: str
    dealer: str
    vulnerable: str
    #: The event, the site, the date and the session.
    title: str
    kind: str
    #: By seat, the ranks in each suit. A hand that is hidden or has no cards is absent.
    hands: dict[str, list[str]]
    hidden: frozenset[str]
    points: dict[str, int]
    #: For each declarer and strain, the highest level that makes or "-"; in an ending, the tricks.
    makes: dict[str, list[str]]
    par: str
    #: In rows of four from West, with the notes that the calls refer to.
    auction: list[list[Call]]
    explanations: list[str]
    lead: str
    paragraphs: list[str]

    @property
    def has_long_kind(self) -> bool:
        """A short description stands in a corner, and a long one under the hands."""
        return cell_len(self.kind) > _CORNER

    @property
    def is_ending(self) -> bool:
        return any(len("".join(suits)) < 13 for suits in self.hands.values())


def _with_symbols(bids: str) -> str:
    return re.sub(r"(?<=\d)[SHDC]", lambda it: SYMBOLS[it[0]], bids)


class Printed(BoardFormat):
    """A format for people to read."""

    usual_ten = "T"

    def __init__(self, table: Table, output: Output, look: Look | None = None) -> None:
        super().__init__(table, output)
        self.look = look or Look()
        self.ten = self.look.ten or self.usual_ten

    def diagrams(self, batch: Batch) -> Iterator[Diagram]:
        self.note_what_it_cannot_hold(batch)
        self.has_part_deals(batch)  # either kind is drawn, and this refuses any other hands
        hidden = self.hidden_seats(batch)
        columns = (board_names(batch), dealers(batch), vulnerabilities(batch))
        for deal, board, dealer, vulnerable in zip(batch, *columns, strict=True):
            facts, hands = deal.facts, self.hands_of(deal, hidden)
            points = {seat: points_of(suits) for seat, suits in hands.items()}
            is_ending = any(len("".join(suits)) < 13 for suits in hands.values())
            lead = next((it.word for it in play_of(facts)[:1] if it.word[1:]), "")
            auction, explanations = self._auction(facts, dealer)
            paragraphs = re.split(r"\n\s*\n", str(facts.get("note", "")))
            yield Diagram(
                number=deal.number,
                board=one_line(board),
                dealer=dealer,
                vulnerable=vulnerable,
                title=self._heading(facts),
                kind=one_line(facts.get("kind", "")),
                hands=hands,
                hidden=hidden,
                points=points if self.look.points and not is_ending else {},
                makes=_makes(facts, is_ending),
                par=_par(facts),
                auction=auction,
                explanations=explanations,
                lead=lead and SYMBOLS[lead[0]] + lead[1].replace("T", self.ten),
                paragraphs=[one_line(it) for it in paragraphs if it],
            )

    def _heading(self, facts: Mapping[str, Any]) -> str:
        parts = {it: str(facts[it]) for it in ("event", "site", "date", "session") if it in facts}
        if parts.get("date", "").isdigit():
            parts["date"] = dotted_date(parts["date"])
        if "session" in parts:
            parts["session"] = f"{self.table.say('Session')} {parts['session']}"
        return one_line(" · ".join(parts.values()))

    def _auction(self, facts: Mapping[str, Any], dealer: str) -> tuple[list[list[Call]], list[str]]:
        items = [it for it in auction_of(facts) if it.word not in UNFINISHED]
        notes = list(dict.fromkeys(note for it in items for note in it.notes))
        calls = [Call("")] * steps_between(BIDDERS[0], dealer) * bool(items)
        for it in items:
            word = self.table.say("Pass") if it.word == "Pass" else _with_symbols(it.word)
            marks = "".join(mark for mark in it.marks if mark[0] in "!?")
            calls.append(Call(word + marks, ",".join(str(notes.index(n) + 1) for n in it.notes)))
        return [calls[at : at + 4] for at in range(0, len(calls), 4)], list(map(one_line, notes))


def _makes(facts: Mapping[str, Any], is_ending: bool) -> dict[str, list[str]]:
    tricks = tricks_of(facts)
    rows = {seat: [tricks[seat][it] for it in STRAINS] for seat in TABLE_ORDER if tricks}
    return {
        seat: [str(n) if is_ending else str(n - 6) if n > 6 else "-" for n in row]
        for seat, row in rows.items()
    }


def _par(facts: Mapping[str, Any]) -> str:
    score = facts.get("par_score")
    contracts = _with_symbols(one_line(facts.get("par", "")))
    return f"{score:+} {contracts}" if isinstance(score, int) and score else contracts
