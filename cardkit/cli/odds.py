"""`cardkit odds`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

from ..analysis.odds import Odds
from .arguments import GAME, add_count, add_examples, add_flags, add_format, game_of, how_of, report
from .terminal import progress_bar


def command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    """Work out how likely a condition is: exactly where it can be counted."""
    add_flags(parser, "--where", "--give", *GAME)
    add_count(parser, "how many tries, if the odds must be estimated")
    add_format(parser, "text", "json")
    add_examples(
        parser,
        '--where "hcp(north) in 15..17 and shape(north, any 4333)"',
        '--rules doudizhu --where "count(p1, RJ BJ) == 2"',
    )
    return _run


def _run(arguments: Namespace) -> None:
    game, how = game_of(arguments), how_of(arguments)
    with progress_bar(arguments.count) as progress:
        odds = game.odds(
            how["where"],
            give=how["give"],
            shuffle=arguments.shuffle,
            count=arguments.count,
            seed=arguments.seed,
            jobs=arguments.jobs,
            progress=progress,
        )
    report(arguments, odds.seed, None)
    print(json.dumps(odds.to_dict()) if arguments.format == "json" else _text(odds))


def _text(odds: Odds) -> str:
    share = odds.fraction if odds.fraction is not None else Fraction(odds.probability)
    figures = f"{_rounded(100 * share)}%" + (f", or 1 in {_rounded(1 / share)}" if share else "")
    if odds.interval is None:
        terms = odds.to_dict()
        return f"Exactly {terms['numerator']}/{terms['denominator']}\n{figures}"
    low, high = (_rounded(100 * Fraction(end)) for end in odds.interval)
    return (
        f"An estimate, since this cannot be counted: {odds.matched:,} of {odds.generated:,} tries\n"
        f"About {figures}\n95% interval: {low}% to {high}%"
    )


def _rounded(value: Fraction) -> str:
    """In decimals, since odds in a large deck can be beyond a float."""
    number = Decimal(value.numerator) / value.denominator
    return f"{number:,.0f}" if 10**5 <= number < 10**15 else f"{number:,.5g}"
