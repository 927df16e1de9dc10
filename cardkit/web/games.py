"""The games that the page offers."""

from functools import cache
from typing import NamedTuple

from ..plugging.rule_files import installed_rule_files
from ..rulefiles.locate import read
from ..rulefiles.settings import Settings
from ..support.errors import InputError
from ..support.translation import language, translate


class ListedGame(NamedTuple):
    name: str
    #: In the current language.
    title: str
    family: str
    #: What a search for it may match, besides its title.
    words: str
    takes_list: bool


@cache
def rule_files() -> dict[str, str]:
    return installed_rule_files()


@cache
def settings_of(name: str) -> Settings:
    """Return an installed game's settings. A broken file has none, and fails when it is picked."""
    try:
        return read(rule_files()[name], name).settings()
    except InputError:
        return Settings()


def title_of(name: str) -> str:
    settings = settings_of(name)
    title = name.capitalize() if settings.title in ("", "Deal") else settings.title
    return settings.names.get(language.get(), {}).get(title, title)


def takes_list(name: str) -> bool:
    """Return whether an installed game deals from the user's deck list."""
    return "list" in settings_of(name).page.options


def listed_games() -> list[ListedGame]:
    """Return the installed games by title, with lessons and games of no family last."""

    def listed(name: str) -> ListedGame:
        settings = settings_of(name)
        family = settings.page.family or ("Lessons" if settings.kinds else "Other games")
        titles = (words.get(settings.title, "") for words in settings.names.values())
        words = (name, settings.title, *titles, translate(family), translate(settings.description))
        return ListedGame(name, title_of(name), family, " ".join(words), takes_list(name))

    return sorted(
        map(listed, rule_files()),
        key=lambda game: (
            game.family == "Lessons",
            game.family == "Other games",
            game.family,
            game.title,
        ),
    )


def game_titles(plugin: str, *, lessons: bool = False) -> dict[str, str]:
    """Return the title of each installed game, or each lesson, that uses a plugin, by its name."""
    return {
        name: title_of(name)
        for name in sorted(rule_files(), key=title_of)
        if bool(settings_of(name).kinds) == lessons
        and plugin in (used.rpartition(":")[2] for used in settings_of(name).plugin)
    }
