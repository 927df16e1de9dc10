"""Whether a game is the one that a secret binds, even if that is from an older release."""

import re
from collections.abc import Mapping
from typing import Any

from ..dealing.request import Request, spec_for
from ..plugging.hooks import hooks_of
from ..plugging.releases import came_later
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError
from .changes import changes
from .terms import rules_of

#: Keys of a rule file that have no say in the cards.
_COSMETIC = ("title", "description", "format", "lang", "names", "seed")
#: A line that has been added to a released `where`, to rule out deals that were wrong.
_CORRECTION = re.compile(r"\n.*# correction$", re.M)


def _without_newer(value: Any, restored: Any, stored: Any) -> Any:
    """Keys that restoring a secret had to fill in are newer than it is, and have no say."""
    if all(isinstance(it, dict) for it in (value, restored, stored)):
        return {
            key: _without_newer(item, restored.get(key), stored.get(key))
            for key, item in value.items()
            if key in stored or key not in restored
        }
    if all(isinstance(it, list) and len(it) == len(value) for it in (value, restored, stored)):
        return list(map(_without_newer, value, restored, stored))
    return value


def _without_gained(asked: Blueprint, bound: Blueprint) -> list[str]:
    """A bundled game may since have gained a plugin that only adds words, as hold'em has."""
    return [
        plugin.full_name
        for name, plugin in asked.rules.plugins.items()
        if name in bound.rules.plugins
        or not (came_later("plugin", name) and hooks_of(name, plugin.cls) == ["cardkit_register"])
    ]


def require_same_rules(
    asked_of: Blueprint, how: Request, committed: Blueprint, written: Mapping[str, Any]
) -> None:
    """`written` is the rules as the secret has them, and `committed` is what they give today."""
    spec_for(asked_of, how)
    asked, bound = rules_of(asked_of, how), rules_of(committed, {})
    stored, restored = written.get("options", {}), bound["options"]
    for rules in (asked, bound):
        older = {key: value for key, value in rules["options"].items() if key in stored}
        rules["options"] = _without_newer(older, restored, stored)
    kinds = written.get("kinds")
    asked["kinds"], bound["kinds"] = (
        _without_newer(it["kinds"], bound["kinds"], kinds) for it in (asked, bound)
    )
    if not _CORRECTION.search(bound["where"]):  # an older secret keeps the deals that it had
        asked["where"] = _CORRECTION.sub("", asked["where"])
    stated = {key: value for key, value in asked.items() if value and key not in _COSMETIC}
    stated["options"] = asked["options"]
    stated["plugin"] = _without_gained(asked_of, committed)
    for change in changes({key: bound[key] for key in stated}, stated):
        raise InputError(f"this differs from the commitment in {change}")
