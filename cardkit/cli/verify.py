"""`cardkit verify`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from ..proof.commitment import verify
from ..support.words import printable
from .arguments import add_examples, add_flags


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
    add_examples(parser, "cup.commitment --secret cup.secret --public 43275.91 --deals cup.pbn")
    return _run


def _run(arguments: Namespace) -> int:
    differences = verify(arguments.commitment, arguments.secret, arguments.public, *arguments.deals)
    print("Not verified:" if differences else "Verified: these are the committed deals.")
    for difference in differences:
        print(f"  {printable(difference)}")
    return int(bool(differences))
