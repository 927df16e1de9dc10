"""Checks that a game is the one that a secret binds, even if that is from an older release."""

import re
from collections.abc import Mapping
from typing import Any

from ..dealing.request import Request, spec_for
from ..plugging.hooks import hooks_of
from ..plugging.releases import came_later
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError
from ..support.translation import translate
from .changes import changes
from .terms import rules_of

#: Keys of a rule file that have no say in the cards.
_COSMETIC = ("title", "description", "format", "lang", "names", "seed")
#: A line that has been added to a released `where`, to rule out deals that were wrong.
_CORRECTION = re.compile(r"\n.*# correction$", re.M)


def _without_newer(value: Any, restored: Any, stored: Any) -> Any:
    """Return `value` without the keys that are newer than a secret.

    Those are the keys that its `restored` rules have but its `stored` rules lack.
    """
    if isinstance(value, dict) and isinstance(stored, int):  # a listed card, which now has tags
        return value.get("copies")
    if all(isinstance(part, dict) for part in (value, restored, stored)):
        return {
            key: _without_newer(item, restored.get(key), stored.get(key))
            for key, item in value.items()
            if key in stored or key not in restored
        }
    if all(
        isinstance(part, list) and len(part) == len(value) for part in (value, restored, stored)
    ):
        return list(map(_without_newer, value, restored, stored))
    return value


def _plugins_to_compare(asked: Blueprint, bound: Blueprint) -> list[str]:
    """Return the plugins of the game asked for, without those that it has harmlessly gained.

    Since the secret was made, a bundled game may have gained a plugin that only adds words, as
    hold'em has.
    """
    return [
        plugin.full_name
        for name, plugin in asked.rules.plugins.items()
        if name in bound.rules.plugins
        or not (came_later("plugin", name) and hooks_of(name, plugin.cls) == ["cardkit_register"])
    ]


def require_same_rules(
    requested: Blueprint, how: Request, committed: Blueprint, written: Mapping[str, Any]
) -> None:
    """Raise `InputError` unless a game and a request agree with a secret's rules.

    `written` is the rules as the secret has them, and `committed` is what they give today.
    """
    spec_for(requested, how)
    asked, bound = rules_of(requested, how), rules_of(committed, {})
    stored, restored = written.get("options", {}), bound["options"]
    for rules in (asked, bound):
        older = {key: value for key, value in rules["options"].items() if key in stored}
        rules["options"] = _without_newer(older, restored, stored)
    kinds = written.get("kinds")
    asked["kinds"], bound["kinds"] = (
        _without_newer(rules["kinds"], bound["kinds"], kinds) for rules in (asked, bound)
    )
    if not _CORRECTION.search(bound["where"]):  # an older secret keeps the deals that it had
        asked["where"] = _CORRECTION.sub("", asked["where"])
    stated = {key: value for key, value in asked.items() if value and key not in _COSMETIC}
    stated["options"] = asked["options"]
    stated["plugin"] = _plugins_to_compare(requested, committed)
    if change := next(changes({key: bound[key] for key in stated}, stated), None):
        raise InputError(translate("this differs from the commitment in {}", change))
