"""`cardkit commit`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from ..proof.commitment import commit
from ..support.errors import InputError
from ..support.translation import translate
from .arguments import GAME, add_count, add_examples, add_flags, game_of, request_of
from .terminal import note, report


def command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    """Commit to deals before they are dealt. Writes NAME.secret and NAME.commitment."""
    parser.add_argument("name", metavar="NAME")
    add_count(parser, "how many deals", required=True)
    parser.add_argument(
        "--public-is", required=True, metavar="TEXT", help="describes a value that nobody knows yet"
    )
    add_flags(parser, *GAME, "--first", "--generator", "--where", "--give", "--lang")
    add_examples(
        parser, '--rules duplicate -n 32 --public-is "the Dow at the close on 8 January" cup'
    )
    return _run


def _run(arguments: Namespace) -> None:
    if arguments.seed is not None:
        raise InputError(translate("the secret decides the deals, so --seed cannot be used"))
    if arguments.load:
        raise InputError(
            translate("a commitment cannot bind code from --load; install the plugin instead")
        )
    name, first = arguments.name, 1 if arguments.first is None else arguments.first
    game, request = game_of(arguments), request_of(arguments)
    report(
        [commit(game, arguments.count, name, public_is=arguments.public_is, first=first, **request)]
    )
    advice = "Publish {0}.commitment now. Keep {0}.secret to yourself until play is over."
    note(translate(advice, name))
    note(translate("The public value must be one number, a hexadecimal hash, or letters."))
