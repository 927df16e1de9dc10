"""`cardkit verify`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from ..proof.commitment import verify
from .arguments import add_examples, add_flags, number
from .terminal import report


def command(parser: ArgumentParser) -> Callable[[Namespace], int]:
    """Check played deals against a commitment. Exits with 1 if anything differs."""
    parser.add_argument("commitment", metavar="NAME.commitment")
    add_flags(parser, "--secret", "--public", required=True)
    parser.add_argument(
        "--deals",
        required=True,
        action="append",
        metavar="FILE",
        help="the deals that were played; may be repeated",
    )
    parser.add_argument(
        "--first", type=number, metavar="K", help="the first deal of a file that has no numbers"
    )
    add_flags(parser, "--max-tries")
    add_examples(parser, "cup.commitment --secret cup.secret --public 43275.91 --deals cup.pbn")
    return _run


def _run(arguments: Namespace) -> int:
    differences = verify(
        arguments.commitment,
        arguments.secret,
        arguments.public,
        *arguments.deals,
        first=arguments.first,
        max_tries=arguments.max_tries,
    )
    verdict = "Not verified:" if differences else "Verified: these are the committed deals."
    report([verdict, *(f"  {difference}" for difference in differences)])
    return int(bool(differences))
