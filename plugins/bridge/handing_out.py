"""All of a class's sheets at once."""

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from cardkit import Deal, Game, InputError, translate

from .auction import UNFINISHED, format_call
from .board import Board
from .vocabulary import QUIZZES, SEATS, seat_after, warn

SIDES = {"north-south": ("north", "south"), "east-west": ("east", "west")}
SHEETS = tuple(f"{name}.html" for name in ("teacher", *SEATS, *SIDES))


def handouts(
    game: Game,
    deals: Iterable[Deal],
    folder: str | os.PathLike[str],
    *,
    quizzes: Iterable[str] = (),
) -> list[Path]:
    """Write a class's handouts into a folder as HTML, and return the paths of the files.

    There is a sheet for the teacher, one for each seat and one for each partnership. `quizzes`
    names more sheets: `"plan-the-play"`, `"find-the-lead"` or `"bidding-quiz"`. The game's options
    `ten` and `points` say how they look.
    """
    boards, paths = list(deals), [Path(folder, name) for name in SHEETS]
    wanted = [quizzes] if isinstance(quizzes, str) else list(dict.fromkeys(quizzes))
    if strays := [name for name in wanted if name not in QUIZZES]:
        raise InputError(translate("the quizzes are {}, not {!r}", ", ".join(QUIZZES), strays[0]))
    if not boards:
        raise InputError(translate("there are no boards to hand out"))
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            translate("cannot be made a folder: {}", error.strerror), os.fspath(folder)
        ) from None
    for name in wanted:  # first, since the boards may lack what a quiz needs
        paths.append(Path(folder, f"{name}.html"))
        game.write(boards, paths[-1], format=name)
    game.write(boards, paths[0], format="handout")
    with warnings.catch_warnings(action="ignore"):  # the teacher's sheet gave the same warnings
        for seat in SEATS:
            game.write(boards, Path(folder, f"{seat}.html"), format="handout", view=seat)
        for name, side in SIDES.items():
            views = side_views(game, boards, side)
            game.write(views, Path(folder, f"{name}.html"), format="handout")
    for path in (Path(folder, f"{name}.html") for name in QUIZZES if name not in wanted):
        if path.exists():
            warn(translate("{} is left from before, and may show other boards", path))
    return paths


def side_views(game: Game, deals: Iterable[Deal], side: Sequence[str]) -> Iterator[Deal]:
    """Yield what a partnership sees of each board, with the opponents' calls as its note."""
    for deal in deals:
        yield deal.view("+".join(side)).replace(note=_opponents_calls(game, deal, side))


def _opponents_calls(game: Game, deal: Deal, side: Sequence[str]) -> str | None:
    """Return a line that tells a partnership what the others call, or None without an auction."""
    board, say = Board.from_facts(deal.number, {}, deal.facts), game.table.say
    words = [call.word for call in board.auction if call.word not in UNFINISHED]
    parts = []
    for turn in range(4):
        own, seat = words[turn::4], seat_after(board.dealer, turn)
        while own[-1:] == ["Pass"]:  # how often a seat passes at the end would tell of the answer
            own.pop()
        if own and seat not in side:
            calls = ", ".join(format_call(word, say) for word in own)
            parts.append(f"{say(seat)} {say('calls').lower()} {calls}")
    return ("; ".join(parts) or say("The opponents pass.")) if words else None
