"""A board as the printed diagrams need it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rich.cells import cell_len

from cardkit import Batch

from ..boards import POINTS, STRAINS, dotted_date, holdings
from .pbn_writer import TABLE_ORDER
from .writing import BoardFormat, board_names, dealers, one_line, tricks_of, vulnerabilities

SYMBOLS = "♠♥♦♣"
_CORNER = 36


@dataclass(frozen=True)
class Diagram:
    board: str
    dealer: str
    vulnerable: str
    #: The event, the site and the date.
    title: str
    #: A short description stands in a corner, and a long one is a note under the hands.
    kind: str
    note: str
    #: By seat. A hand that a view hides is absent.
    hands: dict[str, list[str]]
    points: dict[str, int]
    #: For each declarer, the highest level that makes in each strain, or "-".
    makes: dict[str, list[str]]
    par: str


def diagrams(writer: BoardFormat, batch: Batch) -> Iterator[Diagram]:
    hidden = writer.hidden_seats(batch)
    columns = zip(batch, board_names(batch), dealers(batch), vulnerabilities(batch), strict=True)
    for deal, board, dealer, vulnerable in columns:
        facts, tricks = dict(deal.facts), tricks_of(deal.facts)
        if str(facts.get("date")).isdigit():
            facts["date"] = dotted_date(str(facts["date"]))
        hands = {
            it: holdings(deal.hands[own]) for it, own in writer.seats.items() if it not in hidden
        }
        points = {it: sum(POINTS.get(rank, 0) for rank in "".join(hands[it])) for it in hands}
        makes = {
            seat: [str(n - 6) if (n := tricks[seat][it]) > 6 else "-" for it in STRAINS]
            for seat in (TABLE_ORDER if tricks else ())
        }
        score = (
            f"{facts['par_score']:+} "
            if isinstance(facts.get("par_score"), int) and facts["par_score"]
            else ""
        )
        par = re.sub(
            r"(?<=\d)[SHDC]",
            lambda it: SYMBOLS["SHDC".index(it[0])],
            one_line(facts.get("par", "")),
        )
        title = " · ".join(one_line(facts[it]) for it in ("event", "site", "date") if it in facts)
        description = one_line(facts.get("kind", ""))
        kind, note = (description, "") if cell_len(description) <= _CORNER else ("", description)
        yield Diagram(
            one_line(board),
            dealer,
            vulnerable,
            title,
            kind,
            note,
            hands,
            points,
            makes,
            score + par,
        )
