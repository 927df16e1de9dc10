"""A dataclass field's type decides what the text in a rule file means."""

import re
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import MISSING, Field, asdict, field, fields, is_dataclass
from keyword import iskeyword
from math import isfinite
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from ..support.errors import InputError, quote, unknown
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
) -> T:
    """Declare a field of a plugin's dataclass as an option, with its default and its help.

    `minimum` and `maximum` limit the numbers in its value.

    The other two are for adding an option to a released plugin. If the default changes the deals,
    `formerly` is the value that deals as before, and older commitments get that value. With
    `gives_way`, any other plugin that has an option of this name keeps the name, so that older rule
    files mean what they did.
    """
    metadata = {"help": help, "minimum": minimum, "maximum": maximum, "formerly": formerly}
    metadata["gives_way"] = gives_way
    if isinstance(default, dict | list):
        return field(default_factory=lambda: copy(default), metadata=metadata)
    return field(default=default, metadata=metadata)


def options_of(cls: Any) -> dict[str, tuple["Field[Any]", Any]]:
    types = get_type_hints(cls)
    return {it.name: (it, types[it.name]) for it in fields(cls) if it.init}


def key_of(name: str) -> str:
    """A field such as `from_` has its last mark only because Python needs one."""
    return name[:-1] if name.endswith("_") and iskeyword(name[:-1]) else name


def former_values(cls: Any, location: str) -> dict[str, Tree]:
    values = {plain(it.name): it.metadata.get("formerly") for it in fields(cls)}
    return {name: from_python(it, location) for name, it in values.items() if it is not None}


def default_of(declared: "Field[Any]") -> Any:
    return declared.default if declared.default_factory is MISSING else declared.default_factory()


def as_typed(value: Any) -> str:
    """An option's value on one line, as a rule file would have it. What is not set has no text."""
    if is_dataclass(value) and not isinstance(value, type):
        value = {key_of(name): it for name, it in asdict(value).items() if it}
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{name}: {as_typed(it)}" for name, it in value.items()) + "}"
    if isinstance(value, tuple | list):
        return "[" + ", ".join(map(as_typed, value)) + "]"
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if isinstance(value, str | int | float) else ""


def alternatives(kind: Any) -> tuple[Any, ...]:
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


def shape_of(kind: Any) -> str:
    """One of: list, mapping, record, deck list, choice, scalar."""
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


def describe(kind: Any) -> str:
    def one(part: Any) -> str:
        if shape_of(part) == "choice":
            return " or ".join(map(str, get_args(part)))
        words = {int: "a whole number", float: "a number", bool: "true or false", str: "text"}
        return words.get(part) or ("a list" if shape_of(part) == "list" else "key: value pairs")

    return " or ".join(one(part) for part in alternatives(kind) if part is not NoneType)


def entries_of(node: Tree, name: str) -> dict[str, Tree]:
    if isinstance(node.value, dict):
        return node.value
    if node.value == "":
        return {}
    raise _mismatch(node, name, "key: value pairs, with a space after each colon")


def build(cls: type[T], entries: Mapping[str, Tree], location: str, noun: str = "key") -> T:
    declared = {plain(key_of(name)): it for name, it in options_of(cls).items()}
    values = {}
    for key, node in entries.items():
        if (known := plain(key_of(key))) not in declared:
            advice = " Inside { }, put quotes round text that has a comma" if ")" in key else ""
            raise InputError(unknown(noun, key, declared) + advice, node.key_location)
        it, kind = declared[known]
        values[it.name] = decode(node, kind, it.name, it.metadata)
    for it, _ in declared.values():
        if it.name not in values and default_of(it) is MISSING:
            raise InputError(f"the {noun} {it.name!r} is missing; add it", location)
    try:
        return cls(**values)
    except InputError as error:
        at = entries.get(error.option)
        raise InputError(error.message, error.where or (at.location if at else location)) from None


def decode(node: Tree, kind: Any, name: str, limits: Mapping[str, Any]) -> Any:
    if kind is Tree:
        return node
    parts = alternatives(kind)
    shapes = {shape_of(part): part for part in parts}
    if "deck list" in shapes and node.value != "":
        return deck_list_of(node)
    if isinstance(node.value, list) and "list" in shapes:
        return _items(node.value, shapes["list"], name, limits)
    if isinstance(node.value, dict) and "record" in shapes:
        return build(shapes["record"], node.value, node.location)
    if "mapping" in shapes and (isinstance(node.value, dict) or node.value == ""):
        inner = get_args(shapes["mapping"])[1]
        return {k: decode(v, inner, k, limits) for k, v in entries_of(node, name).items()}
    if isinstance(node.value, str):
        if (value := _scalar(node, node.value, parts, name, limits)) is not MISSING:
            return value
        refuse_full_width(node.value, node.location)
        words = [word.strip() for word in re.split("," if "," in node.value else r"\s", node.value)]
        words = [word for word in words if word]
        # Where a number would do, a lone word is a mistyped number and not a list of one.
        if "list" in shapes and (len(words) > 1 or int not in parts):
            return _items(
                [Tree(word, node.location) for word in words], shapes["list"], name, limits
            )
        if "choice" in shapes and len(parts) == 1:
            raise InputError(unknown(name, node.value, map(str, get_args(kind))), node.location)
    raise _mismatch(node, name, describe(kind))


def _items(nodes: list[Tree], kind: Any, name: str, limits: Mapping[str, Any]) -> Any:
    for node in nodes:
        if isinstance(node.value, str):
            refuse_full_width(node.value, node.location)
    items = [decode(node, get_args(kind)[0], name, limits) for node in nodes]
    return items if get_origin(kind) is list else tuple(items)


def _scalar(
    node: Tree, text: str, parts: Sequence[Any], name: str, limits: Mapping[str, Any]
) -> Any:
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
        return _within(int(word), limits, name, node)
    if (
        float in parts
        and re.fullmatch(r"[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?", word)
        and isfinite(float(word))
    ):
        return _within(float(word), limits, name, node)
    if str in parts:
        return text if limits.get("verbatim") else text.strip()
    return MISSING


def _within(number: float, limits: Mapping[str, Any], name: str, node: Tree) -> float:
    if (low := limits.get("minimum")) is not None and number < low:
        raise InputError(f"{name} must be at least {low:,}, not {number}", node.location)
    if (high := limits.get("maximum")) is not None and number > high:
        raise InputError(f"{name} can be at most {high:,}, not {number}", node.location)
    return number


def _mismatch(node: Tree, name: str, wanted: str) -> InputError:
    if isinstance(node.value, str):
        refuse_full_width(node.value, node.location)
        found = quote(node.value) if node.value else "nothing"
    else:
        found = "a list" if isinstance(node.value, list) else "key: value pairs"
    return InputError(f"{name} must be {wanted}, not {found}", node.location)
