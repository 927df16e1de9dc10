"""The page's question on poker."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import cardkit
from cardkit import option, translate
from cardkit.commands import percent, progress_bar
from cardkit.page import Result, game_titles, page_language, render

from .grids import kinds_in_rows
from .picker import Picker, joined_lines, table_for_two
from .results import Equity, grids_of, summary_of
from .shares import USUAL_TRIES, equity, split_hands

#: A sample of this size is shown while the whole answer is worked out.
_FIRST_TRIES = 20_000


@dataclass(frozen=True, kw_only=True)
class PokerEquity:
    """Poker equity."""

    is_quick: ClassVar = True
    example: ClassVar = {"picked.hands": "2"}

    poker: str = option("holdem", "Game")
    hands: tuple[str, ...] = option(
        (),
        "Hands. One player on each line: cards, a range, or the word random.",
        example="AsKd\nTT+, AQs+, KQs",
    )
    board: str | None = option(None, "Shared cards")
    dead: str = option("", "Cards out of play")
    picker: Picker
    seed: str = option("", "Seed. It repeats an answer that has to be estimated.")

    @staticmethod
    def choices() -> dict[str, dict[str, str]]:
        return {"poker": game_titles("poker")}

    @staticmethod
    def show(grids: Sequence[tuple[str, Mapping[str, float]]]) -> str:
        names = {"rows": list(kinds_in_rows()), "percent": percent}
        return render(__package__, "equity_grids.html.jinja", grids=grids, **names)

    def answer(self) -> Iterator[Result]:
        hands = split_hands(joined_lines(self.hands))
        game = cardkit.load(self.poker, players=len(hands), lang=page_language())
        how: dict[str, Any] = {"board": self.board or "", "dead": self.dead}
        flags = [f"--{name}={text}" for name, text in how.items() if text]
        how["by_hand"] = table_for_two(self.poker)[1] == 2 and self.picker.has_range()
        command = ["poker", "equity", *hands, "--rules", self.poker, *flags]
        command += ["--by-hand"] * how["by_hand"]
        first = equity(game, hands, seed=self.seed or None, count=_FIRST_TRIES, **how)
        yield self._result(first, [*command, "-n", str(_FIRST_TRIES)])
        with progress_bar(USUAL_TRIES) as progress:
            whole = equity(game, hands, seed=first.seed, progress=progress, **how)
        yield self._result(whole, command)

    def _result(self, found: Equity, command: Sequence[str]) -> Result:
        basis, table, understood = summary_of(found)
        (first, share, *_), others = table[1], [row[0] for row in table[2:]]
        headline = translate(
            "On average, {} takes {} of the pot against {}.",
            first,
            share if found.exact else translate("about {}", share),
            translate(" and ").join(others),
        )
        if self.board:
            headline = translate("With {} on the board: {}", self.board, headline)
        for row, player in zip(table[1:], found.players, strict=True):
            if player.interval and not found.exact:
                row[1] += "\n" + translate("{} to {}", *map(percent, player.interval))
        seed = None if found.exact else found.seed
        return Result(
            headline,
            [basis],
            table,
            [player.equity for player in found.players],
            details=[grid for grid in grids_of(found) if len(grid[1]) > 1],
            understood=understood,
            command=[*command, *[f"--seed={seed}"] * bool(seed)],
            seed=seed,
        )
