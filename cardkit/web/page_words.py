"""Rewords errors and warnings for the page, whose users never saw a flag or a file."""

import re
from collections.abc import Iterable
from typing import Any
from warnings import WarningMessage

from ..support.errors import CardkitWarning, InputError, NoMatchError
from ..support.translation import translate

_MOST_NOTES = 8
#: Finds the field in an error's location. `rules.yaml:3:5` is line 3 of the field `rules`, and
#: `--set cards` is the field `set.cards`.
_LOCATION = re.compile(r"(?:--set (?P<option>[\w.-]+)|(?P<field>\w+))[^:]*(?::(?P<line>\d{1,9}))?")
#: The start of a warning about a line of a file or of a condition.
_PLACE = re.compile(r"(?:\S+\.\w+:(?P<line>\d+)(?::\d+)?|\w+:\d+:\d+): ")
#: A clause that advises a flag, with the mark before it. Users' own text stands in quotes.
_ADVICE = re.compile(r"[,;.，；。][^,;.，；。'\"\n]*?(?<![\w'\"-])--[a-z][^,;，；。\n]*")


def in_page_words(message: str) -> str:
    """Return a message with a line number for any file's name, and without advice on flags."""
    if place := _PLACE.match(message):
        rest = message[place.end() :]
        message = translate("Line {}: {}", place["line"], rest) if place["line"] else rest
    return _ADVICE.sub("", message)


def notes_of(caught: Iterable[WarningMessage]) -> list[str]:
    """Return the first few of cardkit's own warnings, each once."""
    notes = (str(warning.message) for warning in caught if warning.category is CardkitWarning)
    return list(dict.fromkeys(map(in_page_words, notes)))[:_MOST_NOTES]


def too_rare(error: NoMatchError) -> InputError:
    """Put a plain sentence before the report of a search that fell short."""
    advice = translate("No deal, or hardly any, has all that you ask for. Loosen a limit.")
    return InputError(f"{advice}\n({in_page_words(str(error))})")


def error_json(error: InputError) -> dict[str, Any]:
    """Describe an error for the page, with the field and line that it points at, if any."""
    field, line = error.option, 0
    if found := _LOCATION.match(error.where):
        field = f"set.{found['option']}" if found["option"] else found["field"]
        line = int(found["line"] or 0)
    return {"message": in_page_words(error.message), "field": field, "line": line}
