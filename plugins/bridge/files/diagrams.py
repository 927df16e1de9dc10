"""A board as the printed diagrams need it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from rich.cells import cell_len

from cardkit import Batch, Output, Table

from ..annotated import Item
from ..auction import UNFINISHED, format_bids, format_call, strain_of
from ..board import Board
from ..cardplay import in_playing_order
from ..hands import rank_names
from ..vocabulary import (
    SEAT_WORDS,
    STRAINS,
    SYMBOLS,
    VULNERABILITIES,
    dotted_date,
    one_line,
    points_of,
    seat_after,
    steps_between,
)
from .emphasis import Paragraph, paragraphs_of
from .pbn_writer import TABLE_ORDER
from .writing import (
    BoardFormat,
    vulnerabilities,
)

#: The columns of an auction.
BIDDERS = ("west", "north", "east", "south")
_CORNER_WIDTH = 36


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
    """One board, with everything on it ready to print."""

    number: int
    #: The number as it was written, such as 12A.
    name: str
    dealer: str
    vulnerable: str
    #: The event, the site, the date and the session.
    title: str
    kind: str
    #: By seat, the ranks in each suit. A hand that is hidden or has no cards is absent.
    hands: dict[str, list[str]]
    #: The same ranks as they are printed, in the table's language.
    ranks: dict[str, list[list[str]]]
    hidden: frozenset[str]
    points: dict[str, int]
    #: For each declarer and strain, the highest level that makes or "-". An ending has instead,
    #: for each seat on lead, the tricks that its side takes.
    makes: dict[str, list[str]]
    makes_label: str
    par: str
    #: In rows of four from West, with the notes that the calls refer to.
    auction: list[list[Call]]
    explanations: list[Paragraph]
    #: A line that gives the contract and the declarer.
    contract: str
    lead: str
    #: The cards of each trick in the order of play, if more than the lead is known.
    tricks: list[str]
    paragraphs: list[Paragraph]
    #: What a quiz asks about the board. It is empty on any other sheet.
    question: str = ""

    @property
    def has_long_kind(self) -> bool:
        """Whether the description is too long for a corner, and so stands under the hands."""
        return cell_len(self.kind) > _CORNER_WIDTH

    @property
    def is_ending(self) -> bool:
        return any(len("".join(suits)) < 13 for suits in self.hands.values())


class PrintedFormat(BoardFormat):
    """A format for people to read."""

    usual_ten = "T"

    def __init__(self, table: Table, output: Output, look: Look | None = None) -> None:
        super().__init__(table, output)
        self.look = look or Look()
        self.ten = self.look.ten or self.usual_ten

    def diagrams(self, batch: Batch) -> Iterator[Diagram]:
        self.record_omissions(batch)
        self.has_part_deals(batch)  # either kind is drawn, and this refuses any other hands
        vulnerabilities(batch)  # refuses one that is unknown
        hidden = self.hidden_seats(batch)
        return (self.diagram(board, hidden) for board in self.boards(batch))

    def diagram(self, board: Board, hidden: frozenset[str]) -> Diagram:
        facts, hands = board.facts, board.holdings
        points = {seat: points_of(suits) for seat, suits in hands.items()}
        size = min((len("".join(suits)) for suits in hands.values()), default=13)
        label = "Tricks when on lead" if size < 13 else "Makeable contracts"
        cards = list(map(self._format_card, in_playing_order(board.play, board.strain)))
        auction, explanations = self._auction(board)
        return Diagram(
            **heading_of(board),
            title=self._format_title(facts),
            kind=one_line(facts.get("kind", "")),
            hands=hands,
            ranks={seat: self._ranks(suits) for seat, suits in hands.items()},
            hidden=hidden,
            points=points if self.look.points and size == 13 else {},
            makes=_makeable(board.tricks, size),
            makes_label=self.table.say(label),
            par=self._format_par(facts),
            auction=auction,
            explanations=explanations,
            contract=self._format_contract(board),
            lead=cards[0] if cards else "",
            tricks=[" ".join(cards[at : at + 4]) for at in range(0, len(cards), 4) if cards[1:]],
            paragraphs=paragraphs_of(board.note),
        )

    def initial(self, seat: str) -> str:
        """Return the first letter of a seat's name in the table's language."""
        return self.table.say(seat)[:1]

    @cached_property
    def _rank_names(self) -> dict[str, str]:
        """The rank of each card as it is printed, by the card's code."""
        names = rank_names(self.table).items()
        return {code: self.ten if name == "T" else name for code, name in names}

    def _ranks(self, suits: list[str]) -> list[list[str]]:
        pairs = zip(SYMBOLS, suits, strict=True)
        return [[self._rank_names[rank + suit] for rank in ranks] for suit, ranks in pairs]

    def _format_card(self, card: Item) -> str:
        return SYMBOLS[card.word[0]] + self._rank_names[card.word[::-1]]

    def _format_contract(self, board: Board) -> str:
        final, say = board.final_contract, self.table.say
        bid = one_line(final.get("contract", "")).upper()
        if not strain_of(bid):
            return f"{say('Contract')} {say('Pass')}" if bid == "PASS" else ""
        seat = SEAT_WORDS.get(final.get("declarer", "").lstrip("^").lower())
        declarer = f", {say('Declarer')} {say(seat)}" if seat else ""
        return f"{say('Contract')} {format_bids(bid, say)}{declarer}"

    def _format_par(self, facts: Mapping[str, Any]) -> str:
        def localise(found: re.Match[str]) -> str:
            seat = SEAT_WORDS.get(found[0].lower())
            return self.initial(seat) if seat else self.table.say(found[0])

        written, score = one_line(facts.get("par", "")), facts.get("par_score")
        contracts = re.sub(r"\b(?:NS|EW|[NESW]|Pass)\b", localise, written)
        contracts = format_bids(contracts, self.table.say)
        return f"{score:+} {contracts}" if isinstance(score, int) and score else contracts

    def _format_title(self, facts: Mapping[str, Any]) -> str:
        parts = {
            name: str(facts[name]) for name in ("event", "site", "date", "session") if name in facts
        }
        if parts.get("date", "").isdigit():
            parts["date"] = dotted_date(parts["date"])
        if "session" in parts:
            parts["session"] = f"{self.table.say('Session')} {parts['session']}"
        return one_line(" · ".join(parts.values()))

    def _auction(self, board: Board) -> tuple[list[list[Call]], list[Paragraph]]:
        """Return the calls in rows of four from West, and the notes that they refer to."""
        items = [item for item in board.auction if item.word not in UNFINISHED]
        notes = list(dict.fromkeys(note for item in items for note in item.notes))
        calls = [Call("")] * steps_between(BIDDERS[0], board.dealer) if items else []
        for item in items:
            word = format_call(item.word, self.table.say)
            marks = "".join(mark for mark in item.marks if mark[0] in "!?")
            numbers = ",".join(str(notes.index(note) + 1) for note in item.notes)
            calls.append(Call(word + marks, numbers))
        explanations = [Paragraph(chain.from_iterable(paragraphs_of(note))) for note in notes]
        return [calls[at : at + 4] for at in range(0, len(calls), 4)], explanations


def _makeable(tricks: Mapping[str, Mapping[str, int]], size: int) -> dict[str, list[str]]:
    """Return the rows of the double-dummy grid, for hands of `size` cards."""
    if not tricks:
        return {}
    if size < 13:  # the leader's side takes what the declarer on the leader's right does not
        return {
            leader: [str(size - tricks[seat_after(leader, -1)][strain]) for strain in STRAINS]
            for leader in TABLE_ORDER
        }
    rows = {seat: [tricks[seat][strain] for strain in STRAINS] for seat in TABLE_ORDER}
    return {seat: [str(n - 6) if n > 6 else "-" for n in row] for seat, row in rows.items()}


def heading_of(board: Board) -> dict[str, Any]:
    """Return those fields of a board's diagram that change with its number."""
    return {
        "number": board.number,
        "name": one_line(board.facts.get("board", board.number)),
        "dealer": board.dealer,
        "vulnerable": VULNERABILITIES[board.heading.vulnerable],
    }
