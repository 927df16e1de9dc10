"""What `equity` returns, and how it prints."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields
from fractions import Fraction
from html import escape
from typing import Any

from rich.cells import cell_len

from cardkit import translate
from cardkit.commands import percent

from .grids import grid_html, grid_lines

_LONGEST_HAND = 40


@dataclass(frozen=True)
class Share:
    """How one hand or range does. With weights, a number of deals need not be whole."""

    #: The hand, as it was written.
    hand: str
    #: The number of deals that it wins outright.
    wins: int | float
    #: The number of deals in which it splits the pot.
    ties: int | float
    #: Its part of the pot on average, from 0 to 1.
    equity: float
    #: The 95% interval of that part if it comes from a sample. An exact part has None, or itself
    #: at both ends if there are more than 150 million deals.
    interval: tuple[float, float] | None
    _: KW_ONLY
    #: The weight of its range, before other cards are removed.
    combinations: int | float = 1
    #: With `by_hand`, the equity of each hand that it can have, by a name such as `"AsKd"`.
    hands: Mapping[str, float] | None = None
    #: In a hi-lo game, the number of deals in which it takes the whole pot.
    scoops: int | float | None = None
    #: In a hi-lo game, the number of deals in which it wins or shares the high half.
    high_wins: int | float | None = None
    #: In a hi-lo game, the number of deals in which it wins or shares the low half.
    low_wins: int | float | None = None


@dataclass(frozen=True)
class Equity:
    """What `equity` returns. It prints as a table."""

    #: Whether every possible deal was counted, and not just a sample.
    exact: bool
    #: How many deals were counted, each by its weight.
    count: int | float
    #: The hands, in the order in which they were given.
    players: tuple[Share, ...]
    #: The seed that repeats a sample. It is there whenever the players have an `interval`.
    seed: str | None = None
    _question: Sequence[str] = field(default=(), compare=False, repr=False)
    _grids: Sequence[tuple[str, Mapping[str, float]]] = field(default=(), compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """Return the dictionary that `--format json` writes."""
        names = [entry.name for entry in fields(Share)]
        players = [
            {name: value for name in names if (value := getattr(player, name)) is not None}
            for player in self.players
        ]
        content = {"exact": self.exact, "count": self.count, "players": players}
        return content if self.seed is None else content | {"seed": self.seed}

    def __str__(self) -> str:
        grids = (line for grid in self._short_grids() for line in (*grid_lines(*grid), ""))
        return "\n".join([*self._table(), "", *grids, *self._question])

    def _repr_html_(self) -> str:
        grids = "".join(grid_html(*grid) for grid in self._short_grids())
        table, question = (escape("\n".join(lines)) for lines in (self._table(), self._question))
        return f"<pre>{table}</pre>{grids}<pre>{question}</pre>"

    def _short_grids(self) -> list[tuple[str, Mapping[str, float]]]:
        return [(_shortened(hand), kinds) for hand, kinds in self._grids]

    def _summary(self) -> tuple[str, list[list[str]], Sequence[str]]:
        has_low = self.players[0].scoops is not None
        headings = ("Equity", "Scoops", "High", "Low") if has_low else ("Equity", "Wins", "Ties")
        table = [list(map(translate, ("Hand", *headings)))]
        for player in self.players:
            counts = (
                (player.scoops, player.high_wins, player.low_wins)
                if has_low
                else (player.wins, player.ties)
            )
            shares = (player.equity, *((count or 0) / self.count for count in counts))
            table.append([_shortened(player.hand), *map(percent, shares)])
        source = "Exact, over {} deals" if self.exact else "From a sample of {} deals"
        return translate(source, format_count(self.count)), table, self._question

    def _table(self) -> Iterator[str]:
        """Yield the lines of the table of equities, with a row for each player."""
        basis, table, _ = self._summary()
        width = max(cell_len(row[0]) for row in table)
        ends = (player.interval for player in self.players)
        intervals = (translate("{} to {}", *map(percent, each)) if each else "" for each in ends)
        yield from (basis, "")
        for (hand, *cells), interval in zip(
            table, (translate("95% interval"), *intervals), strict=True
        ):
            figures = "".join(" " * (9 - cell_len(cell)) + cell for cell in cells)
            padding = " " * (width - cell_len(hand))
            yield hand + padding + figures + ("" if self.exact else f"  {interval}")


def summary_of(result: Equity) -> tuple[str, list[list[str]], Sequence[str]]:
    """Return a line on the deals, the table of shares, and how the question was understood."""
    return result._summary()  # noqa: SLF001


def grids_of(result: Equity) -> list[tuple[str, Mapping[str, float]]]:
    """Return each range, shortened, with the equity of each of its kinds of hand."""
    return result._short_grids()  # noqa: SLF001


def format_count(count: float | Fraction) -> str:
    """Return a number of deals or hands with commas, and with decimals only if it needs them."""
    places = max(0, min(6, 15 - len(str(int(count)))))  # a float holds 15 digits
    text = f"{int(count):,}" if count == int(count) else f"{float(count):,.{places}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def _shortened(hand: str) -> str:
    return hand if len(hand) <= _LONGEST_HAND else hand[: _LONGEST_HAND - 3] + "..."
