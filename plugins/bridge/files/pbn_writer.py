"""PBN 2.1, in export form."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from operator import add

from cardkit import Batch, InputError, Template, translate

from ..auction import STRAIN_LETTERS
from ..board import Board
from ..vocabulary import SEATS, VULNERABILITIES, dotted_date, seat_after
from .pbn_sections import comment_lines, other_tags, section_lines, tag_line
from .pbn_spelling import ESCAPES_NOTICE, HEADER
from .writing import BoardFormat, board_names, dealers, vulnerabilities

#: The tags that every board has, in order, with the facts that hold their values.
TAGS = {
    "Event": "event",
    "Site": "site",
    "Date": "date",
    "Board": "board",
    "West": "west_player",
    "North": "north_player",
    "East": "east_player",
    "South": "south_player",
    "Dealer": "dealer",
    "Vulnerable": "vulnerable",
    "Deal": "",
    "Scoring": "scoring",
    "Declarer": "declarer",
    "Contract": "contract",
    "Result": "result",
}
TABLE_ORDER = ("north", "south", "east", "west")
#: The facts that are written after those tags: each as one more tag, and in longer forms.
_SHORT_EXTRAS = ("kind", "session", "par", "par_score")
_LONG_EXTRAS = ("tricks", "auction", "play", "note", "tags")
_LONGEST_LINE = 255


@lru_cache(maxsize=256)
def _tag(name: str, value: str) -> str:
    """Return a tag's line, or raise `InputError` if PBN cannot hold its value."""
    if name == "Date":
        value = dotted_date(value)
    if value.strip() == "#" or value.strip().startswith("##"):
        raise InputError(
            translate("the {} tag cannot be # or start with ##, which PBN reads as ditto", name)
        )
    if len(line := tag_line(name, value)) > _LONGEST_LINE:
        raise InputError(
            translate(
                "the {} tag is too long for PBN's lines of {} characters", name, _LONGEST_LINE
            )
        )
    return line


def _tag_or_unknown(name: str, value: object) -> str:
    return _tag(name, "?" if value is None else str(value))


class Pbn(BoardFormat):
    holds = ("auctions", "play", "comments", "other tags", "players' names")
    _last: tuple[object, Template] | None = None
    _has_notice = False

    def start(self) -> str:
        return "".join(f"{line}\r\n" for line in HEADER)

    def write(self, batch: Batch) -> bytes:
        self.record_omissions(batch)
        hidden, facts = self.hidden_seats(batch), batch.facts
        lines: dict[str, str | None] = {}
        has_extras = any(name in facts for name in (*_SHORT_EXTRAS, *_LONG_EXTRAS))
        boards = list(_boards_without_cards(batch)) if has_extras else []
        columns, contracts = [], _contract_columns(boards) if "auction" in facts else {}
        for tag, fact in TAGS.items():
            values = contracts.get(fact) or (facts[fact].values if fact in facts else [None])
            if tag == "Deal" and self.has_part_deals(batch):
                lines[tag] = None
                columns.append(list(map(_deal_tag, self.boards(batch))))
            if tag in ("Dealer", "Vulnerable", "Deal"):
                continue
            if tag == "Board" and (values := board_names(batch)) is batch.numbers:
                continue
            is_constant = values.count(values[0]) == len(values)
            lines[tag] = _tag_or_unknown(tag, values[0]) if is_constant else None
            if not is_constant:
                columns.append([_tag_or_unknown(tag, value) for value in values])
        if has_extras:
            columns.append(list(map(_extras, boards)))
        if self._last is None or self._last[0] != (hidden, lines, has_extras):
            self._last = (hidden, lines, has_extras), self._template(hidden, lines, has_extras)
        variants = map(add, dealers(batch, range(0, 16, 4)), vulnerabilities(batch, range(4)))
        return self._notice(batch) + self._last[1].render(batch, columns, bytes(variants))

    def _notice(self, batch: Batch) -> bytes:
        """Return the line about escapes, if these are the first boards to have comments."""
        if self._has_notice or "note" not in batch.facts:
            return b""
        self._has_notice = True
        return f"{ESCAPES_NOTICE}\r\n".encode()

    def _template(
        self, hidden: frozenset[str], lines: Mapping[str, str | None], has_extras: bool
    ) -> Template:
        """Build a template with a variant for each dealer and vulnerability.

        A tag whose entry in `lines` is None comes from a column.
        """
        template = Template(self.table)
        for at, (dealer, sides) in enumerate(product(SEATS, VULNERABILITIES.values())):
            if at:
                template.variant()
            own = {"Dealer": dealer[0].upper(), "Vulnerable": sides}
            for tag in TAGS:
                if tag == "Deal" and tag not in lines:
                    self._add_deal(template, dealer, hidden)
                elif tag in own:
                    template.text(_tag(tag, own[tag]))
                elif tag not in lines:
                    template.text('[Board "').number().text('"]\r\n')
                elif line := lines[tag]:
                    template.text(line)
                else:
                    template.column()
            (template.column() if has_extras else template).text("\r\n")
        return template

    def _add_deal(self, template: Template, dealer: str, hidden: frozenset[str]) -> None:
        for seat in (SEATS * 2)[SEATS.index(dealer) :][:4]:
            lead = f'[Deal "{dealer[0].upper()}:' if seat == dealer else " "
            if seat in hidden:
                template.text(lead + "-")
            else:
                self.add_hand(template, seat, (lead, ".", ".", "."))
        template.text('"]\r\n')


def _deal_tag(board: Board) -> str:
    hands, dealer = board.holdings, board.dealer
    written = (".".join(hands.get(seat_after(dealer, at), "-")) for at in range(4))
    return tag_line("Deal", f"{dealer[0].upper()}:{' '.join(written)}")


def _contract_columns(boards: Sequence[Board]) -> dict[str, Sequence[str | None]]:
    """Return each board's contract and declarer."""
    rows = [board.final_contract for board in boards]
    return {
        "contract": [row.get("contract") for row in rows],
        "declarer": [
            row.get("declarer", "" if row.get("contract") == "Pass" else None) for row in rows
        ],
    }


def _boards_without_cards(batch: Batch) -> Iterator[Board]:
    """Yield each board straight from the facts, which is quicker than making its deal."""
    dealers(batch)  # refuses a dealer that is no seat
    columns = [fact.values for fact in batch.facts.values()]
    for number, *row in zip(batch.numbers, *columns, strict=True):
        pairs = zip(batch.facts, row, strict=True)
        yield Board.from_facts(
            number, {}, {name: value for name, value in pairs if value is not None}
        )


def _extras(board: Board) -> str:
    """Return what follows a board's usual tags.

    The standard has other tags in alphabetical order, then the auction and play, and then tables.
    """
    facts = board.facts
    plain = {"Description": facts.get("kind"), "ParContract": facts.get("par")}
    plain["OptimumScore"] = f"NS {facts['par_score']}" if "par_score" in facts else None
    plain["Session"] = facts.get("session")
    tags = [
        (name, _tag(name, str(value)), False) for name, value in plain.items() if value is not None
    ]
    if facts.keys().isdisjoint(_LONG_EXTRAS):  # a shortcut for large sets
        return "".join(line for _, line, _ in sorted(tags))
    tags += other_tags(board)
    text = "".join(
        [
            *(line for _, line, is_section in sorted(tags) if not is_section),
            *comment_lines(board.note),
            *section_lines(board),
            *(lines for _, lines, is_section in tags if is_section),
        ]
    )
    if tricks := board.tricks:
        text += '[OptimumResultTable "Declarer;Denomination\\2R;Result\\2R"]\r\n' + "".join(
            f"{seat[0].upper()} {letter:>2} {tricks[seat][strain]:2d}\r\n"
            for seat in TABLE_ORDER
            for strain, letter in STRAIN_LETTERS.items()
        )
    return text
