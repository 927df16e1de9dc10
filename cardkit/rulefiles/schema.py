"""A JSON Schema for rule files, made from the options of the installed plugins."""

from collections.abc import Iterable, Mapping
from dataclasses import MISSING
from types import NoneType
from typing import Any, get_args

from ..plugging.discovery import Plugin
from .options import alternatives, default_of, key_of, options_of, shape_of
from .settings import Settings
from .tree import Tree

Schema = dict[str, Any]


def rule_file_schema(plugins: Iterable[Plugin]) -> Schema:
    variants: dict[str, list[Schema]] = {}
    names = []
    for plugin in plugins:
        names.append(plugin.name)
        for name, schema in record_schema(plugin.cls)["properties"].items():
            for key in (name, f"{plugin.name}.{name}"):
                variants.setdefault(key, []).append(schema)
    options = {key: _any_of(schemas) for key, schemas in variants.items()}
    one_plugin = {"anyOf": [{"enum": names}, {"type": "string", "pattern": "[:,]"}]}
    plugin_key = {"anyOf": [one_plugin, {"type": "array", "items": one_plugin}]}

    schema = record_schema(Settings)
    keys = schema["properties"]
    keys["plugin"] = {"description": keys["plugin"]["description"]} | plugin_key
    keys["options"] |= _closed_object(options)
    keys["by_players"]["additionalProperties"] = _closed_object(options | {"plugin": plugin_key})
    return {"$schema": "http://json-schema.org/draft-07/schema#", "title": "cardkit rules"} | schema


def _closed_object(properties: Mapping[str, Schema]) -> Schema:
    """Return the schema of a mapping that has only these keys, and may be left empty."""
    return {"type": ["object", "null"], "properties": properties, "additionalProperties": False}


def _any_of(schemas: list[Schema]) -> Schema:
    return schemas[0] if len(schemas) == 1 else {"anyOf": schemas}


def record_schema(cls: Any) -> Schema:
    properties, required = {}, []
    for name, (declared, kind) in options_of(cls).items():
        properties[name := key_of(name)] = _type_schema(kind, declared.metadata)
        if text := declared.metadata.get("help"):
            properties[name]["description"] = text
        if (default := default_of(declared)) is MISSING:
            required.append(name)
        elif isinstance(default, str | int):
            properties[name]["default"] = default
    return _closed_object(properties) | {"type": "object", "required": required}


def _type_schema(kind: Any, limits: Mapping[str, Any]) -> Schema:
    parts = alternatives(kind)
    return _any_of([_member_schema(part, limits, int in parts) for part in parts])


def _member_schema(kind: Any, limits: Mapping[str, Any], or_number: bool) -> Schema:
    """Return the schema of one member of a union. `or_number` says that `int` is in it too."""
    match shape_of(kind):
        case "choice":
            return {"enum": list(get_args(kind))}
        case "deck list":
            copies = {"anyOf": [{"type": "integer", "minimum": 0}, {"type": "object"}]}
            inline = {"type": "object", "additionalProperties": copies}
            return {"anyOf": [{"type": "string"}, inline, {"type": "array"}]}
        case "record":
            return record_schema(kind)
        case "mapping":
            return {
                "type": "object",
                "additionalProperties": _type_schema(get_args(kind)[1], limits),
            }
        case "list":
            listed = {"type": "array", "items": _type_schema(get_args(kind)[0], limits)}
            words = {"type": "string"} | ({"pattern": "[, ]"} if or_number else {})
            return {"anyOf": [listed, words if or_number else {"type": ["string", "number"]}]}
    if kind in (int, float):
        bounds = {key: limits[key] for key in ("minimum", "maximum") if limits.get(key) is not None}
        return {"type": "integer" if kind is int else "number"} | bounds
    # An editor reads a rank such as 7 as a number, where cardkit reads text.
    types = {str: ["string", "number"], bool: "boolean", NoneType: "null"}
    return {} if kind is Tree else {"type": types[kind]}
