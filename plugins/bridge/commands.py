"""`cardkit bridge`."""

import sys
import warnings
from argparse import ArgumentParser, Namespace
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from io import BytesIO
from itertools import islice
from pathlib import Path

import cardkit
from cardkit import Deal, Game, InputError

from .boards import dealer_of, vulnerability_of


def bridge(parser: ArgumentParser) -> Callable[[Namespace], int]:
    """Run dealer scripts, convert files of boards, and check SquareDeal sets."""
    commands = parser.add_subparsers(dest="action", required=True, metavar="COMMAND")

    def add(name: str, summary: str, example: str) -> ArgumentParser:
        epilog = f"example: cardkit bridge {name} {example}"
        return commands.add_parser(name, help=summary, description=summary, epilog=epilog)

    run = add("run", "Run a script in dealer's language.", "lesson.dlr -p 24 -s 7")
    run.add_argument("script", nargs="?", default="-", help="a file; by default standard input")
    run.add_argument("-s", "--seed", metavar="TEXT", help="repeat a run")
    run.add_argument("-p", dest="produce", type=int, metavar="N", help="stop after N matches")
    run.add_argument("-g", dest="generate", type=int, metavar="N", help="stop after N tries")
    run.add_argument("-q", dest="quiet", action="store_true", help="leave out printpbn's output")
    run.add_argument("--shuffle", metavar="NAME", help="the method; `direct` pins the deals")
    run.add_argument("--give", action="append", default=[], metavar="SEAT=CARDS", help="as predeal")
    run.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="an option")
    run.add_argument(
        "--load", action="append", default=[], metavar="FILE.py", help="more functions"
    )
    run.add_argument("--jobs", type=int, metavar="N", help="threads; by default all cores")

    convert = add("convert", "Convert boards to other formats.", "monday.pbn -o monday.dup")
    convert.add_argument("input", help="PBN, LIN, DUP, BRI, DGE, or cardkit's JSON or CSV")
    convert.add_argument("--encoding", metavar="NAME", help="of the input, such as gbk or big5")

    square = add("squaredeal", "Check a SquareDeal set and deal it again.", "cup.sqd --phase 1")
    square.add_argument("description", type=Path, metavar="FILE.sqd")
    square.add_argument("--keys", type=Path, metavar="FILE.sqk", help="by default, beside the .sqd")
    square.add_argument("--phase", type=int, metavar="N", help="only this phase")
    square.add_argument("--session", type=int, metavar="N", help="only this session")
    square.add_argument("--reserve", action="store_true", help="the reserve boards")

    for command in (convert, square):
        command.add_argument(
            "-o",
            "--output",
            action="append",
            default=[],
            metavar="FILE",
            help="write a file, in the format of its extension",
        )
        command.add_argument(
            "--format", metavar="NAME", help="pbn, lin, links, dup, html, jsonl..."
        )
        command.add_argument("--solve", action="store_true", help="add makeable contracts and par")
    return lambda it: {"run": _run, "convert": _convert, "squaredeal": _squaredeal}[it.action](it)


def _run(arguments: Namespace) -> int:
    from .scripts.run import run_script

    return run_script(arguments)


def _convert(arguments: Namespace) -> int:
    game = cardkit.load("duplicate")
    read = partial(game.read, arguments.input, encoding=arguments.encoding)
    for output in _among(arguments.output, arguments.input):
        _refuse_loss(game, read(), output, arguments.format or Path(output).suffix[1:])
    return _write(game, read(), arguments)


def _among(outputs: Iterable[str], *inputs: str | Path) -> Iterator[str]:
    files = [Path(it) for it in inputs if Path(it).is_file()]
    return (it for it in outputs if Path(it).exists() and any(map(Path(it).samefile, files)))


def _refuse_loss(game: Game, deals: Iterable[Deal], path: str, format: str) -> None:
    """A file may be written over only if each of its lines would be written again."""
    with warnings.catch_warnings(action="ignore"):
        game.write(deals, again := BytesIO(), format=format.lower().replace("ndjson", "jsonl"))
    kept = Counter(map(bytes.strip, again.getvalue().splitlines()))
    for number, line in enumerate(Path(path).read_bytes().removeprefix(BOM_UTF8).splitlines(), 1):
        kept[line := line.strip()] -= 1
        if line and kept[line] < 0:
            message = "writing over this input would lose or change this line; pick another output"
            raise InputError(message, f"{path}:{number}")


def _squaredeal(arguments: Namespace) -> int:
    from .squaredeal import DealSet

    keys = arguments.keys or arguments.description.with_suffix(".sqk")
    for output in _among(arguments.output, arguments.description, keys):
        raise InputError("this command reads that file, so it will not write over it", output)
    published, game = DealSet(arguments.description, keys), cardkit.load("duplicate")
    if not published.keys_are_genuine():
        print(f"cardkit: the keys in {keys} do not match the published hash", file=sys.stderr)
        return 1
    sessions = list(published.sessions(arguments.phase, arguments.session))
    if not sessions:
        raise InputError("the set has no such phase and session")
    print("the keys match the published hash", file=sys.stderr)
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
    return _write(game, deals, arguments)


def _write(game: Game, deals: Iterable[Deal], arguments: Namespace) -> int:
    if arguments.solve:
        from rich.console import Console
        from rich.progress import track

        shown = sys.stderr.isatty() and bool(arguments.output)
        console = Console(stderr=True)
        deals = track(
            _solved(game, iter(deals)),
            "solving",
            console=console,
            transient=True,
            disable=not shown,
        )
    count = game.write(deals, *arguments.output, format=arguments.format)
    print("1 board" if count == 1 else f"{count:,} boards", file=sys.stderr)
    return 0


def _solved(game: Game, deals: Iterator[Deal]) -> Iterator[Deal]:
    from .solver import analyse

    while some := list(islice(deals, 4)):
        dealers = [it.facts.get("dealer") or dealer_of(it.number) for it in some]
        vulnerable = [it.facts.get("vulnerable") or vulnerability_of(it.number) for it in some]
        for deal, facts in zip(some, analyse(some, dealers, vulnerable), strict=True):
            yield game.make_deal(deal.hands, deal.number, **{**deal.facts, **facts})
