"""Keeps an engine from the machine's files, even if a plugin takes an option for a path."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from traceback import walk_stack
from typing import Any

from ..support.errors import InputError
from ..support.translation import translate
from .games import rule_files

#: What the system says of itself, which libraries read to size their work.
_HARMLESS = (os.devnull, "/proc/cpuinfo", "/proc/meminfo")
_WRITING = os.O_WRONLY | os.O_RDWR


def confine(folder: str) -> None:
    """Limit this process, for good, to the files in a folder and to reading installed packages."""
    own = Path(folder).resolve()
    games = [os.path.dirname(path) for path in rule_files().values()]
    known = {Path(path).resolve() for path in (*games, *_HARMLESS)}

    def guard(event: str, arguments: tuple[Any, ...]) -> None:
        if event != "open" or isinstance(arguments[0], int):
            return
        path = Path(os.fsdecode(arguments[0])).resolve()
        within = {path, *path.parents}
        if own in within or path == Path(os.devnull):
            return
        if _is_importing():
            return
        if not within & known:
            known.update(Path(package).resolve() for package in _package_folders())
        if arguments[2] & _WRITING or not within & known:
            raise InputError(translate("the page cannot use files on this computer"))

    sys.addaudithook(guard)


def _is_importing() -> bool:
    """Return whether Python is loading a module or listing packages, which no request controls."""
    callers = (frame.f_globals.get("__name__", "") for frame, _ in walk_stack(None))
    return any(
        caller.startswith(("importlib._bootstrap", "importlib.metadata")) for caller in callers
    )


def _package_folders() -> Iterator[str]:
    for module in list(sys.modules.values()):
        yield from getattr(module, "__dict__", {}).get("__path__") or ()
