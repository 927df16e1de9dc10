"""`cardkit bridge run`."""

import re
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import fields
from itertools import chain
from typing import Any

import cardkit
from cardkit import Deal, Game, InputError, translate
from cardkit.commands import add_flags, note

from ..small_files import MAX_BYTES, read_whole
from ..vocabulary import VULNERABILITIES
from . import shared


def command(parser: ArgumentParser) -> shared.Action:
    """Run a script in dealer's language."""
    parser.add_argument("script", nargs="?", default="-", help="a file; by default standard input")
    parser.add_argument("-s", "--seed", metavar="TEXT", help="repeat a run")
    parser.add_argument("-p", dest="produce", type=int, metavar="N", help="stop after N matches")
    parser.add_argument("-g", dest="generate", type=int, metavar="N", help="stop after N tries")
    parser.add_argument("-q", dest="quiet", action="store_true", help="leave out printpbn's output")
    parser.add_argument(
        "-P",
        dest="par_vulnerable",
        type=int,
        choices=range(len(VULNERABILITIES)),
        metavar="N",
        help="who is vulnerable for par: 0 nobody, 1 NS, 2 EW, 3 both",
    )
    add_flags(parser, "--shuffle", help="the method; `direct` pins the deals")
    add_flags(parser, "--give", default=[], help="as predeal")
    add_flags(parser, "--set", help="an option, such as event or turn")
    add_flags(parser, "--load", help="more functions")
    parser.add_argument("--jobs", type=int, metavar="N", help="threads; by default all cores")
    shared.add_outputs(parser)
    shared.add_language(parser)
    parser.add_argument("--handouts", metavar="FOLDER", help="write a class's sheets there")
    for digit in range(10):
        meaning = SUPPRESS if digit else "what $0 stands for; -1 to -9 do the same for $1 to $9"
        parser.add_argument(f"-{digit}", dest=f"text_{digit}", metavar="TEXT", help=meaning)
    return _run


def _read_script(name: str) -> str:
    content = read_whole(name, translate("a script"))
    if b"\0" in content:
        raise InputError(translate("this is not UTF-8 text; save it as UTF-8"), name)
    # Old scripts have Latin-1 in their comments, where it does no harm.
    return content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n").replace("\r", "\n")


def _script_with_variables(arguments: Namespace) -> str:
    """Read the script, and replace each of $0 to $9 that a flag gives a value."""

    def value(match: re.Match[str]) -> str:
        given: str | None = getattr(arguments, f"text_{match[1]}")
        return match[0] if given is None else given

    text = _read_script(arguments.script)
    if sum(len(value(variable)) for variable in re.finditer(r"\$([0-9])", text)) > MAX_BYTES:
        raise InputError(translate("a script may be at most 1 MiB"), arguments.script)
    return re.sub(r"\$([0-9])", value, text)


def _game_for_dealing(arguments: Namespace) -> tuple[Game, bool]:
    """Return the game to deal with, and whether `--set` also has options for writing boards."""
    from ..duplicate_plugin import Duplicate

    options: dict[str, Any] = dict(shared.split_pairs(arguments.set))
    with suppress(InputError):  # a loaded plugin keeps its own options, whatever their names
        return cardkit.load("bridge", load=arguments.load, **options), False
    cardkit.load("duplicate", load=arguments.load, **options)  # refuses an unknown option
    board_options = {field.name for field in fields(Duplicate)}
    deal_options = {
        key: value
        for key, value in options.items()
        if key.removeprefix("duplicate.") not in board_options
    }
    return cardkit.load("bridge", load=arguments.load, **deal_options), True


def _run(arguments: Namespace) -> int:
    from ..scripts.printing import Pbn
    from ..scripts.run import Run
    from ..scripts.statements import Script

    shared.refuse_overwriting(arguments.output, arguments.script, arguments.rules, *arguments.load)
    game, has_board_options = _game_for_dealing(arguments)
    writes = bool(arguments.output or arguments.format or arguments.handouts)
    if (has_board_options or arguments.rules or arguments.lang) and not writes:
        raise InputError(
            translate("those options are for boards that are written; add -o or --handouts")
        )
    name = "script" if arguments.script == "-" else arguments.script
    par_vulnerable = dict(enumerate(VULNERABILITIES)).get(arguments.par_vulnerable)
    script = Script(game.parser(_script_with_variables(arguments), name), par_vulnerable)
    for seat, cards in shared.split_pairs(arguments.give):
        script.given.setdefault(seat, []).append(cards)
    actions = [
        action for action in script.actions if not (arguments.quiet and isinstance(action, Pbn))
    ]
    limits = {
        name: getattr(arguments, name)
        for name in ("generate", "produce")
        if getattr(arguments, name)
    }
    how = {name: getattr(arguments, name) for name in ("seed", "jobs", "shuffle")}
    run = Run(
        game, script, actions if script.has_actions or not writes else [], limits, writes, **how
    )

    # Boards on standard output must not be mixed with what the script prints.
    boards_to_stdout = "-" in arguments.output or (arguments.format and not arguments.output)
    write = (sys.stderr if boards_to_stdout else sys.stdout).write
    if writes:
        _write(
            shared.game_for_printing(arguments),
            chain.from_iterable(run.deal(write)),
            vars(script.heading),
            arguments,
        )
    elif run.needs_deals:
        deque(run.deal(write), maxlen=0)
    else:
        run.simulate()
    write(run.ending())
    if not run.produced:
        note("cardkit: " + translate("no deal met the condition"))
    return int(not run.produced)


def _write(
    game: Game, deals: Iterator[Deal], heading: dict[str, Any], arguments: Namespace
) -> None:
    from ..handing_out import handouts
    from ..sets import convert

    if (first := next(deals, None)) is None:
        return  # With no deals to write, older files stay as they are.
    edits = {
        "event": heading["title"],
        "dealer": heading["dealer"],
        "vulnerable": heading["vulnerable"],
    }
    edits |= {
        name: value for name, value in shared.edits_of(arguments).items() if value is not None
    }
    boards: Iterable[Deal] = convert(chain([first], deals), first=1, **edits)
    if arguments.handouts:
        handouts(game, boards := list(boards), arguments.handouts)
    if arguments.output or arguments.format:
        game.write(boards, *arguments.output, format=arguments.format)
