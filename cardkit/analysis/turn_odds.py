"""The result of `Game.odds_by_turn`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ..support.figures import json_number, percent
from ..support.files import Path
from ..support.translation import speaking, translate
from ..support.words import printable


@dataclass(frozen=True)
class TurnOdds:
    """What `Game.odds_by_turn` returns. Its chances are fractions if exact, and else floats."""

    #: Whether the hands were counted, and not sampled.
    exact: bool
    #: The chance of what is wanted by each turn, by the turn's number.
    turns: dict[int, Fraction | float]
    #: How often each number of mulligans is taken.
    mulligans: dict[int, Fraction | float]
    #: The 95% interval of each turn's estimate. It is empty if the odds are exact.
    intervals: dict[int, tuple[float, float]] = field(default_factory=dict)
    #: How many openings an estimate played out.
    generated: int | None = None
    #: The seed that repeats an estimate.
    seed: str | None = None
    _lang: str = field(default="en", compare=False, repr=False)
    _want: str = field(default="", compare=False, repr=False)
    _question: Sequence[str] = field(default=(), compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """Return the dictionary that `cardkit deck odds --format json` writes."""

        def rows(key: str, chances: dict[int, Fraction | float]) -> list[dict[str, Any]]:
            return [
                {
                    key: number,
                    "chance": json_number(chance),
                    "probability": float(chance),
                }
                for number, chance in chances.items()
            ]

        turns = rows("turn", self.turns)
        for row, interval in zip(turns, self.intervals.values(), strict=False):
            row["interval"] = list(interval)
        content = {
            "exact": self.exact,
            "turns": turns,
            "mulligans": rows("mulligans", self.mulligans),
        }
        return content if self.exact else content | {"generated": self.generated, "seed": self.seed}

    def plot(self, path: Path) -> None:
        """Save a chart as a PNG, SVG or PDF file. This needs the `stats` extra."""
        from .plots import plot_turns

        plot_turns(self.to_dict(), self._want, path)

    def __str__(self) -> str:
        with speaking(self._lang):
            lines = [translate("These figures are exact.")]
            if not self.exact:
                lines = [
                    translate(
                        "An estimate from {:,} tries, since this cannot be counted", self.generated
                    )
                ]
            lines.append("")
            for turn, chance in self.turns.items():
                line = f"{translate('Turn {:>2}', turn)}  {percent(chance):>8}"
                if ends := self.intervals.get(turn):
                    line += "  " + translate("95% interval: {} to {}", *map(percent, ends))
                lines.append(line)
            if len(self.mulligans) > 1:
                lines.append("")
                for count, chance in self.mulligans.items():
                    lines.append(f"{translate('Mulligans: {}', count)}  {percent(chance):>8}")
        return "\n".join(map(printable, [*lines, "", *self._question]))
