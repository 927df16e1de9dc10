"""`cardkit bridge stats`."""

import json
from argparse import ArgumentParser, Namespace

import cardkit
from cardkit.commands import add_flags, report

from . import shared


def command(parser: ArgumentParser) -> shared.Action:
    """Count each seat's points and shapes, beside what a fair set expects."""
    shared.add_inputs(parser)
    add_flags(parser, "--format")
    shared.add_language(parser)
    return _run


def _run(arguments: Namespace) -> None:
    from ..set_statistics import lines_of, stats
    from ..sources import boards_of

    game, say = cardkit.load("duplicate"), shared.game_for_printing(arguments).table.say
    deals = (
        deal for source in arguments.input for deal in boards_of(game, source, arguments.encoding)
    )
    statistics = stats(shared.with_progress(deals))
    report(
        [json.dumps(statistics.to_dict())]
        if arguments.format == "json"
        else lines_of(statistics, say)
    )
