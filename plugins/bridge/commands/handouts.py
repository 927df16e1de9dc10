"""`cardkit bridge handouts`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardkit import InputError, translate
from cardkit.commands import add_flags, note, report, request_of

from ..vocabulary import QUIZZES
from . import shared


def command(parser: ArgumentParser) -> shared.Action:
    """Write a sheet for each seat, for each partnership and for the teacher."""
    shared.add_inputs(parser, "*")
    parser.add_argument("-o", "--output", required=True, metavar="FOLDER", help="where they go")
    add_flags(parser, "--rules", help="a lesson to deal; with files, only its names and look")
    add_flags(parser, "-n", "--seed", "--where", "--give", "--set", "--lang")
    parser.add_argument(
        "--quiz",
        action="append",
        default=[],
        type=str.lower,
        choices=QUIZZES,
        help="one more sheet, with its answers; may be repeated",
    )
    shared.add_solve(parser)
    return _run


def _run(arguments: Namespace) -> None:
    from ..handing_out import SHEETS, handouts
    from ..sets import convert
    from ..sources import file_of

    asks_for_deals = any(getattr(arguments, flag) for flag in ("count", "seed", "where", "give"))
    deals_anew = asks_for_deals or bool(arguments.rules and not arguments.input)
    if deals_anew == bool(arguments.input):
        raise InputError(
            translate("give either some files of boards, or a lesson to deal with --rules")
        )
    folder = Path(arguments.output)
    game = shared.game_for_printing(arguments) if deals_anew else shared.game_for_edits(arguments)
    sheets = [*SHEETS, *(f"{quiz}.html" for quiz in arguments.quiz)]
    shared.refuse_overwriting((folder / sheet for sheet in sheets), *map(file_of, arguments.input))
    if deals_anew:
        dealt = game.deals(arguments.count, seed=arguments.seed, **request_of(arguments))
        if arguments.seed is None:
            note(f"seed: {dealt.seed}")
        deals = convert(dealt, solve=arguments.solve)
    else:
        deals = convert(*arguments.input, encoding=arguments.encoding, **shared.edits_of(arguments))
    boards = list(shared.with_progress(deals))
    paths = handouts(game, boards, folder, quizzes=arguments.quiz)
    if deals_anew:  # for the dealing machine, and for next time
        game.write(boards, path := folder / "boards.pbn")
        paths.append(path)
    report(map(str, paths))
