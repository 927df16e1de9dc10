"""The beginners' course: ten weeks of lessons, with their sheets and an outline."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from secrets import token_hex
from typing import Any, NamedTuple

import yaml

import cardkit
from cardkit import InputError, translate

from .files.pages import templates
from .handing_out import handouts
from .solver import load_solver
from .sources import Selection

SYSTEMS = {"standard": "Standard American", "acol": "Acol"}


class Week(NamedTuple):
    number: int
    title: str
    #: The name of its rule file, and of its quiz.
    lesson: str
    quiz: str
    #: What the class should remember.
    summary: list[str]


@cache
def weeks_of(system: str) -> list[Week]:
    """Return the weeks of the course in one of the `SYSTEMS`."""
    listed = yaml.safe_load(files(__package__).joinpath("course.yaml").read_text("utf-8"))
    chosen = (week | week.get(system, {}) for week in listed)
    return [
        Week(number, week["title"], week["lesson"], week["quiz"], week["summary"])
        for number, week in enumerate(chosen, 1)
    ]


def course(
    folder: str | os.PathLike[str],
    weeks: str | int | Iterable[int] | None = None,
    *,
    system: str = "standard",
    seed: str | int | None = None,
    lang: str | None = None,
    options: Mapping[str, Any] | None = None,
    progress: Callable[[int], object] | None = None,
) -> list[Path]:
    """Deal the beginners' course into a folder, and return the paths of the files.

    Each week gets a folder with its handouts, its quiz and its boards. `index.html`, which comes
    first, has each week's summary and the seed. `weeks` picks some of the ten, as in `"1-3"`.
    `system` is `"standard"`, for Standard American, or `"acol"`. The `options` are those of the
    lessons, such as `{"declarer": "south"}`. This needs the `solver` extra.
    """
    if system not in SYSTEMS:
        raise InputError(translate("the system is standard or acol, not {!r}", system))
    chosen = _pick(weeks_of(system), weeks)
    changes = {"makes": True, "lang": lang, **(options or {})}
    # By their paths, since a user's own file or plugin may have the same name.
    paths = (str(files("cardkit.rules") / f"{week.lesson}.yaml") for week in chosen)
    games = [cardkit.load(path, **changes) for path in paths]
    load_solver()
    seed, written = token_hex(16) if seed is None else seed, {}
    for week, game in zip(chosen, games, strict=True):
        # With one seed, two lessons that are alike could have the same board.
        boards = list(game.deals(seed=f"{seed} week {week.number}", progress=progress))
        own = Path(folder, f"week-{week.number:02}")
        written[week.number] = [
            *handouts(game, boards, own, quizzes=[week.quiz]),
            own / "boards.pbn",
        ]
        game.write(boards, own / "boards.pbn")
    outline = templates().get_template("course.html.jinja")
    page = outline.render(system=SYSTEMS[system], seed=seed, weeks=chosen, written=written)
    (index := Path(folder, "index.html")).write_text(page, "utf-8", errors="replace")
    return [index, *(path for paths in written.values() for path in paths)]


def _pick(weeks: list[Week], numbers: str | int | Iterable[int] | None) -> list[Week]:
    if numbers is None:
        return weeks
    try:
        runs = Selection([numbers] if isinstance(numbers, int) else numbers).runs
    except InputError:
        runs = []
    if not runs or max(run[-1] for run in runs) > len(weeks):
        raise InputError(translate("the weeks go from 1 to {}; write them as 1-3,5", len(weeks)))
    return [week for week in weeks if any(week.number in run for run in runs)]
