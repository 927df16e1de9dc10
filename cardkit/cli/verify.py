"""`cardkit verify`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from ..proof.commitment import verify
from ..proof.stored import read_json
from ..support.errors import InputError
from ..support.translation import translate
from ..support.words import printable
from .arguments import add_examples, add_flags, number, public_of
from .terminal import report


def command(parser: ArgumentParser) -> Callable[[Namespace], int]:
    """Check played deals against a commitment. Exits with 1 if anything differs."""
    parser.add_argument("commitment", metavar="NAME.commitment")
    add_flags(parser, "--secret", required=True)
    add_flags(parser, "--public", "--player-seed")
    parser.add_argument(
        "--deals",
        action="append",
        default=[],
        metavar="FILE",
        help="the deals that were played; may be repeated",
    )
    parser.add_argument(
        "--play",
        action="append",
        default=[],
        metavar="FILE",
        help="a saved play, whose shuffles are checked too; may be repeated",
    )
    parser.add_argument(
        "--first", type=number, metavar="K", help="the first deal of a file that has no numbers"
    )
    add_flags(parser, "--max-tries", "--lang")
    add_examples(
        parser,
        "cup.commitment --secret cup.secret --public 43275.91 --deals cup.pbn",
        "hand.commitment --secret hand.secret --player-seed red --player-seed 42 --play hand.json",
    )
    return _run


def _run(arguments: Namespace) -> int:
    if not (arguments.deals or arguments.play):
        raise InputError(translate("say what was played, with --deals or --play"))
    differences = verify(
        arguments.commitment,
        arguments.secret,
        public_of(arguments),
        *arguments.deals,
        *(read_json(path, "play") for path in arguments.play),
        first=arguments.first,
        max_tries=arguments.max_tries,
    )
    if differences:
        verdict = translate("Not verified:")
    elif arguments.play:
        verdict = translate("Verified: these are the committed deals and shuffles.")
    else:
        verdict = translate("Verified: these are the committed deals.")
    report([verdict, *(f"  {printable(difference)}" for difference in differences)])
    return int(bool(differences))
