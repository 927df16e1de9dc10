"""A rule file and the user's overrides, resolved to plugins with their options."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, fields, is_dataclass
from typing import Any, NamedTuple

from ..plugging.blame import blaming
from ..plugging.discovery import Plugin, find_plugin, supplied_plugins
from ..plugging.packages import DISTRIBUTION
from ..plugging.releases import Release, oldest, release_of
from ..support.errors import InputError, quote, unknown
from ..support.translation import translate
from ..support.words import plain
from .deck_list import DeckList, as_pairs, reading_lists_by
from .options import build, decode, entries_of, former_values, options_of
from .settings import Settings
from .tree import Tree, node_at

PluginSource = str | os.PathLike[str] | type
#: For each plugin: its options, and the release in which each came.
Declared = Mapping[str, Mapping[str, Release]]
Supplied = tuple[tuple[str, Plugin], ...]


class Rules(NamedTuple):
    name: str
    settings: Settings
    plugins: Mapping[str, Plugin]
    instances: Mapping[str, Any]
    #: Where each key and option was set.
    locations: Mapping[str, str]
    trees: Mapping[str, Tree]
    supplied: tuple[PluginSource, ...]

    @contextmanager
    def locating(self, key: str = "") -> Iterator[None]:
        """Give errors the line of the option that they name, or else that of a key.

        An option such as "steps/2/from" leads to a line inside that option, and a key such as
        "kinds/2/give" likewise.
        """
        try:
            yield
        except InputError as error:
            option, *path = (key if "/" in key else error.option).split("/")
            if path and option in self.trees and not error.where:
                location = node_at(self.trees[option], path).location
                raise type(error)(error.message, location) from error.__cause__
            names = (option, key, *(("steps", "players") if error.option else ()))
            known = next(
                (self.locations[name] for name in names if name in self.locations), self.name
            )
            raise type(error)(error.message, error.where or known) from error.__cause__

    def deck_lists(self) -> list[DeckList]:
        """Return the deck lists among the options."""
        waiting, lists = list(self.instances.values()), []
        for value in waiting:
            if isinstance(value, DeckList):
                lists.append(value)
            elif is_dataclass(value):
                waiting += (getattr(value, field.name) for field in fields(value) if field.init)
            elif isinstance(value, Mapping | tuple | list):
                waiting += value.values() if isinstance(value, Mapping) else value
        return lists

    def document(self) -> dict[str, Any]:
        """Return a rule file for the same game in which nothing is left to a default."""
        document = asdict(self.settings)
        del document["by_players"], document["page"]
        document["plugin"] = [plugin.full_name for plugin in self.plugins.values()]
        document["options"] = {
            f"{name}.{key}": value
            for name, instance in self.instances.items()
            for key, value in _written_out(instance).items()
            if key in options_of(type(instance))
        }
        return document


def _written_out(value: Any) -> Any:
    """Return an option's value as plain mappings and lists."""
    if isinstance(value, DeckList):
        return as_pairs(value)
    if is_dataclass(value):
        return {field.name: _written_out(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Mapping):
        return {key: _written_out(item) for key, item in value.items()}
    return list(map(_written_out, value)) if isinstance(value, tuple | list) else value


def resolve_rules(
    name: str,
    entries: Mapping[str, Tree],
    overrides: Mapping[str, Tree],
    sources: Sequence[PluginSource] = (),
    stored: bool = False,
) -> Rules:
    """Make a rule file's plugins, with `by_players` and the overrides laid over its options.

    `sources` are plugins that the user supplied. A `stored` file is a `Rules.document`, so an
    option that it lacks is newer than it is, and gets its `formerly` value.
    """
    for key, node in entries.items():
        if plain(key) in ("players", "cards"):
            raise InputError(
                translate("unknown key {!r}; indent it under `options:`", key), node.key_location
            )
    settings = build(Settings, entries, name)
    keys = {plain(key): node for key, node in entries.items()}
    options, overrides = _plain_keys(settings.options), _plain_keys(overrides)
    branch = _options_for_players(settings, options | overrides, keys.get("by_players"))
    if "plugin" in branch:
        keys["plugin"] = branch.pop("plugin")

    supplied: Supplied = tuple(pair for source in sources for pair in supplied_plugins(source))
    plugins = _find_plugins(keys.get("plugin"), settings, supplied)
    chosen: dict[str, dict[str, Tree]] = {plugin: {} for plugin in plugins}
    declared = {}
    for plugin in plugins.values():
        with blaming(plugin.name, "declaring its options"):
            declared[plugin.name] = dict(_releases_of_options(plugin))
    for layer in (options, branch, overrides):
        for key, node in layer.items():
            # A game with fixed seats has no such option, but still allows its own count.
            if key == "players" and settings.by_players and not _owners(key, declared):
                continue
            owner, option = _owner(key, node, declared)
            chosen[owner][option] = node

    instances: dict[str, Any] = {}
    for plugin in plugins.values():
        with (
            blaming(plugin.name, "checking its options"),
            reading_lists_by(dict(supplied).values()),
        ):
            former = former_values(plugin.cls, name) if stored else {}
            instances[plugin.name] = build(plugin.cls, former | chosen[plugin.name], name, "option")
    trees = {key: node for layer in (keys, *chosen.values()) for key, node in layer.items()}
    locations = {key: node.location for key, node in trees.items()}
    return Rules(name, settings, plugins, instances, locations, trees, tuple(sources))


def _releases_of_options(plugin: Plugin) -> Iterator[tuple[str, Release]]:
    is_bundled = plugin.distribution == DISTRIBUTION
    for name, (field, _) in options_of(plugin.cls).items():
        gives_way = field.metadata.get("gives_way", False)
        yield plain(name), release_of("option", f"{plugin.name}.{name}", is_bundled, gives_way)


def _plain_keys(entries: Mapping[str, Tree]) -> dict[str, Tree]:
    return {plain(key): node for key, node in entries.items()}


def _options_for_players(
    settings: Settings, options: Mapping[str, Tree], at: Tree | None
) -> dict[str, Tree]:
    """Return the entry of `by_players` for the number of players. The first is the default."""
    if at is None or not settings.by_players:
        return {}
    branches = {
        decode(Tree(key, node.key_location), int, translate("a key of by_players"), {}): node
        for key, node in settings.by_players.items()
    }
    named = [node for key, node in options.items() if key.rpartition(".")[2] == "players"]
    players = named[-1] if named else Tree(str(next(iter(branches))), at.location, at.location)
    seats = decode(players, int | tuple[str, ...], "players", {})
    if (count := seats if isinstance(seats, int) else len(seats)) not in branches:
        *others, last = map(str, sorted(branches))
        allowed = translate("{} or {}", ", ".join(others), last) if others else last
        game = settings.title or translate("this game")
        raise InputError(
            translate("{} is for {} players, not {}", game, allowed, count), players.location
        )
    default = {} if named else {"players": players}
    return default | _plain_keys(entries_of(branches[count], translate("an entry of by_players")))


def _find_plugins(node: Tree | None, settings: Settings, supplied: Supplied) -> dict[str, Plugin]:
    """Return the plugins that the file names, and then any others that the user supplied."""
    names = decode(node, tuple[str, ...], "plugin", {}) if node else settings.plugin
    items = node.value if node and isinstance(node.value, list) else [node] * len(names)
    plugins: dict[str, Plugin] = {}
    for name, item in zip(names, items, strict=True):
        location = item.location if item else ""
        try:
            plugin = find_plugin(name, supplied)
        except InputError as error:
            raise type(error)(error.message, location) from error.__cause__
        if plugin.name in plugins:
            raise InputError(
                translate("two plugins here are named {!r}; keep one", plugin.name), location
            )
        plugins[plugin.name] = plugin
    for _, plugin in supplied:
        if plugins.setdefault(plugin.name, plugin).cls is not plugin.cls:
            raise InputError(translate("two plugins here are named {!r}; rename one", plugin.name))
    return plugins


def _owners(option: str, declared: Declared) -> list[str]:
    return [plugin for plugin, options in declared.items() if option in options]


def _owner(key: str, node: Tree, declared: Declared) -> tuple[str, str]:
    """Return the plugin and the option that a key such as `cards` or `standard.cards` sets."""
    prefix, _, option = key.rpartition(".")
    owners = [plugin for plugin in _owners(option, declared) if prefix in ("", plain(plugin))]
    owners = oldest(owners, lambda plugin: declared[plugin][option])
    if len(owners) == 1:
        return owners[0], option
    if owners:
        choices = translate(" or ").join(f"{plugin}.{option}" for plugin in owners)
        raise InputError(
            translate("two plugins have the option {}; say {}", quote(key), choices),
            node.key_location,
        )
    known = [
        f"{plugin}.{name}" if prefix else name
        for plugin, names in declared.items()
        for name in sorted(names)
    ]
    message = unknown("option", key, known)
    if key in options_of(Settings):
        message = translate(
            "{} is not an option; it has its own flag, and goes at the top of a rule file", key
        )
    raise InputError(message, node.key_location)
