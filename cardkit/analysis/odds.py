"""How likely a condition is: exactly if it can be counted, and otherwise by simulation."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from math import sqrt
from typing import Any

from ..dealing.choice import TRYING
from ..dealing.job import resolve
from ..dealing.pipeline import Run
from ..dealing.request import Request, settle
from ..rulefiles.blueprint import Blueprint
from ..support.activity import Progress
from ..support.errors import InputError
from .exact import exact_chance
from .phrases import phrase
from .report import Report, five_digits
from .statistics import Question, simulate

_Z_95 = 1.959963984540054


@dataclass(frozen=True)
class Odds:
    exact: bool
    probability: float
    #: Only where exact.
    fraction: Fraction | None = None
    #: The rest only for an estimate. The interval is Wilson's, at 95%.
    interval: tuple[float, float] | None = None
    generated: int | None = None
    matched: int | None = None
    seed: str | None = None
    shuffle: str | None = None
    #: The language that it prints in.
    lang: str = field(default="en", compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """The object that `--format json` writes."""
        if self.fraction is not None:
            terms = {"numerator": self.fraction.numerator, "denominator": self.fraction.denominator}
            return {
                "exact": True,
                **{k: _digits(v) for k, v in terms.items()},
                "probability": self.probability,
            }
        return {
            "exact": False,
            "probability": self.probability,
            "interval": list(self.interval or ()),
            **{name: getattr(self, name) for name in ("generated", "matched", "seed", "shuffle")},
        }

    def __str__(self) -> str:
        return self._report().text()

    def _repr_html_(self) -> str:
        return self._report().html()

    def _report(self) -> Report:
        say = partial(phrase, self.lang)
        share = Fraction(self.probability) if self.fraction is None else self.fraction
        figures = "0%"
        if share:
            figures = say("{}%, or 1 in {}", five_digits(100 * share), five_digits(1 / share))
        if self.interval is None:
            terms = map(_digits, share.as_integer_ratio())
            return Report([say("Exactly {}/{}", *terms), figures])
        estimate = "An estimate, since this cannot be counted: {:,} of {:,} tries"
        ends = (five_digits(100 * Fraction(it)) for it in self.interval)
        return Report(
            [
                say(estimate, self.matched, self.generated),
                say("About {}", figures),
                say("95% interval: {}% to {}%", *ends),
            ]
        )


def _digits(number: int) -> str:
    """Python refuses to print an int of more than 4,300 digits, which a large deck can reach."""
    from decimal import Decimal

    return f"{Decimal(number):f}"


def odds(
    blueprint: Blueprint,
    request: Request,
    seed: object,
    tries: int | None,
    jobs: int | None,
    progress: Progress,
) -> Odds:
    wanted = settle(blueprint, request)
    condition = wanted.condition
    if condition.always and request.get("where") is None:
        raise InputError("odds need a condition; give --where")
    if wanted.named:
        wanted.named.require_uniform("counting the odds")
    if condition.function is None and (exact := exact_chance(wanted, condition.node)) is not None:
        return Odds(True, float(exact), exact, lang=blueprint.table.lang)

    job = resolve(wanted, TRYING)
    (search,) = job.searches
    if tries is None:
        is_quick = search.in_c and search.source.dealer and search.sieve
        tries = 10_000_000 if is_quick else 1000 if condition.calls_python else 100_000
    run = Run(job, job.seed(seed), jobs)
    result = simulate(Question(blueprint, request, tries), run, None, progress)
    count, share = result.generated, result.matched / result.generated
    scale = float(search.source.sampler.share)
    middle = (share + _Z_95**2 / (2 * count)) / (1 + _Z_95**2 / count)
    margin = _Z_95 * sqrt(share * (1 - share) * count + _Z_95**2 / 4) / (count + _Z_95**2)
    low, high = (middle - margin if share else 0.0), min(middle + margin, 1.0)
    interval = (low * scale, high * scale)
    return Odds(
        False,
        result.share,
        None,
        interval,
        count,
        result.matched,
        result.seed,
        result.shuffle,
        result.lang,
    )
