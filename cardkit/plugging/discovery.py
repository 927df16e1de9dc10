"""Finding plugins. Only what a game names is ever imported."""

import os
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import is_dataclass
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from typing import Any, NamedTuple

from ..support.errors import InputError, PluginError, unknown
from ..support.translation import add_catalogues, translate
from ..support.words import plain
from .blame import blaming
from .hooks import Hooks, hooks_of
from .packages import DISTRIBUTION, entry_points, installed_state
from .registry import Entry, Kind
from .releases import came_later, oldest, release_of
from .rule_files import bundled_rule_files


class Plugin(NamedTuple):
    name: str
    cls: type
    #: Empty for a class or file that the user handed over.
    distribution: str = ""
    version: str = ""

    @property
    def folder(self) -> str:
        """The folder of its module, in which its catalogues of translations are."""
        return os.path.dirname(getattr(sys.modules.get(self.cls.__module__), "__file__", "") or "")

    @property
    def full_name(self) -> str:
        """The name that finds this plugin even if another has the same short name."""
        is_plain = self.distribution == DISTRIBUTION and not came_later("plugin", self.name)
        return (
            self.name if is_plain or not self.distribution else f"{self.distribution}:{self.name}"
        )


def _name_key(name: str) -> str:
    """Normalise a name for comparison, ignoring case and separators."""
    return plain(name).replace("_", "")


def _plugin(name: str, cls: object, distribution: str = "", version: str = "") -> Plugin:
    """Check a plugin class, and load its catalogues of translations."""
    if not (isinstance(cls, type) and is_dataclass(cls)):
        raise PluginError(f"plugin {name!r} must be a class with @dataclass(frozen=True) above it")
    hooks_of(name, cls)
    if (plugin := Plugin(name, cls, distribution, version)).folder:
        add_catalogues(plugin.folder)
    return plugin


def _bundled(name: str) -> Plugin | None:
    """Return the bundled plugin of this name, if there is one.

    It is found by convention, because a scan of the entry points would double the start-up time.
    """
    stem = plain(name)
    if not re.fullmatch("[a-z][a-z_]*", stem) or not (module := _bundled_module(stem)):
        return None
    cls = getattr(import_module(module), stem.title().replace("_", ""))
    return _plugin(stem.replace("_", "-"), cls, DISTRIBUTION)


def _bundled_module(stem: str) -> str | None:
    """Find a plugin's module: `STEM`, or `STEM_plugin` in the package of another bundled plugin."""
    if (spec := find_spec(f"cardkit.plugins.{stem}")) and spec.origin:  # locale/ is no plugin
        return f"cardkit.plugins.{stem}"
    root = import_module("cardkit.plugins").__path__[0]
    for package in os.listdir(root):
        if os.path.isfile(os.path.join(root, package, f"{stem}_plugin.py")):
            return f"cardkit.plugins.{package}.{stem}_plugin"
    return None


def load_entry_point(entry: Any) -> Plugin:
    with blaming(entry.name, f"being imported from {entry.distribution}"):
        return _plugin(entry.name, entry.load(), entry.distribution, entry.version)


def find_plugin(name: str, supplied: tuple[tuple[str, Plugin], ...] = ()) -> Plugin:
    """Find a plugin by `name` or `distribution:name`: supplied, bundled, or else installed."""
    distribution, _, short = name.strip().rpartition(":")
    for alias, plugin in supplied:
        if not distribution and _name_key(short) in (_name_key(alias), _name_key(plugin.name)):
            return plugin
    is_ours = plain(distribution) == DISTRIBUTION or not (
        distribution or came_later("plugin", short)
    )
    if is_ours and (bundled := _bundled(short)):
        return bundled
    installed = entry_points()
    matches = [
        entry
        for entry in installed
        if _name_key(entry.name) == _name_key(short)
        and _name_key(distribution) in ("", _name_key(entry.distribution))
    ]
    matches = [entry for entry in matches if entry.distribution != DISTRIBUTION] or matches
    if not matches and plain(short) in map(plain, bundled_rule_files()):
        raise InputError(
            translate("{} is a game and not a plugin; start from `cardkit rules {}`", short, short)
        )
    if not matches:
        names = [entry.name for entry in installed] + [plugin.name for _, plugin in supplied]
        raise InputError(unknown("plugin", name, names))
    if len(matches) > 1:
        choices = translate(" or ").join(f"{entry.distribution}:{entry.name}" for entry in matches)
        raise InputError(translate("two plugins are named {!r}; say {}", short, choices))
    return load_entry_point(matches[0])


def supplied_plugins(source: "str | os.PathLike[str] | type") -> list[tuple[str, Plugin]]:
    """Return the plugins in a class or a Python file, as pairs of an alias and a plugin."""
    if not isinstance(source, str | os.PathLike):
        name = getattr(source, "__name__", repr(source))
        return [(name, _plugin(_kebab(name), source))]
    stem = os.path.splitext(os.path.basename(source))[0]
    if not os.path.isfile(source):
        raise InputError(translate("there is no such file to load"), os.fspath(source))
    spec = spec_from_file_location(f"_cardkit_loaded_{stem}", os.path.abspath(source))
    if spec is None or spec.loader is None:
        raise InputError(translate("only a .py file can be loaded"), os.fspath(source))
    module = sys.modules[spec.name] = module_from_spec(spec)
    with blaming(stem, "being imported"):
        spec.loader.exec_module(module)
    classes = [
        cls
        for cls in vars(module).values()
        if isinstance(cls, type) and cls.__module__ == spec.name and _has_hooks(cls)
    ]
    if not classes:
        raise PluginError(f"plugin {stem!r} has no class with a @cardkit.hookimpl method")
    return [(stem, _plugin(_kebab(cls.__name__), cls)) for cls in classes]


def _has_hooks(cls: type) -> bool:
    return any(
        name.startswith("cardkit_") or hasattr(getattr(cls, name, None), "cardkit_impl")
        for name in dir(cls)
    )


def _kebab(name: str) -> str:
    return re.sub("(?<=[a-z0-9])(?=[A-Z])", "-", name).lower()


def installed_entries(kind: Kind) -> Sequence[tuple[str, Entry]]:
    """Return what each installed plugin registers with its default options. Skip broken ones."""
    return _installed_entries(kind, installed_state())


@lru_cache(maxsize=8)
def _installed_entries(kind: Kind, state: object) -> Sequence[tuple[str, Entry]]:
    found: list[tuple[str, Entry]] = []
    for entry_point in entry_points():
        with suppress(InputError):
            found += default_entries(load_entry_point(entry_point), kind).items()
    return found


def default_entries(plugin: Plugin, kind: Kind) -> dict[str, Entry]:
    with blaming(plugin.name, "taking its default options"):
        return Hooks({plugin.name: plugin.cls()}).entries(kind)


def find_command(name: str, own: Iterable[str]) -> Entry:
    """Find a plugin's command. `own` has the names of cardkit's own commands.

    A command is usually named as its plugin is, and then that plugin's faults are reported.
    """
    is_later = came_later("command", name)
    named = (None if is_later else _bundled(name)) or next(
        (load_entry_point(entry) for entry in entry_points() if entry.name == name), None
    )
    # A later bundled command gives way to any namesake, so every plugin must be asked.
    nearest = default_entries(named, "commands") if named and not is_later else {}
    if name.strip().lower() in own:
        raise InputError(unknown("command", name, own))
    return find_entry("commands", name, dict.fromkeys(own, Entry(None)) | nearest)


def find_entry(kind: Kind, name: str, nearest: dict[str, Entry]) -> Entry:
    """Find an entry among the `nearest`, such as a game's own, or else in an installed plugin."""
    wanted = name.strip().lower()
    if wanted in nearest:
        return nearest[wanted]
    installed = installed_entries(kind)
    matches = [entry for key, entry in installed if key == wanted]
    if not matches:
        raise InputError(unknown(kind[:-1], name, [*nearest, *(key for key, _ in installed)]))
    if len(matches) > 1 and kind == "shuffles":
        plugins = translate(" and ").join(entry.plugin for entry in matches)
        raise InputError(
            translate("{} both have a shuffle {!r}; name one in the rule file", plugins, name)
        )
    return oldest(matches, lambda entry: release_of("plugin", entry.plugin))[0]
