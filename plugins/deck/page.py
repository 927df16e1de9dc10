"""The page's question on decks."""

from dataclasses import dataclass, field

import cardkit
from cardkit import DeckList, option, translate
from cardkit.commands import percent, progress_bar
from cardkit.page import Result, page_language


@dataclass(frozen=True)
class ByTurn:
    """A deck's odds by turn."""

    deck: DeckList = field(metadata={"example": "4 Spark\n12 Owl\n24 Meadow"})
    want: str = option("", "What you want to hold", example="count(p1, Meadow) >= turn")
    cards: int = option(7, "Cards in the opening hand", minimum=1, maximum=60)
    turns: int | None = option(None, "How many turns", minimum=1, maximum=60)

    def answer(self) -> Result:
        game = cardkit.load("deck", list=self.deck, cards=self.cards, lang=page_language())
        with progress_bar(None) as progress:
            odds = game.odds_by_turn(self.want, turns=self.turns, progress=progress)
        basis, *_, understood = str(odds).split("\n\n")
        flags = {"want": self.want, "cards": self.cards, "turns": self.turns, "seed": odds.seed}
        rows = ((str(turn), percent(chance)) for turn, chance in odds.turns.items())
        return Result(
            self.want,
            [basis, self.deck.summary()],
            [(translate("Turn"), translate("Chance")), *rows],
            list(map(float, odds.turns.values())),
            understood=understood.splitlines(),
            command=[
                "deck",
                "odds",
                "list.txt",
                *(f"--{key}={text}" for key, text in flags.items() if text),
            ],
            seed=odds.seed,
        )
