"""The files that the page offers for download."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from io import BytesIO

from ..formats.writer import BUILT_IN
from ..game import Game, blueprint_of
from ..model.deal import Deal
from ..plugging.discovery import default_entries, load_entry_point
from ..plugging.packages import DISTRIBUTION, entry_points, installed_state
from ..support.activity import Progress
from ..support.errors import InputError, unknown


def format_names(game: Game) -> list[str]:
    """Return the names of the formats to offer for a game: its own, and outside plugins'."""
    own = blueprint_of(game).hooks.entries("formats")
    return list({**BUILT_IN, **own, **dict.fromkeys(_outside_formats(installed_state()))})


@lru_cache(maxsize=1)
def _outside_formats(state: object) -> list[str]:
    names = list[str]()
    for entry in entry_points():
        with suppress(InputError):  # a broken plugin has no formats
            if entry.distribution != DISTRIBUTION:
                names += default_entries(load_entry_point(entry), "formats")
    return names


def file_of_deals(
    game: Game,
    deals: Iterable[Deal],
    stem: str,
    format: str,
    view: str | None = None,
    progress: Progress = None,
) -> tuple[str, bytes]:
    """Return the name and the content of a file of deals in one of the `format_names`."""
    if format not in format_names(game):
        raise InputError(unknown("format", format, format_names(game)), "format")
    game.write(deals, file := BytesIO(), format=format, view=view, progress=progress)
    content, extension = file.getvalue(), re.sub("[^a-z0-9]", "", format)
    if content.startswith(b"<!DOCTYPE html>"):
        extension = "html"
    return f"{stem}.{'txt' if extension in ('text', 'links') else extension}", content
