"""All of a class's sheets at once."""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path

from cardkit import Deal, Game, InputError, translate

from .vocabulary import SEATS

_VIEWS = {seat: seat for seat in SEATS} | {"north-south": "north+south", "east-west": "east+west"}
SHEETS = ("teacher.html", *(f"{name}.html" for name in _VIEWS))


def handouts(game: Game, deals: Iterable[Deal], folder: str | os.PathLike[str]) -> list[Path]:
    """Write a class's handouts into a folder as HTML, and return the paths of the files.

    There is a sheet for the teacher, one for each seat and one for each partnership. The game's
    options `ten` and `points` say how they look.
    """
    boards, paths = list(deals), [Path(folder, name) for name in SHEETS]
    if not boards:
        raise InputError(translate("there are no boards to hand out"))
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            translate("cannot be made a folder: {}", error.strerror), os.fspath(folder)
        ) from None
    game.write(boards, paths[0], format="handout")
    with warnings.catch_warnings(action="ignore"):  # the teacher's sheet gave the same warnings
        for path, view in zip(paths[1:], _VIEWS.values(), strict=True):
            game.write(boards, path, format="handout", view=view)
    return paths
