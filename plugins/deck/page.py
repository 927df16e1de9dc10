"""The page's question on decks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import cardkit
from cardkit import DeckList, Game, InputError, TurnOdds, option, translate
from cardkit.commands import percent
from cardkit.page import Result, page_language, render

from .groups import Groups

_HANDS_SHOWN = 4
_EXAMPLE = {
    "list": "4 Spark\n4 Storm\n16 Owl\n12 Bear\n14 Meadow\n10 Hill",
    "list.1.name": "lands",
    "list.1.want_least": "3",
    "list.1.keep_least": "2",
    "list.1.keep_most": "5",
    "list.2.name": "Spark",
    "list.2.want_least": "1",
}
_TICKED = ("1.used", "1.has.Meadow", "1.has.Hill", "2.used", "2.has.Spark")


@dataclass(frozen=True)
class ByTurn:
    """A deck's odds by turn."""

    is_quick: ClassVar = True
    example: ClassVar = _EXAMPLE | {f"list.{name}": "yes" for name in _TICKED}

    deck: DeckList
    groups: Groups
    turns: int | None = option(None, "How many turns", minimum=1, maximum=60)
    on_the_draw: bool = option(False, "The first turn")
    seed: str = option("", "Seed. It picks the sample hands, and repeats an estimate.")

    @staticmethod
    def choices() -> dict[str, dict[str, str]]:
        return {"on_the_draw": {"false": "I play first, and draw no card", "true": "I draw a card"}}

    @staticmethod
    def show(hands: Sequence[Any]) -> str:
        return render(__package__, "sample_hands.html.jinja", hands=hands)

    def answer(self) -> Iterator[Result]:
        if not (want := self.groups.conditions("want")):
            raise InputError(translate("Add a group, and say how many of its cards you want."))
        groups, seed = self.groups, self.seed or None
        game = cardkit.load("deck", list=self.deck, cards=groups.hand_size, lang=page_language())
        groups.warn_of_changes()
        keep = groups.conditions("keep")
        how: dict[str, Any] = {"keep": keep, "mulligans": groups.mulligans, "free": groups.free}
        # Mulligans can be slow to count, and the first turn is the quickest to have.
        for turns in (1, self.turns) if keep and self.turns != 1 else (self.turns,):
            odds = game.odds_by_turn(
                want, turns=turns, on_the_draw=self.on_the_draw, seed=seed, **how
            )
            yield self._result(game, odds)

    def _result(self, game: Game, odds: TurnOdds) -> Result:
        basis, *_, understood = str(odds).split("\n\n")
        last, chance = list(odds.turns.items())[-1]
        headline = translate(
            "By turn {}, you hold {} in {} of games.",
            last,
            self.groups.words("want"),
            percent(chance) if odds.exact else translate("about {}", percent(chance)),
        )
        sentences = [basis]
        if kept := self.groups.words("keep"):
            sentence = "You keep {}, and so you keep {} of first hands."
            sentences.append(translate(sentence, kept, percent(odds.mulligans.get(0, 0))))
            if free := self.groups.free:
                sentences.append(translate("Free mulligans: {}", free))
            taken = (
                translate("{} in {} of games", count, percent(share))
                for count, share in odds.mulligans.items()
            )
            sentences.append(translate("How many mulligans you take: {}", "; ".join(taken)))
        margins = {
            turn: "\n" + translate("{} to {}", *map(percent, ends))
            for turn, ends in odds.intervals.items()
        }
        rows = (
            (str(turn), percent(odds.turns[turn]) + margins.get(turn, "")) for turn in odds.turns
        )
        return Result(
            headline,
            sentences,
            [(translate("Turn"), translate("Chance")), *rows],
            list(map(float, odds.turns.values())),
            details=self._sample_hands(game, last - (not self.on_the_draw)),
            understood=[self.deck.summary(), *self.groups.described(), *understood.splitlines()],
            command=["deck", "odds", "list.txt", *self._flags(last, odds.seed)],
            seed=odds.seed,
        )

    def _flags(self, turns: int, seed: str | None) -> Iterator[str]:
        groups = self.groups
        for purpose in ("want", "keep"):
            yield from (f"--{purpose}={text}" for text in groups.conditions(purpose))
        numbers = {"cards": groups.hand_size, "turns": turns, "mulligans": groups.mulligans}
        values = numbers | {"free": groups.free or None, "seed": seed}
        yield from (f"--{name}={value}" for name, value in values.items() if value is not None)
        yield from ["--on-the-draw"] * self.on_the_draw

    def _sample_hands(self, game: Game, draws: int) -> list[tuple[list[str], bool, list[str]]]:
        """Return some first hands, each with whether it is kept and with its next cards."""
        deals = list(game.deals(_HANDS_SHOWN, seed=self.seed or 1))
        verdicts = game.evaluator(keep)(deals) if (keep := self.groups.conditions("keep")) else []
        return [
            (
                [card.code for card in deal.hands["p1"]],
                self.groups.mulligans == 0 or all(verdict[at] for verdict in verdicts),
                [card.code for card in deal.piles.get("stock", ())[:draws]],
            )
            for at, deal in enumerate(deals)
        ]
