"""Where boards come from: a lesson, points and lengths, a script, the keyboard or a file."""

import binascii
from base64 import b64decode
from collections.abc import Iterable
from contextlib import chdir
from itertools import islice
from operator import length_hint
from pathlib import Path, PurePosixPath
from secrets import token_hex
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import cardkit
from cardkit import Deal, InputError, NoMatchError, translate
from cardkit.commands import progress_bar
from cardkit.page import Form, game_titles, load_rules

from ..beginners_course import SYSTEMS, Week, weeks_of
from ..sets import convert
from ..sources import duplicate, read_typed_deal
from ..vocabulary import CODES, SEATS, warn
from .board_set import MOST_BOARDS, USUAL_COUNT, Recipe
from .limits import limit_conditions, limit_fields
from .scripts import SCRIPT_FILE, deal_script

_EXTENSIONS = ("pbn", "lin", "dup", "bri", "dge", "dlm", "json", "jsonl", "csv")
_HEADING, _LESSON_FILE = ("dealer", "vulnerable"), "lesson.yaml"
#: The fields that each source goes by.
_FIELDS = {
    "random": ("seed", *_HEADING),
    "lesson": ("seed", *_HEADING, "lesson"),
    "own": ("seed", *_HEADING, "lesson_file"),
    "course": ("seed",),
    "hands": ("seed", *_HEADING, "where", *limit_fields(SEATS)),
    "script": ("seed", "script"),
    "typed": _HEADING,
    "file": (),
}
#: The dealer and the vulnerability come round again after so many boards.
_CYCLE = 16


class Made(NamedTuple):
    """Some new boards."""

    deals: list[Deal]
    recipe: Recipe
    #: What to call a set of them.
    name: str
    #: What a script printed.
    printed: str = ""
    #: The seed that the form would need to make them again, if that is not the recipe's.
    seed: str = ""


def make_boards(form: Form) -> Made:
    """Make boards from the form's chosen source."""
    if (source := form["source"]) not in _FIELDS:
        raise InputError(translate("Pick one from the list."), "source")
    recipe = {name: form.verbatim(name) for name in ("source", *_FIELDS[source]) if form[name]}
    if source == "typed":
        return Made(_typed(form), recipe, translate("Typed cards"))
    if source == "file":
        deals = _opened(form)
        shared = (name for name in _HEADING if len({deal.facts.get(name) for deal in deals}) == 1)
        recipe |= {name: str(deals[0].facts.get(name, "")) for name in shared if deals[1:]}
        return Made(deals, recipe, PurePosixPath(form["file_name"]).stem)
    count = form.whole_number("count", 1, MOST_BOARDS)
    if source == "script":
        deals, chosen, printed = deal_script(form, count)
        return Made(deals, recipe | chosen, translate("A script"), printed)
    recipe["seed"] = seed = form["seed"] or token_hex(16)
    if source == "course":
        # These are the boards that the whole course has for this week.
        week = week_of(form)
        recipe |= {"source": "lesson", "lesson": week.lesson, "makes": "true"}
        recipe["seed"] += f" week {week.number}"
    deals = _dealt(Form(recipe), 1, count)
    if not count and "kind" not in deals[0].facts:  # only a lesson has a length of its own
        deals = _dealt(Form(recipe), 1, USUAL_COUNT)
    name = _lessons().get(recipe.get("lesson", "")) or translate("Boards")
    return Made(deals, recipe, name, seed=seed)


def system_of(form: Form) -> str:
    return form["system"] if form["system"] in SYSTEMS else "standard"


def week_of(form: Form) -> Week:
    weeks = weeks_of(system_of(form))
    return weeks[(form.whole_number("week", 1, len(weeks)) or 1) - 1]


def deal_again(recipe: Recipe, drawn_as: int) -> tuple[Deal, int]:
    """Return another board of the same kind, and its number among the recipe's deals."""
    form = Form(recipe if recipe.get("seed") else {"source": "random"})
    if not recipe.get("seed"):
        warn(
            translate("That board had no conditions, so its new cards are random. Check its note.")
        )
    if form["source"] == "script":
        again = form.with_fields({"seed": f"{form['seed']} again {drawn_as}"})
        return deal_script(again, 1)[0][0], drawn_as + MOST_BOARDS
    # A lesson repeats its order of kinds, so this deal has the same kind, dealer and vulnerability.
    size = length_hint(_game(form).deals(seed=1))
    drawn_as += MOST_BOARDS * _CYCLE * size
    return _dealt(form, drawn_as, 1)[0], drawn_as


def command_of(recipe: Recipe, count: int) -> tuple[list[str], dict[str, str]] | None:
    """Return the words of the command that deals a recipe, and its files, if there is one."""
    form = Form(recipe)
    if not form["seed"]:
        return None
    if form["source"] == "script":
        words = ["bridge", "run", SCRIPT_FILE, f"--seed={form['seed']}", "-p", str(count)]
        return [*words, "-o", "boards.pbn"], {SCRIPT_FILE: form.verbatim("script")}
    files = {_LESSON_FILE: form.verbatim("lesson_file")} if form["lesson_file"] else {}
    rules = next(iter(files), form["lesson"] or "duplicate")
    words = ["deal", "--rules", rules, f"--seed={form['seed']}"]
    words += (f"--set={name}={text}" for name, text in _options(form).items())
    words += (f"--where={condition}" for condition in _conditions(form))
    return [*words, "-n", str(count), "-o", "boards.pbn"], files


def _lessons() -> dict[str, str]:
    return game_titles("duplicate", lessons=True)


def _game(form: Form) -> cardkit.Game:
    """Load a recipe's game. A lesson must be installed, or its name could be a path."""
    if form["source"] == "lesson" and form["lesson"] not in _lessons():
        raise InputError(translate("Pick one from the list."), "lesson")
    if form["source"] != "own":
        return cardkit.load(form["lesson"] or "duplicate", **_options(form))
    if not form["lesson_file"]:
        raise InputError(translate("Open a lesson file, or type one here."), "lesson_file")
    try:
        game = load_rules(form.verbatim("lesson_file"), **_options(form))
    except InputError as error:
        _, colon, line = error.where.partition(":")
        raise InputError(error.message, f"lesson_file{colon}{line}") from None
    if game.table.seats != SEATS or set(game.deck) != set(CODES):
        message = translate(
            "This is no bridge lesson. One starts with “plugin: [bridge, duplicate]”."
        )
        raise InputError(message, "lesson_file")
    return game


def _options(form: Form) -> dict[str, Any]:
    return {name: form[name] for name in (*_HEADING, "makes") if form[name]}


def _dealt(form: Form, first: int, count: int | None) -> list[Deal]:
    where = _conditions(form) or None
    deals = _game(form).deals(count, first=first, seed=form["seed"] or None, where=where)
    return _collect(deals, length_hint(deals))


def _collect(deals: Iterable[Deal], total: int) -> list[Deal]:
    """Return some deals. A search that finds too few keeps those that it found, with a warning."""
    found = list[Deal]()
    with progress_bar(total) as progress:
        try:
            for deal in deals:
                found.append(deal)
                progress(1)
        except NoMatchError as error:
            if not found:
                raise
            warn(str(error))
    return found


def _conditions(form: Form) -> list[str]:
    return list(filter(None, (*limit_conditions(form, SEATS), form["where"])))


def _typed(form: Form) -> list[Deal]:
    if not (seats := [seat for seat in SEATS if form[f"{seat}_cards"]]):
        form.required("north_cards")
    text = " ".join(f"{seat.capitalize()}: {form[f'{seat}_cards']}" for seat in seats)
    try:
        deals = [read_typed_deal(duplicate(), text)]
    except InputError as error:
        raise InputError(error.message, f"{error.option or seats[0]}_cards") from None
    return list(convert(deals, first=1, dealer=form["dealer"], vulnerable=form["vulnerable"]))


def _opened(form: Form) -> list[Deal]:
    """Read an uploaded file. It gets a name of ours, since its own could be a path."""
    extension = PurePosixPath(form["file_name"]).suffix[1:].lower()
    if extension not in _EXTENSIONS:
        raise InputError(
            translate("Choose a file of one of these kinds: {}.", ", ".join(_EXTENSIONS)), "file"
        )
    try:
        content = b64decode(form["file_content"], validate=True)
    except (binascii.Error, ValueError):
        raise InputError(translate("the file did not arrive whole"), "file") from None
    with TemporaryDirectory() as folder, chdir(folder):
        (path := Path(f"file.{extension}")).write_bytes(content)
        return list(
            islice(duplicate().read(path, encoding=form["encoding"] or None), MOST_BOARDS + 1)
        )
