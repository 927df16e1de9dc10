"""`cardkit odds`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from ..analysis.odds import Odds
from .arguments import (
    GAME,
    add_count,
    add_examples,
    add_flags,
    game_of,
    note_choices,
    request_of,
)
from .terminal import progress_bar, report


def command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    """Work out how likely a condition is: exactly where it can be counted."""
    add_flags(parser, "--where", "--assume", "--frequency", "--average", "--give", *GAME, "--lang")
    add_count(parser, "how many tries, if the odds must be estimated")
    add_flags(parser, "--format")
    add_examples(
        parser,
        '--where "hcp(north) in 15..17 and shape(north, any 4333)"',
        '--rules doudizhu --where "count(p1, RJ BJ) == 2"',
        '--assume "spades(north) + spades(south) == 8" --frequency "spades(east)"',
    )
    return _run


def odds_of(arguments: Namespace) -> Odds:
    """Work out the odds that the command's arguments ask for."""
    game, request = game_of(arguments), request_of(arguments)
    with progress_bar(arguments.count) as progress:
        odds = game.odds(
            request["where"],
            assume=arguments.assume,
            averages=arguments.average,
            frequencies=arguments.frequency,
            give=request["give"],
            shuffle=arguments.shuffle,
            count=arguments.count,
            seed=arguments.seed,
            jobs=arguments.jobs,
            progress=progress,
        )
    note_choices(arguments, odds.seed, None)
    return odds


def _run(arguments: Namespace) -> None:
    odds = odds_of(arguments)
    report([json.dumps(odds.to_dict())] if arguments.format == "json" else [str(odds)])
