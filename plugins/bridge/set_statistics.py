"""The points and shapes in a set of boards, beside what a fair set expects."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from math import comb, prod
from typing import Any

from rich.cells import cell_len

from cardkit import Deal, InputError, translate

from .vocabulary import POINTS, SEATS, holdings, points_of, warn

#: The lengths of a hand's suits, longest first.
Shape = tuple[int, ...]
_HANDS = comb(52, 13)
_BALANCED = ((4, 3, 3, 3), (4, 4, 3, 2), (5, 3, 3, 2))
_BANDS = {"0-5": range(6), "6-9": range(6, 10), "10-12": range(10, 13), "13-15": range(13, 16)}
_BANDS |= {"16-19": range(16, 20), "20+": range(20, 38)}
_SUITS = {"voids": [0], "singletons": [1], "six_card_suits": [6], "long_suits": range(7, 14)}
_LABELS = {"long_suits": "Suits of 7 or more", "six_card_suits": "Six-card suits"}
_SHAPES_SHOWN = 10
#: A file of results lists a board once for each table, and no session is longer than this.
_REMEMBERED = 1024


@cache
def _fair_chances() -> tuple[dict[int, float], dict[Shape, float]]:
    """Return the chance of each number of points, and that of each shape, commonest first."""
    points, shapes = Counter[int](), Counter[Shape]()
    for held in product(range(5), repeat=4):
        if (small := 13 - sum(held)) >= 0:
            value = sum(count * worth for count, worth in zip(held, POINTS.values(), strict=True))
            points[value] += prod(comb(4, count) for count in held) * comb(36, small)
    for lengths in (suits for suits in product(range(14), repeat=4) if sum(suits) == 13):
        shapes[tuple(sorted(lengths, reverse=True))] += prod(comb(13, length) for length in lengths)
    chances = {shape: ways / _HANDS for shape, ways in shapes.most_common()}
    return {value: ways / _HANDS for value, ways in sorted(points.items())}, chances


def _format_shape(shape: Shape) -> str:
    return ("-" if shape[0] > 9 else "").join(map(str, shape))


def _summarise(
    boards: int, points: Mapping[int, float], shapes: Mapping[Shape, float]
) -> dict[str, Any]:
    """Return one column of the statistics, from how often each total and each shape occurs."""
    return {
        "hcp": round(sum(value * count for value, count in points.items()) / boards, 10),
        "points": {
            name: sum(points.get(value, 0) for value in band) for name, band in _BANDS.items()
        },
        "balanced": sum(shapes.get(shape, 0) for shape in _BALANCED),
        **{
            name: sum(
                count for shape, count in shapes.items() for length in shape if length in lengths
            )
            for name, lengths in _SUITS.items()
        },
        "shapes": {
            _format_shape(shape): shapes[shape] for shape in _fair_chances()[1] if shape in shapes
        },
    }


class SetStatistics:
    """The points and shapes that each seat holds in a set of boards. It prints as a table."""

    def __init__(self) -> None:
        #: How many boards were counted. Only those with four hands of 13 cards count.
        self.boards, self._recent = 0, dict[int, object]()
        self._points = {seat: Counter[int]() for seat in SEATS}
        self._shapes = {seat: Counter[Shape]() for seat in SEATS}

    def _count(self, number: int, hands: Mapping[str, Sequence[str]]) -> bool:
        """Count a board from each seat's ranks in each suit, and return whether it is whole."""
        if [len("".join(hands.get(seat, ()))) for seat in SEATS] != [13] * 4:
            return False
        if self._recent.get(number % _REMEMBERED) != hands:
            self._recent[number % _REMEMBERED], self.boards = hands, self.boards + 1
            for seat, suits in hands.items():
                self._points[seat][points_of(suits)] += 1
                self._shapes[seat][tuple(sorted(map(len, suits), reverse=True))] += 1
        return True

    def to_dict(self) -> dict[str, Any]:
        """Return the statistics as the dictionary that `--format json` writes."""
        points, shapes = _fair_chances()
        expected = _summarise(
            self.boards,
            {value: self.boards * chance for value, chance in points.items()},
            {shape: self.boards * chance for shape, chance in shapes.items()},
        )
        seats = {
            seat: _summarise(self.boards, self._points[seat], self._shapes[seat]) for seat in SEATS
        }
        return {"boards": self.boards, "seats": seats, "expected": expected}

    def __str__(self) -> str:
        return "\n".join(lines_of(self, str.capitalize))


def count_in_words(statistics: SetStatistics, say: Callable[[str], str]) -> str:
    """Return how many boards were counted, as in "32 boards"."""
    return f"{statistics.boards:,} {say('Board' if statistics.boards == 1 else 'Boards').lower()}"


def lines_of(statistics: SetStatistics, say: Callable[[str], str]) -> Iterator[str]:
    """Yield the lines of the table, with its words translated by `say`."""
    yield from (count_in_words(statistics, say), "")
    heading = ("", *map(say, (*SEATS, "Expected")))
    for label, *cells in (heading, *((say(row[0]), *row[1:]) for row in rows_of(statistics))):
        figures = "".join(" " * max(10 - cell_len(cell), 1) + cell for cell in cells)
        yield label + " " * (20 - cell_len(label)) + figures


def count_board(statistics: SetStatistics, number: int, hands: Mapping[str, Sequence[str]]) -> bool:
    """Add a board to the statistics, and return whether it was a whole deal, which counts."""
    return statistics._count(number, hands)  # noqa: SLF001


def rows_of(statistics: SetStatistics) -> Iterator[Sequence[str]]:
    """Yield the rows of the table: a label, a figure for each seat, and one for a fair set."""
    content = statistics.to_dict()
    columns = [*content["seats"].values(), content["expected"]]

    def row(label: str, figures: Iterable[float]) -> Sequence[str]:
        *seats, expected = figures
        return label, *(f"{figure:,}" for figure in seats), f"{expected:,.1f}"

    yield "Average points", *(f"{column['hcp']:.2f}" for column in columns)
    yield from (
        row(f"{band} points", (column["points"][band] for column in columns)) for band in _BANDS
    )
    for name in ("balanced", *_SUITS):
        yield row(_LABELS.get(name, name.capitalize()), (column[name] for column in columns))
    common = list(content["expected"]["shapes"])[:_SHAPES_SHOWN]
    yield from (
        row("-".join(shape), (column["shapes"].get(shape, 0) for column in columns))
        for shape in common
    )
    rare = (
        sum(n for shape, n in column["shapes"].items() if shape not in common) for column in columns
    )
    yield row("Other shapes", rare)


def stats(deals: Iterable[Deal]) -> SetStatistics:
    """Count each seat's points and shapes in some boards, beside what a fair set would have.

    A board that is listed again, with the same number and cards, counts once.
    """
    statistics, partial = SetStatistics(), 0
    for deal in deals:
        if any(None in hand for hand in deal.hands.values()):
            raise InputError(translate("statistics need all four hands, and this is a view"))
        hands = {seat: holdings(deal.hands[seat]) for seat in SEATS}
        if not count_board(statistics, deal.number, hands):
            partial += 1
    if not statistics.boards:
        raise InputError(translate("there are no whole boards to count"))
    if partial:
        warn(translate("endings and part deals are left out: {:,}", partial))
    return statistics
