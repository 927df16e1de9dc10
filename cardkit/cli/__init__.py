"""The command line. Each command is a module with a function like `deal.command`."""

import atexit
import gc
import io
import signal
import sys
import warnings
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import lru_cache
from importlib import import_module
from itertools import pairwise
from typing import Any

from .. import __version__
from ..plugging.blame import blaming
from ..plugging.registry import Entry
from ..plugging.releases import came_later
from ..support.activity import listening
from ..support.errors import CardkitWarning, InputError, NoMatchError
from ..support.targets import is_closed_pipe
from ..support.translation import language, speaking
from .terminal import StatusLine, flush_output, note, take_over_streams

COMMANDS = {
    "deal": "Deal cards",
    "simulate": "Gather statistics over many deals",
    "odds": "Work out how likely a condition is",
    "audit": "Test a shuffle, or a file of deals, for bias",
    "commit": "Commit to deals before they are dealt",
    "verify": "Check played deals against a commitment",
    "web": "Open cardkit as a page in your browser",
    "rules": "List the games, or print a rule file to copy",
    "plugins": "List the installed plugins",
    "new-plugin": "Start a package with a game of your own",
}
_EXAMPLES = """
examples:
  cardkit deal --rules bridge.yaml
  cardkit deal --rules holdem --set players=3 --seed 7
  cardkit odds --rules doudizhu --where "count(p1, RJ BJ) == 2"

`cardkit COMMAND --help` says more."""


def _help() -> str:
    from ..plugging.discovery import installed_entries

    added = {
        name: (entry.value.__doc__ or "").strip() for name, entry in installed_entries("commands")
    }
    lines = [
        f"  {name:12}{text.splitlines()[0].rstrip('.') if text else ''}"
        for name, text in (COMMANDS | added).items()
    ]
    usage = "usage: cardkit COMMAND ... | --version\n\nFair, repeatable and fast card dealing.\n"
    return "\n".join([usage, "commands:", *lines, _EXAMPLES])


def _find(name: str) -> Entry:
    """Return the command of that name. A plugin keeps a name that it could have had first."""
    from ..plugging.discovery import find_command, installed_entries

    gives_way = name in COMMANDS and came_later("command", name)
    if gives_way and (from_plugin := dict(installed_entries("commands")).get(name)):
        return from_plugin
    if name == "web":
        from ..web.launch import command

        return Entry(command)
    if name in COMMANDS:
        return Entry(import_module(f".{name.replace('-', '_')}", __name__).command)
    return find_command(name, COMMANDS)


def run_command(
    name: str, words: Sequence[str], instead: Callable[[Namespace], Any] | None = None
) -> Any:
    """Parse a command's arguments, run it, and return its exit status.

    If `instead` is given, call that with the parsed arguments and return its result.
    """
    from .arguments import Arguments

    with speaking(_language_in(words) or language.get()):
        entry = _find(name)
        with blaming(entry.plugin, f"its command {name}", also_exits=False):
            parser = Arguments(prog=f"cardkit {name}", description=entry.value.__doc__)
            carry_out = entry.value(parser)
            arguments = parser.parse_args(words)
            return instead(arguments) if instead else int(carry_out(arguments) or 0)


def _language_in(words: Sequence[str]) -> str:
    """Return the value of `--lang`, before parsing, so that it covers mistakes in other flags."""
    parts = [part for word in words for part in word.split("=", 1)]
    named = [value for flag, value in pairwise(parts) if flag == "--lang"]
    return named[-1].strip().lower() if named else ""


def _run(arguments: Sequence[str]) -> int:
    name, *rest = arguments or ["--help"]
    if name in ("--version", "-h", "--help", "help"):
        print(f"cardkit {__version__}" if name == "--version" else _help())
        return 0
    return int(run_command(name, rest))


def _stop(number: int, frame: object) -> None:
    raise KeyboardInterrupt


def _take_over_process() -> None:
    """Set up the streams, signals and garbage collector of a process that only runs cardkit."""
    take_over_streams()
    for name in ("SIGTERM", "SIGHUP", "SIGQUIT"):  # so that no half-written file is left
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _stop)
    # Collecting garbage among the imports, and again at exit, is a tenth of a single deal.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status. The default is the process's arguments."""
    if arguments is None:
        _take_over_process()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        status = listening(StatusLine()) if sys.stderr.isatty() else nullcontext()
        with warnings.catch_warnings(), status:
            warnings.simplefilter("always", CardkitWarning)
            note_once = lru_cache(maxsize=64)(note)
            warnings.showwarning = lambda message, *_, **__: note_once(
                f"cardkit: warning: {message}"
            )
            try:
                return _run(sys.argv[1:] if arguments is None else arguments)
            finally:
                flush_output()
    except (InputError, NoMatchError) as error:
        note(f"cardkit: {error}")
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        note("cardkit: stopped")
        return 130
    except OSError as error:
        if is_closed_pipe(error):
            return 0
        note(f"cardkit: {error}")
        return 2
