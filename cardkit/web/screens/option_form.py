"""Turns a game's options into the controls of a form, by their schema."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...rulefiles.options import default_of, format_option, key_of, options_of
from ...rulefiles.resolve import Rules
from ...rulefiles.schema import Schema, record_schema

_EXAMPLES_BY_TYPE = {"integer": "3", "number": "0.5", "array": "[a, b]", "object": "{a: 1}"}
#: How many options a game shows at first, if its rule file does not name them.
_MOST_MAIN = 3


class Control(NamedTuple):
    #: The option's name, as `--set` takes it.
    name: str
    help: str
    #: The values to pick from, or none if the value is typed.
    choices: Sequence[str]
    #: What the game has now, if anything, and what could be typed.
    value: str
    example: str
    #: Whether it is shown at first, and not among the rest.
    is_main: bool = False
    #: Whether the value is the user's own.
    is_set: bool = False


def controls_of(rules: Rules, typed: Mapping[str, str]) -> list[Control]:
    """Return a control for each option of a game. `typed` has the values that the user has set.

    A value that the game has no option for gets a control too, or it could not be removed.
    """
    names = Counter(name for plugin in rules.plugins.values() for name in options_of(plugin.cls))
    controls = {}
    for plugin, instance in list(rules.instances.items())[::-1]:
        schemas = record_schema(type(instance))["properties"]
        for name, (declared, _) in options_of(type(instance)).items():
            key, schema = name if names[name] == 1 else f"{plugin}.{name}", schemas[key_of(name)]
            allowed = list(rules.settings.by_players) if name == "players" else []
            if len(allowed) == 1 or (name == "list" and name in rules.settings.page.options):
                continue
            example = declared.metadata.get("example") or _format_value(default_of(declared))
            controls[key] = Control(
                key,
                schema.get("description", ""),
                allowed or _choices(schema),
                _format_value(getattr(instance, name)),
                example or _example(schema),
            )
    main = rules.settings.page.options or _usual_main(list(controls))
    strays = [key for key, text in typed.items() if text and key not in controls]
    for key, text in typed.items():
        if key in strays:
            controls[key] = Control(key, "", (), "", "")
        elif text and controls[key].choices and text not in controls[key].choices:
            controls[key] = controls[key]._replace(choices=(*controls[key].choices, text))
    return [
        control._replace(is_main=key in main or key in strays, is_set=bool(typed.get(key)))
        for key, control in controls.items()
    ]


def _usual_main(names: Sequence[str]) -> Sequence[str]:
    """Return the size of the table if a game has such options, and else its first few."""
    return [name for name in ("players", "cards") if name in names] or names[:_MOST_MAIN]


def _alternatives(schema: Schema) -> list[Schema]:
    """Return the schemas that a value may fit, with `anyOf` flattened and null left out."""
    if "anyOf" in schema:
        return [kind for branch in schema["anyOf"] for kind in _alternatives(branch)]
    return [] if schema.get("type") == "null" else [schema]


def _choices(schema: Schema) -> list[str]:
    """Return every value that a schema allows, or nothing if they cannot be listed."""
    each = [
        ["true", "false"] if kind.get("type") == "boolean" else kind.get("enum")
        for kind in _alternatives(schema)
    ]
    return [str(word) for words in each for word in words or ()] if all(each) else []


def _example(schema: Schema) -> str:
    kinds = (str(kind.get("type")) for kind in _alternatives(schema))
    return _EXAMPLES_BY_TYPE.get(next(kinds, ""), "text")


def _format_value(value: Any) -> str:
    """Return a value as it would be typed, or "" for an empty list or mapping."""
    return "" if (text := format_option(value)) in ("[]", "{}") else text
