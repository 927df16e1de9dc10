"""Scores leads or contracts on the same deals, and ranks them with margins of error."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any, NamedTuple

from rich.cells import cell_len

from cardkit import confidence_interval, translate
from cardkit.commands import percent

from .evaluation import imps

SCORINGS = ("imps", "matchpoints")
#: For each figure: its heading, and how it and its margin are printed.
_COLUMNS = {
    "sets": ("Sets", ".1%"),
    "makes": ("Makes", ".1%"),
    "tricks": ("Tricks", ".2f"),
    "score": ("Score", ".0f"),
    "imps": ("IMPs", ".2f"),
    "matchpoints": ("Matchpoints", ".1%"),
}


class Outcome(NamedTuple):
    """What one choice gives on one deal."""

    succeeds: bool
    tricks: int
    score: int


@dataclass(frozen=True)
class Choice:
    """How one lead or contract did."""

    #: The card or the contract.
    name: str
    #: Its averages over the deals, such as `tricks` and `imps`.
    figures: Mapping[str, float]
    #: The 95% margin of error of each figure, or None if there was only one deal.
    margins: Mapping[str, float | None]
    #: Whether this sample cannot tell it from the best choice. That goes for the best one too.
    may_be_best: bool


@dataclass(frozen=True)
class Ranking:
    """What `lead` and `compare` return. It prints as a table."""

    #: How many deals were solved.
    count: int
    #: The seed of those deals, if they have one.
    seed: str | None
    #: What ranked the choices: "imps" or "matchpoints".
    scoring: str
    #: The leads or contracts, with the best first.
    choices: tuple[Choice, ...]
    #: What JSON calls the list, and the name in each of its entries.
    _keys: tuple[str, str]
    #: What the table calls each choice. Those that are alike share a row.
    _labels: Mapping[str, str]
    #: How the question was understood.
    _question: Sequence[str] = ()

    def to_dict(self) -> dict[str, Any]:
        """Return the dictionary that `--format json` writes."""
        listed = [
            {
                self._keys[1]: choice.name,
                **choice.figures,
                "margins": dict(choice.margins),
                "may_be_best": choice.may_be_best,
            }
            for choice in self.choices
        ]
        return {
            "count": self.count,
            "seed": self.seed,
            "scoring": self.scoring,
            self._keys[0]: listed,
        }

    def __str__(self) -> str:
        verdict, basis, table = self._summary()
        cells = [[cell.replace("\n", " ") for cell in row] for row in table]
        conclusion = ["", verdict] if table[2:] else []
        return "\n".join([basis, "", *align(cells), *conclusion, "", *self._question])

    def _summary(self) -> tuple[str, str, list[list[str]]]:
        rows = {self._labels[choice.name]: choice for choice in self.choices}
        headings = [translate(_COLUMNS[name][0]) for name in self.choices[0].figures]
        table = [[translate("Lead" if self._keys[0] == "leads" else "Contract"), *headings]]
        table += ([label, *_cells(choice)] for label, choice in rows.items())
        best = [label for label, choice in rows.items() if choice.may_be_best]
        basis = translate(
            "1 deal, double dummy."
            if self.count == 1
            else "{:,} deals, double dummy. Each ± is a 95% margin of error.",
            self.count,
        )
        return self._verdict(best) if len(rows) > 1 else best[0], basis, table

    def _verdict(self, best: Sequence[str]) -> str:
        scoring = translate("IMPs" if self.scoring == "imps" else "matchpoints")
        if len(best) == 1:
            return translate(
                "At {}, {} is best on this deal."
                if self.count == 1
                else "At {}, {} is best, by more than chance would explain.",
                scoring,
                best[0],
            )
        return translate(
            "At {}, {} and {} are equally good on this deal."
            if self.count == 1
            else "At {}, {} and {} cannot be told apart on these deals.",
            scoring,
            ", ".join(best[:-1]),
            best[-1],
        )


def summary_of(ranking: Ranking) -> tuple[str, str, list[list[str]]]:
    """Return the verdict, a line on the deals, and the table with margins on second lines."""
    return ranking._summary()  # noqa: SLF001


def align(table: Sequence[Sequence[str]]) -> Iterator[str]:
    """Yield the lines of a table, with its first column to the left and the others to the right."""
    first, *widths = (max(map(cell_len, column)) for column in zip(*table, strict=True))
    for label, *cells in table:
        padded = (
            " " * (width - cell_len(cell)) + cell for cell, width in zip(cells, widths, strict=True)
        )
        yield "   ".join([label + " " * (first - cell_len(label)), *padded])


def _cells(choice: Choice) -> Iterator[str]:
    for name, figure in choice.figures.items():
        form, margin = _COLUMNS[name][1], choice.margins[name]
        sign = "+" * (name == "imps")
        text = percent(figure, 1) if form.endswith("%") else format(figure, sign + form)
        yield text + ("" if margin is None else f"\n±{margin:{form}}")


class Scores:
    """The outcomes of the deals so far. `success` names the share on which a choice works."""

    def __init__(self, names: Sequence[str], success: str, scoring: str) -> None:
        self._names, self._success, self._scoring = names, success, scoring
        #: Many deals come out alike, so this stays small.
        self._deals = Counter[tuple[Outcome, ...]]()

    def add(self, deals: Iterable[tuple[Outcome, ...]]) -> None:
        self._deals.update(list(deals))

    def keep_one(self) -> None:
        """Count only one deal, where all of them had the same cards."""
        self._deals = Counter(list(self._deals)[:1])

    def __len__(self) -> int:
        return self._deals.total()

    def ranked(self) -> tuple[Choice, ...]:
        """Return the choices with their figures and margins, best first."""
        weights, rows = list(self._deals.values()), list(map(self._figures, self._deals))
        columns = [
            {name: [row[index][name] for row in rows] for name in rows[0][index]}
            for index in range(len(self._names))
        ]
        means = [
            {name: _mean_and_margin(values, weights) for name, values in column.items()}
            for column in columns
        ]
        key = self._scoring if self._names[1:] else "score"
        order = sorted(
            range(len(means)),
            key=lambda index: (
                -round(means[index][key][0], 9),
                -round(means[index]["tricks"][0], 9),
            ),
        )
        choices = []
        for index in order:
            # The choices are tried on the same deals, so their paired difference varies less.
            gaps = map(float.__sub__, columns[order[0]][key], columns[index][key])
            gap, gap_margin = _mean_and_margin(list(gaps), weights)
            figures = {name: mean for name, (mean, _) in means[index].items()}
            margins = {name: margin for name, (_, margin) in means[index].items()}
            margins[self._success] = _margin_of_share(figures[self._success], len(self))
            if margins.get("matchpoints"):  # a share cannot be further off than this
                share = figures["matchpoints"]
                margins["matchpoints"] = min(margins["matchpoints"], max(share, 1 - share))
            choices.append(
                Choice(self._names[index], figures, margins, gap <= (gap_margin or 1e-9))
            )
        return tuple(choices)

    def _figures(self, outcomes: Sequence[Outcome]) -> list[dict[str, float]]:
        rows, others = [], len(outcomes) - 1
        for succeeds, tricks, score in outcomes:
            rows.append(
                {self._success: float(succeeds), "tricks": float(tricks), "score": float(score)}
            )
            if others:
                gains = [score - other.score for other in outcomes]
                rows[-1]["imps"] = sum(imps(gain) - imps(-gain) for gain in gains) / others
                rows[-1]["matchpoints"] = (
                    (sum((gain > 0) + (gain >= 0) for gain in gains) - 1) / 2 / others
                )
        return rows


def _mean_and_margin(values: Sequence[float], weights: Sequence[int]) -> tuple[float, Any]:
    """Return a weighted mean and its 95% margin by Student's t, which is None for one value."""
    count = sum(weights)
    mean = sum(value * weight for value, weight in zip(values, weights, strict=True)) / count
    if count < 2:
        return mean, None
    squares = sum(
        (value - mean) ** 2 * weight for value, weight in zip(values, weights, strict=True)
    )
    freedom = count - 1
    # This series is within 1% of the tables from three degrees of freedom on.
    t = {1: 12.706, 2: 4.303}.get(
        freedom, 1.959963984540054 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3
    )
    return mean, t * sqrt(squares / freedom / count)


def _margin_of_share(share: float, count: int) -> float | None:
    """Return the distance to the far end of Wilson's interval, so that 0 of 20 is not certain."""
    low, high = confidence_interval(share, count)
    return max(share - low, high - share) if count > 1 else None
