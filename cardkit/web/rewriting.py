"""Writes options into the text of a rule file."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import yaml

from ..support.words import plain

_TEXT, _MAPPING = yaml.BaseLoader.DEFAULT_SCALAR_TAG, yaml.BaseLoader.DEFAULT_MAPPING_TAG


def with_options(rules: str, options: Mapping[str, str]) -> str:
    """Return a valid rule file with some options set, which are given as `--set` takes them.

    Only its `options` are written anew, so the rest keeps its comments.
    """
    if not options:
        return rules
    top = yaml.compose(rules, yaml.BaseLoader)
    values: dict[str, Any] = {}
    before, after = rules.rstrip() + "\n", ""
    for key, node in top.value if top else ():
        if plain(key.value) == "options":
            values = {name.value: value for name, value in node.value}
            before, after = rules[: key.start_mark.index], rules[node.end_mark.index :]
    spellings = {plain(name): name for name in values}
    values |= {spellings.get(plain(name), name): _node_of(text) for name, text in options.items()}
    block = _mapping({"options": _mapping(values)})
    written: str = yaml.serialize(block, Dumper=yaml.BaseDumper, allow_unicode=True, width=100)
    return before + written + after.lstrip("\n")


def _node_of(text: str) -> Any:
    if text.startswith(("[", "{")):
        with suppress(yaml.YAMLError):
            return yaml.compose(text, yaml.BaseLoader)
    return yaml.ScalarNode(_TEXT, text)


def _mapping(values: Mapping[str, Any]) -> yaml.MappingNode:
    pairs = [(yaml.ScalarNode(_TEXT, name), node) for name, node in values.items()]
    return yaml.MappingNode(_MAPPING, pairs, flow_style=False)
