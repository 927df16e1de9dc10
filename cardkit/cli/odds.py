"""`cardkit odds`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import partial

from ..analysis.odds import Odds
from ..analysis.phrases import phrase
from .arguments import (
    GAME,
    add_count,
    add_examples,
    add_flags,
    add_format,
    game_of,
    note_choices,
    request_of,
)
from .terminal import progress_bar


def command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    """Work out how likely a condition is: exactly where it can be counted."""
    add_flags(parser, "--where", "--give", *GAME, "--lang")
    add_count(parser, "how many tries, if the odds must be estimated")
    add_format(parser, "text", "json")
    add_examples(
        parser,
        '--where "hcp(north) in 15..17 and shape(north, any 4333)"',
        '--rules doudizhu --where "count(p1, RJ BJ) == 2"',
    )
    return _run


def _run(arguments: Namespace) -> None:
    game, request = game_of(arguments), request_of(arguments)
    with progress_bar(arguments.count) as progress:
        odds = game.odds(
            request["where"],
            give=request["give"],
            shuffle=arguments.shuffle,
            count=arguments.count,
            seed=arguments.seed,
            jobs=arguments.jobs,
            progress=progress,
        )
    note_choices(arguments, odds.seed, None)
    print(
        json.dumps(odds.to_dict()) if arguments.format == "json" else _text(odds, game.table.lang)
    )


def _text(odds: Odds, lang: str) -> str:
    say = partial(phrase, lang)
    share = odds.fraction if odds.fraction is not None else Fraction(odds.probability)
    figures = say("{}%, or 1 in {}", _rounded(100 * share), _rounded(1 / share)) if share else "0%"
    if odds.interval is None:
        terms = odds.to_dict()
        return say("Exactly {}/{}", terms["numerator"], terms["denominator"]) + "\n" + figures
    lines = [
        say(
            "An estimate, since this cannot be counted: {:,} of {:,} tries",
            odds.matched,
            odds.generated,
        ),
        say("About {}", figures),
        say("95% interval: {}% to {}%", *(_rounded(100 * Fraction(it)) for it in odds.interval)),
    ]
    return "\n".join(lines)


def _rounded(value: Fraction) -> str:
    """In decimals, since odds in a large deck can be beyond a float."""
    number = Decimal(value.numerator) / value.denominator
    return f"{number:,.0f}" if 10**5 <= number < 10**15 else f"{number:,.5g}"
