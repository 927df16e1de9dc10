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
    return _run


def _run(arguments: Namespace) -> None:
    from ..set_statistics import stats
    from ..sources import boards_of

    game = cardkit.load("duplicate")
    deals = (deal for it in arguments.input for deal in boards_of(game, it, arguments.encoding))
    found = stats(shared.counted(deals))
    report([json.dumps(found.to_dict())] if arguments.format == "json" else str(found).split("\n"))
