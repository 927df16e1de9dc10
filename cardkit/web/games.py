"""The games that the page offers, and the flags that pick one."""

from functools import cache
from typing import NamedTuple

from ..plugging.rule_files import installed_rule_files
from ..rulefiles.locate import read
from ..support.errors import InputError, unknown
from .command_line import Command
from .forms import Form

#: What the form calls the rule file that is typed into it. No file has such a name.
OWN = "/own"


class ListedGame(NamedTuple):
    name: str
    title: str
    #: Whether it is a lesson of bridge boards.
    is_lesson: bool = False
    is_poker: bool = False


@cache
def rule_files() -> dict[str, str]:
    return installed_rule_files()


def listed_games(lang: str) -> list[ListedGame]:
    """Return the installed games, in the order of the page's menus.

    A broken rule file is listed by its name, and shows its error when it is picked.
    """
    games = []
    for name, path in rule_files().items():
        try:
            settings = read(path, name).settings()
        except InputError:
            games.append(ListedGame(name, name))
            continue
        title = settings.title or name.capitalize()
        title = settings.names.get(lang, {}).get(title, title)
        plugins = [plugin.rpartition(":")[2] for plugin in settings.plugin]
        is_lesson = bool(settings.kinds) and "duplicate" in plugins
        games.append(ListedGame(name, title, is_lesson, "poker" in plugins))
    return sorted(games, key=lambda game: game.title if lang == "en" else game.name)


def installed_game(form: Form, field: str) -> str:
    """Return the game that a field names. It must be installed, or the name could be a path."""
    if form[field] not in rule_files():
        raise InputError(unknown("game", form[field], rule_files()), field)
    return form[field]


def with_game(command: Command, form: Form) -> Command:
    """Return the command with the rules, deck list and options of the Deal screen added."""
    if form["game"] == OWN:
        command = command.flag("--rules", "rules.yaml")
        command = command.with_file("rules.yaml", form.verbatim("rules"))
    else:
        command = command.flag("--rules", installed_game(form, "game"))
    if form["list"] and form["game"] in (OWN, "deck"):
        command = command.with_file("list.txt", form.verbatim("list"))
        command = command.with_options(list=form["game"] == "deck" and "list.txt")
    for name, value in form.under("set").items():
        command = command.flag("--set", value and f"{name}={value}")
    return form.in_language(command)
