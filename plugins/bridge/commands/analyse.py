"""`cardkit bridge analyse`."""

import json
from argparse import ArgumentParser, Namespace

from cardkit import translate
from cardkit.commands import add_flags, report

from . import shared


def command(parser: ArgumentParser) -> shared.Action:
    """Go through the recorded play, and mark each card that gave away a trick."""
    shared.add_inputs(parser)
    parser.add_argument("--contract", help="such as 3NS, in place of each board's own")
    parser.add_argument("--play", metavar="CARDS", help="such as 'KD 2D', in place of the record")
    parser.add_argument(
        "--best-from",
        metavar="TRICK|CARD",
        help="also print a best line, from that trick on or in place of that card",
    )
    add_flags(parser, "--format", "--lang")
    return _run


def _run(arguments: Namespace) -> None:
    from ..play_analysis import analyse

    flags = {name: vars(arguments)[name] for name in ("contract", "play", "best_from", "encoding")}
    boards = analyse(*arguments.input, **flags)
    if arguments.format == "json":
        report([json.dumps({"boards": [board.to_dict() for board in boards]})])
        return
    for board in boards:
        report([str(board), ""])
    report([translate("Double dummy. > marks the lead to a trick, and ? a card that cost.")])
