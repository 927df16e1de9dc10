"""The flags and helpers that several commands share."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from cardkit import Deal, Game, InputError, translate
from cardkit.commands import add_flags, game_of, note, progress_bar

Action = Callable[[Namespace], int | None]


def add_inputs(parser: ArgumentParser, count: str = "+") -> None:
    kinds = "PBN, LIN, DUP, BRI, DGE, DLM, cardkit's JSON or CSV, a link, or a deal as 'N:AK2.Q...'"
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


def split_pairs(flags: Iterable[str]) -> list[tuple[str, str]]:
    """Split each NAME=VALUE into its name, in lower case, and its value."""
    if lone := [flag for flag in flags if "=" not in flag]:
        raise InputError(translate("expected NAME=VALUE, not {!r}", lone[0]))
    parts = (flag.partition("=") for flag in flags)
    return [(name.strip().lower(), value) for name, _, value in parts]


def edits_of(arguments: Namespace) -> dict[str, Any]:
    """Return the arguments of `convert` that `--set` and `--solve` stand for."""
    options = {
        key.removeprefix("duplicate."): value.strip() for key, value in split_pairs(arguments.set)
    }
    if "session_boards" in options:
        raise InputError(translate("session_boards is for dealing; here, use --boards and --first"))
    if "makes" in options:
        raise InputError(translate("makes is for dealing a lesson; here, --solve shows what makes"))
    edits: dict[str, Any] = {
        name: options.get(name)
        for name in ("event", "site", "date", "dealer", "vulnerable", "turn", "declarer")
    }
    is_set = options.get("solve", "").lower() in ("true", "yes", "on")
    return edits | {"solve": is_set or getattr(arguments, "solve", False)}


def game_for_printing(arguments: Namespace) -> Game:
    """Load the game that prints boards, and say how to supply a language that it lacks."""
    try:
        return game_of(arguments, "duplicate")
    except InputError as error:
        game_of(Namespace(**vars(arguments) | {"lang": None}), "duplicate")  # raises other faults
        message = translate(
            "{}. To add a language, list it under `names` in a rule file, and give that to --rules",
            error.message,
        )
        raise InputError(message.replace("?.", "?").replace("？。", "？"), error.where) from None


def game_for_edits(arguments: Namespace) -> Game:
    """Load the game that prints edited boards.

    The option `turn` is left to `convert`, which can rotate boards in more ways than the game can.
    """
    names = (name.removeprefix("duplicate.") for name, _ in split_pairs(arguments.set))
    kept = [flag for flag, name in zip(arguments.set, names, strict=True) if name != "turn"]
    return game_for_printing(Namespace(**vars(arguments) | {"set": kept}))


def outputs_among(outputs: Iterable[str | Path], *inputs: str | Path | None) -> Iterator[str]:
    """Yield each output that is the same file as one of the inputs."""
    files = [path for path in inputs if path and os.path.isfile(path)]
    for output in outputs:
        if os.path.exists(output) and any(map(Path(output).samefile, files)):
            yield str(output)


def refuse_overwriting(outputs: Iterable[str | Path], *inputs: str | Path | None) -> None:
    if output := next(outputs_among(outputs, *inputs), None):
        raise InputError(
            translate("this command reads that file, so it will not write over it"), output
        )


def with_progress(deals: Iterable[Deal]) -> Iterator[Deal]:
    with progress_bar(None) as progress:
        for deal in deals:
            progress(1)
            yield deal


def write(game: Game, deals: Iterable[Deal], arguments: Namespace, view: str | None = None) -> None:
    """Write boards to the command's outputs, and note how many there were."""
    # Boards that scroll past are their own sign of progress.
    shows_progress = sys.stderr.isatty() and bool(arguments.output)
    deals = with_progress(deals) if shows_progress else deals
    count = game.write(deals, *arguments.output, format=arguments.format, view=view)
    note(translate("1 board") if count == 1 else translate("{:,} boards", count))
