"""The actions that print deals."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import product

from cardkit import Output, Table, Template

from ..files.writing import BoardFormat
from ..solver import declarers_tricks
from ..vocabulary import (
    NICKNAMES,
    SEATS,
    STRAINS,
    VULNERABILITIES,
    dealer_of,
    one_line,
    vulnerability_of,
)
from . import layouts
from .piece import Action, Piece, Values
from .reader import Reader, unsupported_message

#: The seats that each word of a report stands for.
_SEATS: dict[str, Sequence[str]] = {seat: (seat,) for seat in SEATS}
_SEATS |= {"ns": NICKNAMES["NS"], "ew": NICKNAMES["EW"], "deal": SEATS}
#: One item of a line: its text for each deal.
Column = Callable[[Piece, Values], Iterable[str]]


class All(Action):
    def take(self, piece: Piece, values: Values) -> Sequence[str]:
        return [
            f"{number:4}.\n" + layouts.side_by_side([hand.split(".") for hand in hands])
            for number, hands in zip(piece.numbers, piece.hands, strict=True)
        ]


class Side(Action):
    def __init__(self, reader: Reader, side: str = "") -> None:
        super().__init__(reader)
        if not side:
            reader.parser.expect("(")
            side = reader.one_of(("ns", "ew"))
            reader.parser.expect(")")
        self._seats = (0, 2) if side == "ns" else (3, 1)

    def take(self, piece: Piece, values: Values) -> Sequence[str]:
        return [
            layouts.side_by_side([hands[seat].split(".") for seat in self._seats])
            for hands in piece.hands
        ]


class Pbn(Action):
    def take(self, piece: Piece, values: Values) -> Sequence[str]:
        title, dealer, sides = piece.heading.title, piece.heading.dealer, piece.heading.vulnerable
        return [
            layouts.pbn(
                title,
                board,
                dealer or dealer_of(board),
                VULNERABILITIES[sides or vulnerability_of(board)],
                hands,
            )
            for board, hands in zip(piece.numbers, piece.hands, strict=True)
        ]


class Compact(Action):
    """`printcompact` and `printoneline`. Scripts print millions of these, so C writes them."""

    def __init__(self, reader: Reader, after_each_hand: str) -> None:
        super().__init__(reader)
        self._separator = after_each_hand
        if reader.parser.accept("("):
            self.formulas.append(reader.parser.expression())
            reader.parser.expect(")")

    def take(self, piece: Piece, values: Values) -> Sequence[str]:
        template = _compact_template(piece.batch.table, self._separator, bool(values))
        text = template.render(piece.batch, [list(map(str, column)) for column in values])
        return text.decode().split("\0")[:-1]


@lru_cache(maxsize=4)
def _compact_template(table: Table, separator: str, has_value: bool) -> Template:
    writer, template = BoardFormat(table, Output()), Template(table)
    for seat in SEATS:
        writer.add_hand(template, seat, (f"{seat[0]} ", ".", ".", "."))
        template.text(separator)
    if has_value:
        template.column()
    if has_value or separator != "\n":
        template.text("\n")
    return template.text("\0")


class Pages(Action):
    def __init__(self, reader: Reader) -> None:
        super().__init__(reader)
        self._hands = {reader.one_of(SEATS): list[str]() for _ in reader.arguments()}

    def take(self, piece: Piece, values: Values) -> None:
        for seat, hands in self._hands.items():
            hands += [deal[SEATS.index(seat)] for deal in piece.hands]

    def ending(self) -> str:
        return "".join(layouts.pages(self._hands))


class Strings(Action):
    """`printes`: expressions and strings, one after another."""

    def __init__(self, reader: Reader) -> None:
        super().__init__(reader)
        self._columns = [self._parse_column(reader) for _ in reader.arguments()]

    def _parse_column(self, reader: Reader) -> Column:
        if (text := "\n" if reader.parser.accept("\\n") else reader.string()) is not None:
            return lambda piece, values: [text] * len(piece.batch)
        return self._parse_expression(reader)

    def _parse_expression(self, reader: Reader) -> Column:
        index, start = len(self.formulas), reader.parser.position
        self.formulas.append(formula := reader.parser.expression())
        if "".join(str(formula).split()) == "rnd(0)" and "rnd" not in reader.defined:
            raise reader.parser.error(unsupported_message("rnd(0)"), start)
        return lambda piece, values: map(str, values[index])

    def _format_line(self, items: Sequence[str]) -> str:
        return "".join(items)

    def take(self, piece: Piece, values: Values) -> Sequence[str]:
        columns = (column(piece, values) for column in self._columns)
        return [self._format_line(items) for items in zip(*columns, strict=True)]


class Report(Strings):
    """`printrpt` and `csvrpt`: a line for each deal, which may also have hands and tricks."""

    def _parse_column(self, reader: Reader) -> Column:
        parser, word = reader.parser, reader.parser.peek()
        if (text := reader.string()) is not None:
            return lambda piece, values: [f"'{one_line(text)}'"] * len(piece.batch)
        if word.lower() == "trix" and word not in reader.defined:
            parser.take()
            parser.expect("(")
            plays = list(product(_SEATS[reader.one_of(list(_SEATS))], STRAINS[::-1]))
            parser.expect(")")
            return lambda piece, values: (
                ",".join(map(str, tricks)) for tricks in declarers_tricks(list(piece.batch), plays)
            )
        if word.lower() in _SEATS and word not in reader.defined:
            seats = _SEATS[parser.take().lower()]
            return lambda piece, values: (
                "".join(f"{seat[0]} {hands[SEATS.index(seat)]} " for seat in seats)
                for hands in piece.hands
            )
        return self._parse_expression(reader)

    def _format_line(self, items: Sequence[str]) -> str:
        return f" {','.join(items)}\n"
