"""Finds the file that `--rules X` means."""

import os
from typing import NamedTuple

from ..plugging.packages import DISTRIBUTION, entry_points
from ..plugging.releases import came_later
from ..plugging.rule_files import bundled_rule_files, installed_rule_files
from ..support.errors import InputError, unknown
from ..support.translation import translate
from ..support.words import plain
from .options import build, entries_of
from .settings import Settings
from .tree import MAX_BYTES, Tree, in_folder, parse


class RuleFile(NamedTuple):
    #: The file's name, as messages show it.
    name: str
    content: bytes
    #: The language of the name that found it, if that was a translation.
    lang: str | None = None
    folder: str = ""

    def entries(self) -> dict[str, Tree]:
        if (root := parse(self.content, self.name)) is None:
            raise InputError(
                translate("the file is empty; start with `plugin: standard`"), f"{self.name}:1:1"
            )
        return entries_of(in_folder(root, self.folder), translate("a rule file"))

    def settings(self) -> Settings:
        return build(Settings, self.entries(), self.name)


def read(path: str, name: str) -> RuleFile:
    try:
        with open(path, "rb") as file:
            return RuleFile(name, file.read(MAX_BYTES + 1), folder=os.path.dirname(path))
    except OSError as error:
        raise InputError(translate("cannot be read: {}", error.strerror), name) from None


def locate(rules: "str | os.PathLike[str]") -> RuleFile:
    """Return the rule file for a path, a game's name, a plugin's name or a game's title.

    They are tried in that order, and a title may be in any of its file's languages.
    """
    name = os.fspath(rules)
    if name.endswith(".py"):
        raise InputError(translate("--rules takes YAML; for a plugin's code, use --load"), name)
    if os.path.exists(name) and not os.path.isdir(name):
        return read(name, name)
    wanted = plain(name).removesuffix(".yaml").removesuffix(".yml")
    # A game that was bundled in a later release gives way to an installed one of the same name.
    is_taken = came_later("game", wanted) and any(
        plain(entry.name) == wanted and entry.distribution != DISTRIBUTION
        for entry in entry_points()
    )
    for listing in (bundled_rule_files, installed_rule_files)[came_later("game", wanted) :]:
        for key, path in listing().items():
            if plain(key) == wanted and not (is_taken and path in bundled_rule_files().values()):
                return read(path, f"{key}.yaml")
    for entry in entry_points():
        if wanted in (plain(entry.name), plain(f"{entry.distribution}:{entry.name}")):
            return RuleFile(name, f"plugin: {name.removesuffix('.yaml')}".encode())
    files = installed_rule_files()
    for key, path in files.items():
        found = read(path, f"{key}.yaml")
        try:
            settings = found.settings()
        except InputError:
            continue
        titles = {lang: words.get(settings.title, "") for lang, words in settings.names.items()}
        for lang, title in (titles | {"en": settings.title}).items():
            if title and plain(title) == wanted:
                return found._replace(lang=lang)
    no_game = unknown("game", name.removesuffix(".yaml"), files)
    raise InputError(translate("no such file, and an {}", no_game))
