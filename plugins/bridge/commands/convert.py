"""`cardkit bridge convert`."""

import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from io import BytesIO
from itertools import chain
from pathlib import Path
from secrets import token_hex

from cardkit import Deal, Game, InputError, translate
from cardkit.commands import add_flags, note

from . import shared

_EDITS_THAT_MAY_DROP = (
    "boards",
    "replace",
    "mix",
    "first",
    "rotate",
    "dealer",
    "vulnerable",
    "turn",
)


def command(parser: ArgumentParser) -> shared.Action:
    """Convert, merge and edit sets of boards."""
    shared.add_inputs(parser)
    parser.add_argument(
        "--boards", action="append", metavar="1-4,9", help="only these, in this order"
    )
    parser.add_argument(
        "--replace",
        action="append",
        default=[],
        metavar="FILE",
        help="swap in its boards, by their numbers",
    )
    parser.add_argument("--mix", action="store_true", help="put the boards in a random order")
    add_flags(parser, "--seed", help="repeat an order")
    add_flags(parser, "--first", metavar="N", help="number the boards afresh, from N")
    parser.add_argument(
        "--rotate", type=int, default=0, metavar="N", help="turn each board N seats clockwise"
    )
    add_flags(
        parser,
        "--set",
        help="event, site, date, dealer, vulnerable, turn, declarer, ten, points, stats",
    )
    parser.add_argument(
        "--view", action="append", default=[], metavar="SEATS", help="only south, or NS, and so on"
    )
    shared.add_language(parser)
    shared.add_outputs(parser)
    shared.add_solve(parser)
    return _run


def _run(arguments: Namespace) -> None:
    from ..sets import convert
    from ..sources import boards_of

    game, edits = shared.game_for_edits(arguments), shared.edits_of(arguments)
    if arguments.mix and arguments.seed is None:
        arguments.seed = token_hex(8)
        note(f"seed: {arguments.seed}")
    edits |= {
        name: getattr(arguments, name) for name in ("mix", "seed", "first", "rotate", "encoding")
    }
    edits["boards"] = arguments.boards and ",".join(arguments.boards)
    if others := arguments.replace:
        several = chain.from_iterable(
            boards_of(game, source, arguments.encoding) for source in others
        )
        edits["replace"] = several if others[1:] else others[0]
    view = "+".join(arguments.view).replace(",", "+") or None
    may_drop = any([view, arguments.input[1:], *map(edits.get, _EDITS_THAT_MAY_DROP)])
    _protect_inputs(game, arguments, may_drop)
    shared.write(game, convert(*arguments.input, **edits), arguments, view)


def _protect_inputs(game: Game, arguments: Namespace, may_drop: bool) -> None:
    """Refuse to write over an input, unless nothing in it would be lost."""
    from ..sources import file_of

    whole, outputs = [] if may_drop else arguments.input, arguments.output
    files = map(file_of, (*arguments.input, *arguments.replace))
    shared.refuse_overwriting(
        outputs, arguments.rules, *(file for file in files if file not in whole)
    )
    for output in shared.outputs_among(outputs, *whole):
        deals = game.read(output, encoding=arguments.encoding)
        _refuse_loss(game, deals, output, arguments.format or Path(output).suffix[1:])


def _refuse_loss(game: Game, deals: Iterable[Deal], path: str, format: str) -> None:
    """Refuse to write over a file unless each of its lines would be written again."""
    from ..files.overwriting import first_lost_line

    format = format.lower().replace("ndjson", "jsonl")
    with warnings.catch_warnings(action="ignore"):
        game.write(deals, again := BytesIO(), format=format)
    if number := first_lost_line(Path(path).read_bytes(), again.getvalue(), format):
        message = translate(
            "writing over this input would lose or change this line; pick another output"
        )
        raise InputError(message, f"{path}:{number}")
