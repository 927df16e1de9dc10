"""The page's question on poker."""

from dataclasses import dataclass
from typing import Any

import cardkit
from cardkit import option, translate
from cardkit.commands import percent, progress_bar
from cardkit.page import Result, games

from .results import summary_of
from .shares import USUAL_TRIES, equity, split_hands


@dataclass(frozen=True)
class PokerEquity:
    """Poker equity."""

    poker: str = option("holdem", "Game")
    hands: tuple[str, ...] = option(
        (),
        "Hands. One player on each line: cards, a range, or the word random.",
        example="AsKd\nQQ+, AKs",
    )
    board: str | None = option(None, "Shared cards", example="Qs7d2c")
    dead: str = option("", "Cards out of play")
    seed: str = option("", "Seed. It repeats an answer that has to be estimated.")

    @staticmethod
    def choices() -> dict[str, dict[str, str]]:
        return {"poker": games("poker")}

    def answer(self) -> Result:
        hands = split_hands(self.hands)
        game = cardkit.load(self.poker, players=len(hands))
        cards: dict[str, Any] = {"board": self.board or "", "dead": self.dead}
        with progress_bar(USUAL_TRIES) as progress:
            result = equity(game, hands, seed=self.seed or None, progress=progress, **cards)
        basis, table, understood = summary_of(result)
        for row, player in zip(table[1:], result.players, strict=True):
            if player.interval and not result.exact:
                row[1] += "\n" + translate("{} to {}", *map(percent, player.interval))
        seed = None if result.exact else result.seed
        flags = (f"--{name}={text}" for name, text in (cards | {"seed": seed}).items() if text)
        return Result(
            translate("Each hand's share of the pot"),
            [basis],
            table,
            [player.equity for player in result.players],
            understood=understood,
            command=["poker", "equity", *hands, "--rules", self.poker, *flags],
            seed=seed,
        )
