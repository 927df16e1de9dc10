"""`cardkit deck`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator

from cardkit import DeckList, InputError, translate
from cardkit.commands import add_flags, game_of, note, progress_bar, report

_EXAMPLE = (
    'example: cardkit deck odds burn.txt --tag land="Mountain, Forest" '
    '--want "count(p1, land) >= turn" --keep "count(p1, land) in 2..5"'
)


def deck(parser: ArgumentParser) -> Callable[[Namespace], None]:
    """Read a deck list, and work out its odds by turn."""
    commands = parser.add_subparsers(dest="action", required=True, metavar="COMMAND")
    summary = "The cards that a list is read as, and those that are left out."
    show = commands.add_parser("show", help=summary, description=summary)
    summary = "The chance of holding some cards by each turn, with mulligans."
    odds = commands.add_parser("odds", help=summary, description=summary, epilog=_EXAMPLE)
    for command in (show, odds):
        command.add_argument("list", metavar="LIST", help="a deck list, as a program exports it")
    add = odds.add_argument
    add(
        "--want",
        action="append",
        required=True,
        metavar="EXPR",
        help="a card, a tag, or a condition on the hand p1 and on `turn`; may be repeated",
    )
    add("--tag", action="append", default=[], metavar="NAME=CARDS", help="name a set of cards")
    add(
        "--cards",
        type=int,
        default=7,
        metavar="N",
        help="the size of the opening hand (default: 7)",
    )
    add("--turns", type=int, metavar="N", help="how many turns (default: 5)")
    add("--on-the-draw", action="store_true", help="draw a card on the first turn too")
    add(
        "--keep",
        action="append",
        metavar="EXPR",
        help="the condition on which an opening hand is kept",
    )
    add(
        "--mulligans",
        type=int,
        metavar="N",
        help="the most mulligans (default: 2 past the free ones)",
    )
    add("--free", type=int, default=0, metavar="N", help="how many mulligans cost no card")
    add_flags(odds, "-n", metavar="TRIES", help="the tries of an estimate, if it cannot be counted")
    add_flags(odds, "--seed", help="repeat an estimate")
    add_flags(odds, "--plot")
    for command in (show, odds):
        add_flags(command, "--format", "--lang", "--load")
    return lambda arguments: {"show": _show, "odds": _odds}[arguments.action](arguments)


def _show(arguments: Namespace) -> None:
    cards = DeckList.read(arguments.list, load=arguments.load)
    if arguments.format == "json":
        note(cards.summary())
        report([json.dumps(cards.to_dict())])
    else:
        report(_lines(cards))


def _lines(cards: DeckList) -> Iterator[str]:
    """Yield the lines that show a deck list: its cards, those left out, and a summary."""
    content = cards.to_dict()
    yield from (f"{copies} {name}" for name, copies in cards.items())
    for part, left_out in cards.left_out.items():
        yield from ("", translate("Left out ({}):", part))
        yield from (f"{copies} {name}" for name, copies in left_out.items())
    yield from ("", cards.summary())
    if tags := content.get("tags"):
        counts = (f"{tag} ({sum(map(cards.__getitem__, names))})" for tag, names in tags.items())
        yield translate("Tags: {}", ", ".join(counts))
    if rows := content.get("columns"):
        yield translate(
            "Columns: {}", ", ".join({name: None for row in rows.values() for name in row})
        )


def _odds(arguments: Namespace) -> None:
    tags: dict[str, str] = {}
    for text in arguments.tag:
        name, has_sign, cards = (part.strip() for part in text.partition("="))
        if not (name and has_sign):
            raise InputError(
                translate('write a tag as land="Meadow, Hill", not as {!r}', text), "--tag"
            )
        tags[name] = f"{tags[name]}, {cards}" if name in tags else cards
    game = game_of(arguments, "deck", list=arguments.list, cards=arguments.cards, tags=tags)
    names = ("turns", "on_the_draw", "keep", "mulligans", "free", "count", "seed")
    with progress_bar(None) as progress:
        odds = game.odds_by_turn(
            arguments.want, progress=progress, **{name: getattr(arguments, name) for name in names}
        )
    if odds.seed is not None and arguments.seed is None:
        note(f"seed: {odds.seed}")
    if arguments.format == "json":
        note(str(odds).rpartition("\n\n")[2])  # how the question was understood
    report([json.dumps(odds.to_dict()) if arguments.format == "json" else str(odds)])
    if arguments.plot:
        odds.plot(arguments.plot)
