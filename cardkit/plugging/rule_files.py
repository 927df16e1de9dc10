"""Finding the rule files that are installed."""

import os
from functools import cache
from importlib.util import find_spec

from .packages import DISTRIBUTION, entry_points
from .releases import came_later


def _rule_files_in(package: str) -> dict[str, str]:
    """Map the name of each YAML file in a package, without its suffix, to its path."""
    top, *inner = package.split(".")
    # Looking for the top package alone imports nothing, so broken code cannot hide rule files.
    spec = find_spec(package if top == DISTRIBUTION else top)
    roots = (spec and spec.submodule_search_locations) or []
    folders = [os.path.join(root, *([] if top == DISTRIBUTION else inner)) for root in roots]
    return {
        name.removesuffix(".yaml"): os.path.join(folder, name)
        for folder in folders
        if os.path.isdir(folder)
        for name in sorted(os.listdir(folder))
        if name.endswith(".yaml")
    }


@cache
def bundled_rule_files() -> dict[str, str]:
    return _rule_files_in("cardkit.rules")


def installed_rule_files() -> dict[str, str]:
    """Return each rule file's path by name. If that is taken, the name is `distribution:name`."""
    files = dict(bundled_rule_files())
    for entry in entry_points("cardkit.rules"):
        for name, path in _rule_files_in(entry.module).items():
            if came_later("game", name) and name in files and f"{DISTRIBUTION}:{name}" not in files:
                files[f"{DISTRIBUTION}:{name}"] = files.pop(name)
            files[f"{entry.distribution}:{name}" if name in files else name] = path
    return files
