"""The actions that summarise deals."""

import re
from collections import Counter
from collections.abc import Sequence
from math import prod
from typing import Any

from cardkit import translate

from ..auction import strain_of
from . import layouts
from .piece import Action, Piece, Values
from .reader import Reader

_MAX_CELLS = 100_000


class _Means(Action):
    prints, needs_deals, averages = False, False, True

    def __init__(self, reader: Reader) -> None:
        super().__init__(reader)
        self._sums, self._count = Counter[int](), 0
        self._means: Sequence[float | None] = [None, None]

    def take(self, piece: Piece, values: Values) -> None:
        self._sums.update(dict(enumerate(map(sum, values))))
        self._count += len(piece.batch)
        self._means = [self._sums[index] / self._count for index in range(len(values))]

    def take_results(self, results: Sequence[Any]) -> None:
        self._means = [result.mean for result in results]


class Average(_Means):
    def __init__(self, reader: Reader) -> None:
        super().__init__(reader)
        self._label = reader.string()
        self.formulas.append(reader.parser.expression())

    def ending(self) -> str:
        return layouts.average(self._label, self._means[0])


class Contract(_Means):
    """`evalcontract`: the average score of a contract that South, or else West, declares."""

    def __init__(self, reader: Reader) -> None:
        super().__init__(reader)
        parser = reader.parser
        if not parser.accept("("):
            raise parser.expected(
                translate("a side, a contract and nv or vul: evalcontract(NS, x4S, vul)")
            )
        self._side = reader.one_of(("ns", "ew")).upper()
        parser.expect(",")
        if not (match := re.fullmatch("(?i)[xz]?([1-7](?:[SHDC]|NT?))(x{0,2})", parser.peek())):
            raise parser.expected(translate("a contract such as x3N or x4Sx"))
        self._contract = match[1][:2].upper() + match[2].lower()
        parser.take()
        parser.expect(",")
        self._vulnerable = reader.one_of(("nv", "vul"))
        parser.expect(")")
        tricks = f"tricks({'S' if self._side == 'NS' else 'W'}, {strain_of(self._contract)})"
        score = f"score({self._vulnerable}, x{self._contract}, {tricks})"
        self.formulas += [score, f"{score} > 0"]

    def ending(self) -> str:
        return layouts.contract(self._contract, self._vulnerable == "vul", self._side, *self._means)


class Frequency(Action):
    prints = False

    def __init__(self, reader: Reader) -> None:
        super().__init__(reader)
        self._label, parser = reader.string(), reader.parser
        #: The rows of the table, and its columns if it has any.
        self._ranges: list[range] = []
        self._counts = Counter[tuple[int, ...]]()
        parser.expect("(")
        while len(self._ranges) < 2 and (not self._ranges or parser.accept(",")):
            self.formulas.append(parser.expression())
            parser.expect(",")
            start, low = parser.position, reader.number(signed=True)
            parser.expect(",")
            self._ranges.append(range(low, reader.number(signed=True) + 1))
            if not 0 < prod(map(len, self._ranges)) <= _MAX_CELLS:
                raise parser.error(
                    translate("a table has from 1 to {:,} cells, low to high", _MAX_CELLS), start
                )
        parser.expect(")")
        self.needs_deals = len(self._ranges) > 1

    def take(self, piece: Piece, values: Values) -> None:
        for cell, count in Counter(zip(*values, strict=True)).items():
            self._counts[tuple(map(layouts.bin_of, cell, self._ranges))] += count

    def take_results(self, results: Sequence[Any]) -> None:
        for value, count in results[0].counts.items():
            self._counts[layouts.bin_of(value, self._ranges[0]),] += count

    def ending(self) -> str:
        return layouts.frequency(self._label, self._ranges, self._counts)
