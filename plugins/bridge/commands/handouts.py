"""`cardkit bridge handouts`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardkit import InputError
from cardkit.commands import add_flags, game_of, note, report, request_of

from . import shared


def command(parser: ArgumentParser) -> shared.Action:
    """Write a sheet for each seat, for each partnership and for the teacher."""
    shared.add_inputs(parser, "*")
    parser.add_argument("-o", "--output", required=True, metavar="FOLDER", help="where they go")
    add_flags(parser, "--rules", help="in place of files: a lesson to deal")
    add_flags(parser, "-n", "--seed", "--where", "--give", "--set", "--lang")
    shared.add_solve(parser)
    return _run


def _run(arguments: Namespace) -> None:
    from ..handing_out import SHEETS, handouts
    from ..sets import convert
    from ..sources import file_of

    deals_anew = any(getattr(arguments, it) for it in ("rules", "count", "seed", "where", "give"))
    if deals_anew == bool(arguments.input):
        raise InputError("give either some files of boards, or a lesson to deal with --rules")
    folder = Path(arguments.output)
    game = game_of(arguments, "duplicate") if deals_anew else shared.game_for_edits(arguments)
    shared.refuse_overwriting((folder / it for it in SHEETS), *map(file_of, arguments.input))
    if deals_anew:
        dealt = game.deals(arguments.count, seed=arguments.seed, **request_of(arguments))
        if arguments.seed is None:
            note(f"seed: {dealt.seed}")
        deals = convert(dealt, solve=arguments.solve)
    else:
        deals = convert(*arguments.input, encoding=arguments.encoding, **shared.edits_of(arguments))
    paths = handouts(game, boards := list(shared.counted(deals)), folder)
    if deals_anew:  # for the dealing machine, and for next time
        game.write(boards, path := folder / "boards.pbn")
        paths.append(path)
    report(map(str, paths))
