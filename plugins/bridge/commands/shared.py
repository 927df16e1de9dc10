"""The flags and the chores that several commands have."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from cardkit import Deal, Game, InputError
from cardkit.commands import add_flags, game_of, note, progress_bar

Action = Callable[[Namespace], int | None]


def add_inputs(parser: ArgumentParser, count: str = "+") -> None:
    kinds = "PBN, LIN, DUP, BRI, DGE, DLM, cardkit's JSON or CSV, or a deal such as 'N:AK2.Q...'"
    parser.add_argument("input", nargs=count, metavar="IN", help=kinds)
    parser.add_argument("--encoding", metavar="NAME", help="of the input, such as gbk or big5")


def add_outputs(parser: ArgumentParser) -> None:
    add_flags(parser, "--output")
    parser.add_argument("--format", metavar="NAME", help="pbn, lin, links, dup, html, handout...")


def add_language(parser: ArgumentParser) -> None:
    """Add the flags that choose the words in which boards are printed."""
    add_flags(parser, "--rules", help="a rule file whose names and look to print with")
    add_flags(parser, "--lang", metavar="LANG", help="en, zh, or a language of the rule file")


def add_solve(parser: ArgumentParser) -> None:
    parser.add_argument("--solve", action="store_true", help="add makeable contracts and par")


def pairs(flags: Iterable[str]) -> list[tuple[str, str]]:
    if lone := [flag for flag in flags if "=" not in flag]:
        raise InputError(f"expected NAME=VALUE, not {lone[0]!r}")
    return [(name.strip().lower(), value) for name, _, value in (it.partition("=") for it in flags)]


def edits_of(arguments: Namespace) -> dict[str, Any]:
    """What `--set` and `--solve` ask of boards that exist already, as `convert` takes it."""
    options = {key.removeprefix("duplicate."): it.strip() for key, it in pairs(arguments.set)}
    if "session_boards" in options:
        raise InputError("session_boards is for dealing; here, use --boards and --first")
    edits: dict[str, Any] = {
        name: options.get(name)
        for name in ("event", "site", "date", "dealer", "vulnerable", "turn")
    }
    is_set = options.get("solve", "").lower() in ("true", "yes", "on")
    return edits | {"solve": is_set or getattr(arguments, "solve", False)}


def game_for_printing(arguments: Namespace) -> Game:
    """Load the game that prints boards, and say how to supply a language that it lacks."""
    try:
        return game_of(arguments, "duplicate")
    except InputError as error:
        game_of(Namespace(**vars(arguments) | {"lang": None}), "duplicate")  # raises other faults
        advice = "To add a language, list it under `names` in a rule file, and give that to --rules"
        raise InputError(f"{error.message}. {advice}".replace("?.", "?"), error.where) from None


def game_for_edits(arguments: Namespace) -> Game:
    """It prints the boards. They are turned by `convert`, which knows more ways than it does."""
    names = (name.removeprefix("duplicate.") for name, _ in pairs(arguments.set))
    kept = [it for it, name in zip(arguments.set, names, strict=True) if name != "turn"]
    return game_for_printing(Namespace(**vars(arguments) | {"set": kept}))


def among(outputs: Iterable[str | Path], *inputs: str | Path | None) -> Iterator[str]:
    """The outputs that are inputs too."""
    files = [it for it in inputs if it and os.path.isfile(it)]
    return (str(it) for it in outputs if os.path.exists(it) and any(map(Path(it).samefile, files)))


def refuse_overwriting(outputs: Iterable[str | Path], *inputs: str | Path | None) -> None:
    for output in among(outputs, *inputs):
        raise InputError("this command reads that file, so it will not write over it", output)


def counted(deals: Iterable[Deal]) -> Iterator[Deal]:
    with progress_bar(None) as progress:
        for deal in deals:
            progress(1)
            yield deal


def write(game: Game, deals: Iterable[Deal], arguments: Namespace, view: str | None = None) -> None:
    # Boards that scroll past are their own sign of progress.
    shown = sys.stderr.isatty() and bool(arguments.output)
    deals = counted(deals) if shown else deals
    count = game.write(deals, *arguments.output, format=arguments.format, view=view)
    note("1 board" if count == 1 else f"{count:,} boards")
