"""Choices that are tried on the same deals: their figures, and how sure those are."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any, NamedTuple

from cardkit import confidence_interval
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
                self._keys[1]: it.name,
                **it.figures,
                "margins": dict(it.margins),
                "may_be_best": it.may_be_best,
            }
            for it in self.choices
        ]
        return {
            "count": self.count,
            "seed": self.seed,
            "scoring": self.scoring,
            self._keys[0]: listed,
        }

    def __str__(self) -> str:
        rows = {self._labels[it.name]: it for it in self.choices}
        headings = [_COLUMNS[it][0] for it in self.choices[0].figures]
        table = [[self._keys[0][:-1].capitalize(), *headings]]
        table += ([label, *_cells(it)] for label, it in rows.items())
        first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
        lines = [
            "   ".join([label.ljust(first), *map(str.rjust, cells, widths)])
            for label, *cells in table
        ]
        best = [label for label, it in rows.items() if it.may_be_best]
        heading = f"{self.count:,} deals, double dummy. Each ± is a 95% margin of error."
        if self.count == 1:
            heading = "1 deal, double dummy."
        verdict = ["", self._verdict(best)] if len(rows) > 1 else []
        return "\n".join([heading, "", *lines, *verdict, "", *self._question])

    def _verdict(self, best: Sequence[str]) -> str:
        scoring = "IMPs" if self.scoring == "imps" else self.scoring
        listed = f"{', '.join(best[:-1])} and {best[-1]}"
        if self.count == 1:
            winners = f"{listed} are equally good" if best[1:] else f"{best[0]} is best"
            return f"At {scoring}, {winners} on this deal."
        if len(best) == 1:
            return f"At {scoring}, {best[0]} is best, by more than chance would explain."
        return f"At {scoring}, {listed} cannot be told apart on these deals."


def _cells(choice: Choice) -> Iterator[str]:
    for name, figure in choice.figures.items():
        form, margin = _COLUMNS[name][1], choice.margins[name]
        sign = "+" * (name == "imps")
        text = percent(figure, 1) if form.endswith("%") else format(figure, sign + form)
        yield text + ("" if margin is None else f" ±{margin:{form}}")


class Scores:
    """Adds up deal after deal. `success` names the share of deals on which a choice works."""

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
        weights, rows = list(self._deals.values()), list(map(self._figures, self._deals))
        columns = [
            {name: [row[at][name] for row in rows] for name in rows[0][at]}
            for at in range(len(self._names))
        ]
        found = [{name: _mean(it, weights) for name, it in own.items()} for own in columns]
        key = self._scoring if self._names[1:] else "score"
        order = sorted(
            range(len(found)),
            key=lambda at: (-round(found[at][key][0], 9), -round(found[at]["tricks"][0], 9)),
        )
        choices = []
        for at in order:
            # The choices meet the same deals, so their difference is surer than their figures.
            gaps = map(float.__sub__, columns[order[0]][key], columns[at][key])
            gap, doubt = _mean(list(gaps), weights)
            figures, margins = (
                {name: it[part] for name, it in found[at].items()} for part in (0, 1)
            )
            margins[self._success] = _margin_of_share(figures[self._success], len(self))
            if margins.get("matchpoints"):  # a share cannot be further off than this
                share = figures["matchpoints"]
                margins["matchpoints"] = min(margins["matchpoints"], max(share, 1 - share))
            choices.append(Choice(self._names[at], figures, margins, gap <= (doubt or 1e-9)))
        return tuple(choices)

    def _figures(self, outcomes: Sequence[Outcome]) -> list[dict[str, float]]:
        rows, others = [], len(outcomes) - 1
        for succeeds, tricks, score in outcomes:
            rows.append(
                {self._success: float(succeeds), "tricks": float(tricks), "score": float(score)}
            )
            if others:
                gains = [score - it.score for it in outcomes]
                rows[-1]["imps"] = sum(imps(it) - imps(-it) for it in gains) / others
                rows[-1]["matchpoints"] = (
                    (sum((it > 0) + (it >= 0) for it in gains) - 1) / 2 / others
                )
        return rows


def _mean(values: Sequence[float], weights: Sequence[int]) -> tuple[float, Any]:
    """And its margin, by Student's t."""
    count = sum(weights)
    mean = sum(it * weight for it, weight in zip(values, weights, strict=True)) / count
    if count < 2:
        return mean, None
    squares = sum((it - mean) ** 2 * weight for it, weight in zip(values, weights, strict=True))
    freedom = count - 1
    # This series is within 1% of the tables from three degrees of freedom on.
    t = {1: 12.706, 2: 4.303}.get(
        freedom, 1.959963984540054 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3
    )
    return mean, t * sqrt(squares / freedom / count)


def _margin_of_share(share: float, count: int) -> float | None:
    """To the far end of Wilson's interval, so that 0 of 20 does not look certain."""
    low, high = confidence_interval(share, count)
    return max(share - low, high - share) if count > 1 else None
