"""The two questions that every game has."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar

from ...analysis.odds import Odds, headline_of, report_of
from ...analysis.odds_question import OddsQuestion
from ...analysis.simulating import Question
from ...cli.terminal import progress_bar
from ...game import Game, blueprint_of
from ...rulefiles.options import option
from ...support.errors import InputError, NoMatchError
from ...support.figures import percent
from ...support.translation import translate
from ..results import Result
from ..rows import Condition, Quantity
from ..setups import flags_of
from ..time_limit import time_limit

_MOST_BARS = 500
#: A count that takes longer than this is put off until there is a rough estimate to show.
_QUICK_SECONDS = 0.3
_ASSUMED = {"help": "Given that"}
_SEED = "Seed. It repeats an answer that has to be estimated."


@dataclass(frozen=True)
class Chance:
    """The odds."""

    is_quick: ClassVar = True
    example: ClassVar = {"where.1.what": "rank A", "where.1.number": "2"}

    game: Game
    where: Condition = field(metadata={"help": "How likely is it that"})
    assume: Condition = field(metadata=_ASSUMED)
    seed: str = option("", _SEED)

    def answer(self) -> Iterator[Result]:
        if not (where := self.where.conditions()):
            raise InputError(translate("Add a row to say what you want to know."))
        for odds, is_final in _improving_odds(self, where, ()):
            figure, report = headline_of(odds), report_of(odds)
            if odds.exact or 0 < odds.probability < 1:
                chance = figure if odds.exact else translate("about {}", figure)
            else:
                chance = translate("close to {:.0%}", odds.probability)
            sentence = translate("The chance that {} is {}.", self.where.words(), chance)
            flags = flags_of(where=where, assume=self.assume.conditions(), seed=odds.seed)
            yield Result(
                _given(self.assume, sentence),
                _sentences(odds, is_final),
                bars=[odds.probability],
                figure=figure,
                understood=report.question,
                command=["odds", *flags] * is_final,
                seed=odds.seed,
            )


@dataclass(frozen=True)
class Distribution:
    """A distribution."""

    is_quick: ClassVar = True
    example: ClassVar = {"frequency.what": "suit hearts"}

    game: Game
    frequency: Quantity = field(metadata={"help": "What to count"})
    assume: Condition = field(metadata=_ASSUMED)
    seed: str = option("", _SEED)

    def answer(self) -> Iterator[Result]:
        try:
            for odds, is_final in _improving_odds(self, (), [self.frequency.expression()]):
                yield self._result(odds, is_final)
        except InputError as error:
            where = error.where.replace("average", "frequency")
            raise InputError(error.message, where, error.option) from None

    def _result(self, odds: Odds, is_final: bool) -> Result:
        report, chances = report_of(odds), odds.frequencies[0].chances
        if len((chart := report.charts[0]).bars) > _MOST_BARS:
            raise InputError(translate("This has too many values to draw."), "frequency")
        likeliest = max(chances, key=chances.__getitem__)
        chance = percent(chances[likeliest])
        sentence = translate(
            "The likeliest result is that {}, with a chance of {}.",
            self.frequency.words(likeliest),
            chance if odds.exact else translate("about {}", chance),
        )
        rows, remaining = [], Fraction(1)
        for bar, share in zip(chart.bars, chances.values(), strict=True):
            rows.append((translate(bar.value).replace("_", " "), bar.percent, percent(remaining)))
            remaining -= Fraction(share)
        expression, assumed = self.frequency.expression(), self.assume.conditions()
        flags = flags_of(frequency=expression, average=expression, assume=assumed, seed=odds.seed)
        return Result(
            _given(self.assume, sentence),
            _sentences(odds, is_final),
            [(translate("Value"), translate("Chance"), translate("This or more")), *rows],
            [float(bar.share) / chart.tallest for bar in chart.bars],
            understood=report.question,
            command=["odds", *flags] * is_final,
            seed=odds.seed,
        )


def _sentences(odds: Odds, is_final: bool) -> Sequence[str]:
    if is_final:
        return report_of(odds).sentences
    return [translate("A first estimate, from {:,} tries", odds.generated)]


def _given(assumed: Condition, sentence: str) -> str:
    if not (words := assumed.words()):
        return sentence
    return translate("Given that {}, {}", words, sentence[0].lower() + sentence[1:])


def _improving_odds(
    asked: Chance | Distribution, where: Sequence[str], measures: Sequence[str]
) -> Iterator[tuple[Odds, bool]]:
    """Yield better and better odds, and whether they are final. Those are `Game.odds`'s own."""
    blueprint, seed = blueprint_of(asked.game), asked.seed or None
    question = OddsQuestion(
        Question(blueprint, {"where": where or None}, None, None, measures, measures),
        asked.assume.conditions(),
    )
    exact, is_counted = None, False
    with time_limit(_QUICK_SECONDS):
        exact, is_counted = question.counted(None), True
    for part in () if exact else (100, 10):
        with suppress(NoMatchError), progress_bar(tries := question.tries // part) as progress:
            rough = question.estimated(tries, seed, None, progress)
            seed = rough.seed
            if rough.matched or not measures:
                yield rough, False
        if not is_counted:
            exact, is_counted = question.counted(None), True
        if exact:
            break
    if not (odds := exact):
        with progress_bar(question.tries) as progress:
            odds = question.estimated(question.tries, seed, None, progress)
    yield odds, True


QUESTIONS = {"odds": Chance, "distribution": Distribution}
