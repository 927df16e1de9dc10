"""Where boards come from: a lesson, points and lengths, a script, the keyboard or a file."""

import binascii
import re
from base64 import b64decode
from collections.abc import Iterator
from pathlib import PurePosixPath

from ...game import blueprint_of, load
from ...support.errors import InputError, unknown
from ...support.translation import translate
from ..command_line import Command
from ..forms import Form
from ..games import installed_game
from .board_set import MOST_BOARDS

SEATS = ("north", "east", "south", "west")
#: What the form asks of each seat, with the most that a hand can have.
MEASURES = {"hcp": 37, "spades": 13, "hearts": 13, "diamonds": 13, "clubs": 13}
EXTENSIONS = ("pbn", "lin", "dup", "bri", "dge", "dlm", "json", "jsonl", "csv")
_SHAPES = {"balanced": "balanced({})", "unbalanced": "not balanced({})"}
_RANGE = re.compile(r"(\d\d?) *(?:(\+)|(?:-|–|~|～|\.\.|to) *(\d\d?))?")
_USUAL_COUNT = 16
#: The dealer and the vulnerability come round again after so many boards.
_CYCLE = 16


def recipe_of(form: Form) -> dict[str, str] | None:
    """Return the fields that say how to deal boards, or None if they are typed or from a file."""
    wanted = {
        "lesson": ["lesson"],
        "hands": ["where", *(f"{seat}_{key}" for seat in SEATS for key in (*MEASURES, "shape"))],
        "script": ["script"],
    }.get(form["source"])
    names = ("source", "seed", "dealer", "vulnerable", *(wanted or ()))
    return {name: form.verbatim(name) for name in names if form[name]} if wanted else None


def source_command(form: Form) -> Command:
    """Return the command that makes boards from the form's chosen source."""
    count = form.whole_number("count", 1, MOST_BOARDS) if recipe_of(form) else None
    match form["source"]:
        case "lesson":
            return _deal_command(form).flag("-n", count)
        case "hands":
            return _deal_command(form).flag("-n", count or _USUAL_COUNT)
        case "script":
            return script_command(form).flag("-p", count or _USUAL_COUNT)
        case "typed":
            return Command.of("bridge convert").operands(_typed_hands(form))
        case "file":
            return _file_command(form)
    raise InputError(unknown("source", form["source"], ["lesson", "hands", "script"]))


def redeal_command(recipe: Form, drawn_as: int) -> tuple[Command, int]:
    """Return a command for another board of the same kind, and its number in the recipe."""
    if recipe["source"] == "script":
        again = recipe.with_fields(seed=f"{recipe['seed']} again {drawn_as}")
        return script_command(again).flag("-p", 1), drawn_as + MOST_BOARDS
    # A lesson repeats its order of kinds, so this deal has the same kind, dealer and vulnerability.
    kinds = blueprint_of(load(_rules(recipe))).rules.settings.kinds
    drawn_as += MOST_BOARDS * _CYCLE * (sum(kind.count for kind in kinds) or 1)
    return _deal_command(recipe).flag("--first", drawn_as).flag("-n", 1), drawn_as


def script_command(form: Form) -> Command:
    form.required("script")
    command = Command.of("bridge run script.dlr").with_file("script.dlr", form.verbatim("script"))
    return command.flag("--seed", form["seed"])


def _rules(form: Form) -> str:
    return installed_game(form, "lesson") if form["source"] == "lesson" else "duplicate"


def _deal_command(form: Form) -> Command:
    command = Command.of("deal").flag("--rules", _rules(form))
    if form["source"] == "hands":
        command = command.flag("--where", " and ".join(_conditions(form)))
        command = command.flag("--where", form["where"])
    command = command.with_options(dealer=form["dealer"], vulnerable=form["vulnerable"])
    return command.flag("--seed", form["seed"])


def _conditions(form: Form) -> Iterator[str]:
    for seat in SEATS:
        for measure, most in MEASURES.items():
            if form[name := f"{seat}_{measure}"]:
                yield f"{measure}({seat}) {_range_test(form, name, most)}"
        if shape := _SHAPES.get(form[f"{seat}_shape"]):
            yield shape.format(seat)


def _range_test(form: Form, name: str, most: int) -> str:
    """Turn a field such as `5+` or `4-6` into a comparison such as `>= 5` or `in 4..6`."""
    if found := _RANGE.fullmatch(form[name].lower().replace("＋", "+").replace("－", "-")):
        low, high = int(found[1]), most if found[2] else int(found[3] or found[1])
        if low <= high <= most:
            return f">= {low}" if found[2] else f"== {low}" if low == high else f"in {low}..{high}"
    raise InputError(translate("Type a number up to {}, a range such as 4-6, or 5+.", most), name)


def _typed_hands(form: Form) -> str:
    if not (seats := [seat for seat in SEATS if form[f"{seat}_cards"]]):
        form.required("north_cards")
    return " ".join(f"{seat.capitalize()}: {form[f'{seat}_cards']}" for seat in seats)


def _file_command(form: Form) -> Command:
    """Return the command that reads an uploaded file.

    The file gets a name of ours, since its own could be a path.
    """
    extension = PurePosixPath(form["file_name"]).suffix[1:].lower()
    if extension not in EXTENSIONS:
        raise InputError(
            translate("Choose a file of one of these kinds: {}.", ", ".join(EXTENSIONS)), "file"
        )
    try:
        content = b64decode(form["file_content"], validate=True)
    except (binascii.Error, ValueError):
        raise InputError(translate("the file did not arrive whole"), "file") from None
    command = Command.of(f"bridge convert file.{extension}").with_file(f"file.{extension}", content)
    return command.flag("--encoding", form["encoding"])
