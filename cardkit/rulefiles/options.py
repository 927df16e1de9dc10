"""Turns the text of a rule file into values, as the type of each dataclass field directs."""

import re
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import MISSING, Field, asdict, field, fields, is_dataclass
from keyword import iskeyword
from math import isfinite
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from ..model.matching import MATCHING
from ..support.errors import InputError, quote, unknown
from ..support.translation import translate
from ..support.words import plain
from .deck_list import DeckList, deck_list_of
from .tree import Tree, from_python, refuse_full_width

T = TypeVar("T")
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NOTHING = ("", "none", "null", "~")
_LISTS = (tuple, list, Sequence)
_MAPPINGS = (dict, Mapping)


def option(
    default: T,
    help: str,
    *,
    minimum: int | None = None,
    maximum: int | None = None,
    formerly: T | None = None,
    gives_way: bool = False,
    example: str = "",
) -> T:
    """Declare a field of a plugin's dataclass as an option, with its default and its help.

    `minimum` and `maximum` limit the numbers in its value. `example` is a value as it would be
    typed, which the page shows in the option's empty field.

    `formerly` and `gives_way` are for adding an option to a released plugin. If the default changes
    the deals, `formerly` is the value that deals as before, and older commitments get that value.
    With `gives_way`, any other plugin that has an option of this name keeps the name, so that older
    rule files mean what they did.
    """
    metadata = {"help": help, "minimum": minimum, "maximum": maximum, "formerly": formerly}
    metadata |= {"gives_way": gives_way, "example": example}
    if isinstance(default, dict | list):
        return field(default_factory=lambda: copy(default), metadata=metadata)
    return field(default=default, metadata=metadata)


def options_of(cls: Any) -> dict[str, tuple["Field[Any]", Any]]:
    """Return the field and the type of each option of a dataclass, by name."""
    types = get_type_hints(cls)
    return {entry.name: (entry, types[entry.name]) for entry in fields(cls) if entry.init}


def key_of(name: str) -> str:
    """Return a field's key in a rule file, which is `from` for a field such as `from_`."""
    return name[:-1] if name.endswith("_") and iskeyword(name[:-1]) else name


def former_values(cls: Any, location: str) -> dict[str, Tree]:
    values = {plain(entry.name): entry.metadata.get("formerly") for entry in fields(cls)}
    return {
        name: from_python(value, location) for name, value in values.items() if value is not None
    }


def default_of(declared: "Field[Any]") -> Any:
    return declared.default if declared.default_factory is MISSING else declared.default_factory()


def format_option(value: Any) -> str:
    """Format an option's value on one line, as in a rule file. An unset value gives no text."""
    if is_dataclass(value) and not isinstance(value, type):
        value = {key_of(name): item for name, item in asdict(value).items() if item}
    if isinstance(value, Mapping):
        return (
            "{" + ", ".join(f"{name}: {format_option(item)}" for name, item in value.items()) + "}"
        )
    if isinstance(value, tuple | list):
        return "[" + ", ".join(map(format_option, value)) + "]"
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if isinstance(value, str | int | float) else ""


def alternatives(kind: Any) -> tuple[Any, ...]:
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


def shape_of(kind: Any) -> str:
    """Classify a type as "list", "mapping", "record", "deck list", "choice" or "scalar"."""
    if kind is DeckList:
        return "deck list"
    if get_origin(kind) in _LISTS:
        return "list"
    if get_origin(kind) in _MAPPINGS:
        return "mapping"
    if get_origin(kind) is Literal:
        return "choice"
    if kind in (bool, int, float, str, NoneType, Tree):
        return "scalar"
    if is_dataclass(kind):
        return "record"
    raise TypeError(f"an option cannot have the type {kind}")


def _describe_type(kind: Any) -> str:
    """Say in words which values a type takes, as in "a whole number or a list"."""
    words = {int: "a whole number", float: "a number", bool: "true or false", str: "text"}
    choices: list[str] = []
    for part in alternatives(kind):
        if shape_of(part) == "choice":
            choices += map(str, get_args(part))
        elif part is not NoneType:
            other = "a list" if shape_of(part) == "list" else "key: value pairs"
            choices.append(translate(words.get(part, other)))
    return translate(" or ").join(choices)


def entries_of(node: Tree, name: str) -> dict[str, Tree]:
    """Return the pairs of a mapping, which may be left empty. An error calls it `name`."""
    if isinstance(node.value, dict):
        return node.value
    if node.value == "":
        return {}
    raise _type_error(node, name, translate("key: value pairs, with a space after each colon"))


def build(
    cls: type[T], entries: Mapping[str, Tree], location: str, noun: Literal["key", "option"] = "key"
) -> T:
    """Make a dataclass from a rule file's entries. An error calls each of them a `noun`."""
    declared = {plain(key_of(name)): declaration for name, declaration in options_of(cls).items()}
    values = {}
    for key, node in entries.items():
        if (known := plain(key_of(key))) not in declared:
            message = unknown(noun, key, declared)
            if ")" in key:
                message = translate(
                    "{} Inside {{ }}, put quotes round text that has a comma", message
                )
            raise InputError(message, node.key_location)
        entry, kind = declared[known]
        values[entry.name] = decode(node, kind, entry.name, entry.metadata)
    for entry, _ in declared.values():
        if entry.name not in values and default_of(entry) is MISSING:
            message = translate(
                "the key {!r} is missing; add it"
                if noun == "key"
                else "the option {!r} is missing; add it",
                entry.name,
            )
            raise InputError(message, location)
    try:
        return cls(**values)
    except InputError as error:
        at = entries.get(error.option)
        raise InputError(error.message, error.where or (at.location if at else location)) from None


def decode(node: Tree, kind: Any, name: str, limits: Mapping[str, Any]) -> Any:
    """Convert a node to a value of the type `kind`. `limits` is its field's metadata."""
    if kind is Tree:
        return node
    parts = alternatives(kind)
    shapes = {shape_of(part): part for part in parts}
    if "deck list" in shapes and node.value != "":
        return deck_list_of(node)
    if isinstance(node.value, list) and "list" in shapes:
        return _decode_items(node.value, shapes["list"], name, limits)
    if isinstance(node.value, dict) and "record" in shapes:
        return build(shapes["record"], node.value, node.location)
    if "mapping" in shapes and (isinstance(node.value, dict) or node.value == ""):
        inner = get_args(shapes["mapping"])[1]
        return {
            key: decode(item, inner, key, limits) for key, item in entries_of(node, name).items()
        }
    if isinstance(node.value, str):
        if (value := _decode_scalar(node, node.value, parts, name, limits)) is not MISSING:
            return value
        refuse_full_width(node.value, node.location)
        words = _words_of(node.value)
        # Where a number would do, a lone word is a mistyped number and not a list of one.
        if "list" in shapes and (len(words) > 1 or int not in parts):
            return _decode_items(
                [Tree(word, node.location) for word in words], shapes["list"], name, limits
            )
        if "choice" in shapes and len(parts) == 1:
            raise InputError(unknown(name, node.value, map(str, get_args(kind))), node.location)
    raise _type_error(node, name, _describe_type(kind))


def _decode_items(nodes: list[Tree], kind: Any, name: str, limits: Mapping[str, Any]) -> Any:
    for node in nodes:
        if isinstance(node.value, str):
            refuse_full_width(node.value, node.location)
    items = [decode(node, get_args(kind)[0], name, limits) for node in nodes]
    return items if get_origin(kind) is list else tuple(items)


def _words_of(text: str) -> list[str]:
    """Split a list at its commas, or else at its spaces, and keep each `matching(…)` whole."""
    letter = "[^,]" if "," in text else r"\S"
    part = f"{MATCHING}|{letter}" if "(" in text else letter  # MATCHING is slow to compile
    return [word.strip() for word in re.findall(f"(?:{part})+", text) if word.strip()]


def _decode_scalar(
    node: Tree, text: str, parts: Sequence[Any], name: str, limits: Mapping[str, Any]
) -> Any:
    """Return the text as a value of one of the types in `parts`, or `MISSING` if none fits."""
    word = text.strip().casefold()
    for part in parts:
        for choice in get_args(part) if shape_of(part) == "choice" else ():
            if plain(str(choice)) == plain(word):
                return choice
    if NoneType in parts and word in (_NOTHING[:1] if limits.get("verbatim") else _NOTHING):
        return None
    if bool in parts and word in _TRUTHS:
        return _TRUTHS[word]
    if int in parts and re.fullmatch(r"[+-]?\d{1,18}", word):
        return _check_limits(int(word), limits, name, node)
    if (
        float in parts
        and re.fullmatch(r"[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?", word)
        and isfinite(float(word))
    ):
        return _check_limits(float(word), limits, name, node)
    if str in parts:
        return text if limits.get("verbatim") else text.strip()
    return MISSING


def _check_limits(number: float, limits: Mapping[str, Any], name: str, node: Tree) -> float:
    if (low := limits.get("minimum")) is not None and number < low:
        raise InputError(
            translate("{} must be at least {:,}, not {}", name, low, number), node.location
        )
    if (high := limits.get("maximum")) is not None and number > high:
        raise InputError(
            translate("{} can be at most {:,}, not {}", name, high, number), node.location
        )
    return number


def _type_error(node: Tree, name: str, wanted: str) -> InputError:
    if isinstance(node.value, str):
        refuse_full_width(node.value, node.location)
        found = quote(node.value) if node.value else translate("nothing")
    else:
        found = translate("a list" if isinstance(node.value, list) else "key: value pairs")
    return InputError(translate("{} must be {}, not {}", name, wanted, found), node.location)
