"""The exceptions and warnings, and helpers that build their messages."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from operator import index
from types import ModuleType
from typing import Any

from .translation import translate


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
    """Return a text in quotes, cut to 60 characters."""
    shown = str(text)
    return repr(shown if len(shown) <= 60 else shown[:57] + "...")


def abridge(words: Sequence[str], most: int, separator: str = " ") -> str:
    """Join the first `most` words, and add "..." if there are more."""
    return separator.join([*words[:most], "..."] if len(words) > most else words)


def unknown(
    kind: str, word: str, choices: Iterable[str], spell: Callable[[str], str] = quote
) -> str:
    """Return a message that a word is unknown, with the nearest choice or else a list of them.

    `kind` is an English noun such as "seat", which is translated here and so needs an entry in the
    catalogue. `spell` puts the nearest choice in quotes.
    """
    from difflib import get_close_matches

    known, typed = {choice.casefold(): choice for choice in choices}, word.casefold()[:60]
    # Two letters are often swapped, and difflib rates that poorly in a short word.
    anagrams = [name for name in known if sorted(name) == sorted(typed)]
    subject = (translate(kind), quote(word))
    if close := get_close_matches(typed, anagrams or known, n=1, cutoff=0 if anagrams else 0.55):
        return translate("unknown {} {}; did you mean {}?", *subject, spell(known[close[0]]))
    if known:
        listed = abridge(list(known.values()), 16, ", ")
        return translate("unknown {} {}; choose from {}", *subject, listed)
    return translate("unknown {} {}; there are none here", *subject)


def require(module: str, extra: str) -> ModuleType:
    """Import a module that comes with one of cardkit's extras."""
    try:
        return import_module(module)
    except ImportError:
        raise InputError(
            translate(
                'this needs {}, from the {} extra; in cardkit\'s folder, run: pip install ".[{}]"',
                module.split(".")[0],
                extra,
                extra,
            )
        ) from None


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """Return a value as an int, or raise `InputError` unless it is one from `low` to `high`.

    `name` is either an argument's name, or an English phrase that is translated here.
    """
    if (
        isinstance(value, bool)
        or not hasattr(value, "__index__")
        or not low <= index(value) <= high
    ):
        name = name if name.isidentifier() else translate(name)
        raise InputError(
            translate("{} must be a whole number from {} to {:,}, not {!r}", name, low, high, value)
        )
    return index(value)
