"""The two questions that every game has."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ...cli.terminal import progress_bar
from ...game import Game
from ...rulefiles.options import option
from ...support.errors import InputError
from ...support.translation import translate
from ..questions import Result
from ..setups import flags_of

if TYPE_CHECKING:
    from ...analysis.chances import Odds

_MOST_BARS = 500
_ASSUMED = "Among the deals where. This may be empty."
_SEED = "Seed. It repeats an answer that has to be estimated."


@dataclass(frozen=True)
class Chance:
    """The odds."""

    game: Game
    where: str = option("", "How likely is it that", example="count(p1, A) >= 2")
    assume: str = option("", _ASSUMED)
    seed: str = option("", _SEED)

    def answer(self) -> Result:
        from ...analysis.chances import headline_of, report_of  # they would hold up the first deal

        odds = _odds(self, where=self.where)
        report, flags = (
            report_of(odds),
            flags_of(where=self.where, assume=self.assume, seed=odds.seed),
        )
        return Result(
            headline_of(odds),
            report.sentences,
            bars=[odds.probability],
            understood=report.question,
            command=["odds", *flags],
            seed=odds.seed,
        )


@dataclass(frozen=True)
class Distribution:
    """A distribution."""

    game: Game
    frequency: str = option("", "What to count", example="count(p1, hearts)")
    assume: str = option("", _ASSUMED)
    seed: str = option("", _SEED)

    def answer(self) -> Result:
        from ...analysis.chances import report_of

        try:
            odds = _odds(self, frequencies=[self.frequency], averages=[self.frequency])
        except InputError as error:
            raise InputError(error.message, error.where.replace("average", "frequency")) from None
        report = report_of(odds)
        if len((chart := report.charts[0]).bars) > _MOST_BARS:
            raise InputError(translate("This has too many values to draw."), "frequency")
        measures = flags_of(frequency=self.frequency, average=self.frequency)
        return Result(
            chart.title,
            report.sentences,
            [
                (translate("Value"), translate("Chance")),
                *((bar.value, bar.percent) for bar in chart.bars),
            ],
            [float(bar.share) / chart.tallest for bar in chart.bars],
            understood=report.question,
            command=["odds", *measures, *flags_of(assume=self.assume, seed=odds.seed)],
            seed=odds.seed,
        )


def _odds(question: Chance | Distribution, **asked: Any) -> "Odds":
    assumed = [question.assume] if question.assume else []
    with progress_bar(None) as progress:
        seed = question.seed or None
        return question.game.odds(**asked, assume=assumed, seed=seed, progress=progress)


QUESTIONS = {"odds": Chance, "distribution": Distribution}
