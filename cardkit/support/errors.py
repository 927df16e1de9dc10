"""What can go wrong, and the helpers that word it."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from operator import index
from types import ModuleType
from typing import Any


class InputError(ValueError):
    """An argument, rule file, option, expression or file is wrong.

    The command line exits with 2. A plugin that raises this passes the name of an `option`, so that
    the message can point at the line that set it.
    """

    def __init__(self, message: str, where: str = "", option: str = "") -> None:
        super().__init__(message, where, option)
        #: These say what is wrong, the file or line that has it, and the option that is at fault.
        self.message, self.where, self.option = message, where, option

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" if self.where else self.message


class PluginError(InputError):
    """A plugin cannot be loaded, raised an exception or returned something wrong."""


class NoMatchError(Exception):
    """A search found fewer deals than were asked for.

    It is raised after the deals that were found have been given. The command line exits with 1.
    """

    #: The `Simulation` of the matches so far if `Game.simulate` raised this, and otherwise `None`.
    partial: Any = None


class CardkitWarning(UserWarning):
    """A warning that the work goes on, but perhaps not as you meant, as with a biased shuffle."""


def warn(message: str) -> None:
    warnings.warn(message, CardkitWarning, stacklevel=3)


def quote(text: object) -> str:
    shown = str(text)
    return repr(shown if len(shown) <= 60 else shown[:57] + "...")


def abridged(words: Sequence[str], most: int, separator: str = " ") -> str:
    return separator.join([*words[:most], "..."] if len(words) > most else words)


def unknown(
    kind: str, word: str, choices: Iterable[str], spell: Callable[[str], str] = quote
) -> str:
    """Say that a word is unknown, and what was probably meant. `spell` puts that in quotes."""
    from difflib import get_close_matches

    known, typed = {choice.casefold(): choice for choice in choices}, word.casefold()[:60]
    # Two letters are often swapped, and difflib rates that poorly in a short word.
    anagrams = [name for name in known if sorted(name) == sorted(typed)]
    if close := get_close_matches(typed, anagrams or known, n=1, cutoff=0 if anagrams else 0.55):
        advice = f"did you mean {spell(known[close[0]])}?"
    elif known:
        advice = "choose from " + abridged(list(known.values()), 16, ", ")
    else:
        advice = "there are none here"
    return f"unknown {kind} {quote(word)}; {advice}"


def require(module: str, extra: str) -> ModuleType:
    """Import a module that comes with one of cardkit's extras."""
    try:
        return import_module(module)
    except ImportError:
        raise InputError(
            f"this needs {module.split('.')[0]}, from the {extra} extra; "
            f'in cardkit\'s folder, run: pip install ".[{extra}]"'
        ) from None


def whole_number(name: str, value: object, low: int, high: int) -> int:
    if (
        isinstance(value, bool)
        or not hasattr(value, "__index__")
        or not low <= index(value) <= high
    ):
        raise InputError(f"{name} must be a whole number from {low} to {high:,}, not {value!r}")
    return index(value)
