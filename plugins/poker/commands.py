"""`cardkit poker`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from cardkit.commands import add_flags, game_of, note, progress_bar, report


def poker(parser: ArgumentParser) -> Callable[[Namespace], None]:
    """Work out how often poker hands and ranges win."""
    commands = parser.add_subparsers(dest="action", required=True, metavar="COMMAND")
    summary = "The share of the pot that each of two to nine hands or ranges wins."
    epilog = "example: cardkit poker equity AsKd QQ+,AKs --board Qs7d2c"
    command = commands.add_parser("equity", help=summary, description=summary, epilog=epilog)
    command.add_argument("hands", nargs="+", metavar="HAND", help="AsKd, QQ+,AKs, random...")
    command.add_argument(
        "--board", action="append", default=[], metavar="CARDS", help="the shared cards so far"
    )
    command.add_argument(
        "--dead", action="append", default=[], metavar="CARDS", help="cards that are out of play"
    )
    command.add_argument(
        "--by-hand", action="store_true", help="also give the equity of each hand in a range"
    )
    games = "holdem (the default), short-deck, omaha, omaha-hi-lo, stud, stud-hi-lo, razz or a file"
    add_flags(command, "--rules", help=games)
    add_flags(command, "-n", metavar="TRIES", help="take a sample, even where all can be counted")
    add_flags(command, "--set", "--seed", "--jobs")
    add_flags(command, "--format", "--lang")
    return _equity


def _equity(arguments: Namespace) -> None:
    from .shares import USUAL_TRIES, equity, split_hands

    hands = split_hands(arguments.hands)
    game = game_of(arguments, "holdem", players=len(hands))
    options = {name: getattr(arguments, name) for name in ("count", "seed", "jobs", "by_hand")}
    options |= {"board": " ".join(arguments.board), "dead": " ".join(arguments.dead)}
    with progress_bar(arguments.count or USUAL_TRIES) as progress:
        result = equity(game, hands, progress=progress, **options)
    if not result.exact and arguments.seed is None:
        note(f"seed: {result.seed}")
    if arguments.format == "json":
        note(str(result).rpartition("\n\n")[2])  # how the hands were understood
    report([json.dumps(result.to_dict()) if arguments.format == "json" else str(result)])
