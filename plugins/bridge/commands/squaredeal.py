"""`cardkit bridge squaredeal`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardkit import InputError, translate
from cardkit.commands import note

from ..vocabulary import dealer_of, vulnerability_of
from . import shared


def command(parser: ArgumentParser) -> shared.Action:
    """Check a SquareDeal set and deal it again."""
    parser.add_argument("description", type=Path, metavar="FILE.sqd")
    parser.add_argument("--keys", type=Path, metavar="FILE.sqk", help="by default, beside the .sqd")
    parser.add_argument("--phase", type=int, metavar="N", help="only this phase")
    parser.add_argument("--session", type=int, metavar="N", help="only this session")
    parser.add_argument("--reserve", action="store_true", help="the reserve boards")
    shared.add_language(parser)
    shared.add_outputs(parser)
    shared.add_solve(parser)
    return _run


def _run(arguments: Namespace) -> int:
    from ..sets import convert
    from ..squaredeal import DealSet

    keys = arguments.keys or arguments.description.with_suffix(".sqk")
    shared.refuse_overwriting(arguments.output, arguments.description, keys, arguments.rules)
    published, game = DealSet(arguments.description, keys), shared.game_for_printing(arguments)
    if not published.keys_are_genuine():
        note("cardkit: " + translate("the keys in {} do not match the published hash", keys))
        return 1
    sessions = list(published.sessions(arguments.phase, arguments.session))
    if not sessions:
        raise InputError(translate("the set has no such phase and session"))
    note(translate("the keys match the published hash"))
    deals = (
        game.make_deal(
            hands,
            board,
            event=f"{published.name}: {session.title}",
            phase=session.phase,
            session=session.number,
            board=board,
            dealer=dealer_of(board),
            vulnerable=vulnerability_of(board),
        )
        for session in sessions
        for board, hands in zip(
            session.boards, published.hands(session, arguments.reserve), strict=False
        )
    )
    shared.write(game, convert(deals, solve=arguments.solve), arguments)
    return 0
