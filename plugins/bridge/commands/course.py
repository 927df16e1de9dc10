"""`cardkit bridge course`."""

from argparse import ArgumentParser, Namespace
from secrets import token_hex

from cardkit.commands import add_flags, note, progress_bar, report

from . import shared


def command(parser: ArgumentParser) -> shared.Action:
    """Write the sheets of a beginners' course of ten weeks, or of some of its weeks."""
    parser.add_argument("weeks", nargs="*", metavar="WEEK", help="as 3 or 1-5 (default: all ten)")
    parser.add_argument("-o", "--output", required=True, metavar="FOLDER", help="where they go")
    parser.add_argument(
        "--system",
        type=str.lower,
        choices=("standard", "acol"),
        default="standard",
        help="Standard American (the default) or Acol",
    )
    add_flags(parser, "--seed", "--set", "--lang")
    return _run


def _run(arguments: Namespace) -> None:
    from ..beginners_course import course

    seed = token_hex(16) if arguments.seed is None else arguments.seed
    options = {name: value.strip() for name, value in shared.split_pairs(arguments.set)}
    with progress_bar(None) as progress:
        index, *sheets = course(
            arguments.output,
            ",".join(arguments.weeks) or None,
            system=arguments.system,
            seed=seed,
            lang=arguments.lang,
            options=options,
            progress=progress,
        )
    if arguments.seed is None:
        note(f"seed: {seed}")
    report(map(str, [index, *dict.fromkeys(sheet.parent for sheet in sheets)]))
