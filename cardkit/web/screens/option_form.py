"""Turns a game's options into the controls of a form, by their schema."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...rulefiles.options import default_of, format_option, key_of, options_of
from ...rulefiles.resolve import Rules
from ...rulefiles.schema import Schema, record_schema

#: Placeholders for the bundled options that are empty unless they are set.
_EXAMPLES = {
    "add": "[{ranks: [X], copies: 2}]",
    "cards": "5",
    "colours": "{spades: green}",
    "columns": "7",
    "date": "2026-12-25",
    "dealer": "south",
    "decks": "{red: {packs: 1}, blue: {packs: 1}}",
    "event": "Monday pairs",
    "from_hand": "2",
    "hands_step": "hole",
    "sort_by": "cost",
    "later_steps": "[{name: draw}]",
    "labels": "{AS: Spadille}",
    "landlord": "p2",
    "level": "7",
    "list": "{Mountain: 20, Shock: 4}",
    "piles": "{kitty: 3}",
    "rank_order": "2 A K Q J",
    "remove": "2C 2D",
    "sequence": "A 2 3 4 5",
    "session_boards": "24",
    "site": "Town hall",
    "sort_piles": "kitty",
    "steps": "[{cards: 3}, {to: kitty}]",
    "suit_order": "hearts spades",
    "tags": "{honour: [A, K, Q]}",
    "taker": "p1",
    "ten": "10",
    "trump": "hearts",
    "turn": "north",
    "vulnerable": "none",
    "without": "1z 2z",
}
_EXAMPLES_BY_TYPE = {"integer": "3", "number": "0.5", "array": "[a, b]", "object": "{a: 1}"}
#: `standard` has dozens of options, and these are the ones that most people come for.
_USUAL = ("players", "cards")


class Control(NamedTuple):
    #: The option's name, as `--set` takes it.
    name: str
    help: str
    #: The values to pick from, or none if the value is typed.
    choices: Sequence[str]
    #: What the game has now, if anything, and what could be typed.
    value: str
    example: str
    is_usual: bool
    #: Whether the value is the user's own.
    is_set: bool


def controls_of(rules: Rules, typed: Mapping[str, str]) -> list[Control]:
    """Return a control for each option of a game. `typed` has the values that the user has set."""
    names = Counter(name for plugin in rules.plugins.values() for name in options_of(plugin.cls))
    controls = []
    for plugin, instance in rules.instances.items():
        schemas = record_schema(type(instance))["properties"]
        for name, (declared, _) in options_of(type(instance)).items():
            key, schema = name if names[name] == 1 else f"{plugin}.{name}", schemas[key_of(name)]
            allowed = list(rules.settings.by_players) if name == "players" else []
            if len(allowed) == 1:
                continue
            control = Control(
                key,
                schema.get("description", ""),
                allowed or _choices(schema),
                _format_value(getattr(instance, name)),
                _EXAMPLES.get(name) or _format_value(default_of(declared)) or _example(schema),
                is_usual=plugin != "standard" or name in _USUAL,
                is_set=bool(typed.get(key)),
            )
            controls.append(control)
    return controls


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
