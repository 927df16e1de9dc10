"""YAML as plain text, lists and mappings that know their lines. Types come later, from options."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import yaml

from ..support.errors import InputError, quote
from ..support.words import plain

MAX_BYTES = 2**20
MAX_DEPTH = 32
MAX_NODES = 100_000
_Loader: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_ASCII = {"：": ":", "，": ","}


class Node(NamedTuple):
    value: "str | list[Node] | dict[str, Node]"
    where: str
    #: The place of the key that this is the value of.
    key_where: str = ""
    #: What it would count as if its aliases were written out.
    size: int = 1
    depth: int = 0


def refuse_full_width(text: str, where: str) -> None:
    for mark, fix in _ASCII.items():
        if mark in text:
            raise InputError(
                f"{quote(text)} has a full-width '{mark}'; type '{fix} ' instead", where
            )


def parse(content: bytes, name: str) -> Node | None:
    if len(content) > MAX_BYTES:
        raise InputError("a rule file may be at most 1 MiB", name)
    try:
        # Events, not nodes: the limits must hold before anything deep or large is built.
        return _Builder(name).build(yaml.parse(content, _Loader))
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, content, name) from None
    except yaml.YAMLError:
        raise InputError("this is not UTF-8 or UTF-16 text; save it as UTF-8", name) from None


def _syntax_error(error: yaml.MarkedYAMLError, content: bytes, name: str) -> InputError:
    lines = content.decode(errors="replace").splitlines()
    for number, line in enumerate(lines, 1):
        if found := re.match(r"[\s\ufeff-]*\w+\s*：", line):
            refuse_full_width(line.strip(), f"{name}:{number}:{found.end()}")
    mark = error.problem_mark or error.context_mark
    line_number, column = (mark.line, mark.column) if mark else (0, 0)
    line = lines[line_number] if line_number < len(lines) else ""
    if "nesting" in str(error.problem):  # libyaml reads ahead, and may reach its own limit first
        advice = f"the limit is {MAX_DEPTH} levels"
    elif "\t" in line:
        advice = "indent with spaces, not tabs"
    elif "?" in line or "!" in line or "*" in line:
        advice = "put quotes round text that has : ! or * in it"
    else:
        advice = "check the indentation, the brackets, and that a space follows each colon"
    return InputError(f"{error.problem}; {advice}", f"{name}:{line_number + 1}:{column + 1}")


class _Builder:
    def __init__(self, name: str) -> None:
        self.name = name
        self.anchors: dict[str, Node] = {}
        self.nodes = 0

    def build(self, events: Any) -> Node | None:
        documents: list[Node] = []
        stack: list[tuple[Any, str, list[Node]]] = []
        for event in events:
            where = f"{self.name}:{event.start_mark.line + 1}:{event.start_mark.column + 1}"
            if isinstance(event, yaml.CollectionStartEvent):
                stack.append((event, where, []))
                self.count(1, len(stack), where)
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                event, where, children = stack.pop()
                node = _collection(isinstance(event, yaml.MappingStartEvent), children, where)
            elif isinstance(event, yaml.ScalarEvent):
                node = Node(event.value, where)
                self.count(1, 0, where)
            elif isinstance(event, yaml.AliasEvent):
                if event.anchor not in self.anchors:
                    raise InputError(f"*{event.anchor} has no finished anchor above it", where)
                known = self.anchors[event.anchor]
                node = Node(known.value, where, "", known.size, known.depth)
                self.count(node.size, len(stack) + node.depth, where)
            else:
                continue
            if (tag := getattr(event, "tag", None)) and "python" in tag:
                raise InputError("a rule file is data, and takes no !!python tags", where)
            if event.anchor:
                self.anchors[event.anchor] = node
            (stack[-1][2] if stack else documents).append(node)
        documents = [document for document in documents if document.value != ""]
        if len(documents) > 1:
            raise InputError("a file holds one game; remove the ---", documents[1].where)
        return documents[0] if documents else None

    def count(self, nodes: int, depth: int, where: str) -> None:
        self.nodes += nodes
        if depth > MAX_DEPTH:
            raise InputError(f"this is nested more than {MAX_DEPTH} levels deep", where)
        if self.nodes > MAX_NODES:
            raise InputError(f"more than {MAX_NODES:,} values, with aliases written out", where)


def _collection(is_mapping: bool, children: list[Node], where: str) -> Node:
    size = 1 + sum(child.size for child in children)
    depth = 1 + max((child.depth for child in children), default=0)
    if not is_mapping:
        return Node(children, where, "", size, depth)
    entries: dict[str, Node] = {}
    merged: dict[str, Node] = {}
    seen: dict[str, str] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        if not isinstance(key.value, str):
            raise InputError("a key must be plain text", key.where)
        refuse_full_width(key.value, key.where)
        if (first := seen.setdefault(plain(key.value), key.where)) != key.where:
            line = first.split(":")[-2]
            message = f"duplicate key {quote(key.value)}, first set on line {line}; keep one"
            raise InputError(message, key.where)
        if key.value != "<<":
            entries[key.value] = Node(value.value, value.where, key.where, value.size, value.depth)
            continue
        for source in value.value if isinstance(value.value, list) else [value]:
            if not isinstance(source.value, dict):
                raise InputError("only mappings can be merged with <<", source.where)
            merged = source.value | merged
    kept = {key: node for key, node in merged.items() if plain(key) not in seen}
    return Node(kept | entries, where, "", size, depth)


def from_python(value: object, where: str, depth: int = 0) -> Node:
    """A keyword argument, as a rule file would have said it."""
    if depth > MAX_DEPTH:
        raise InputError(f"this is nested more than {MAX_DEPTH} levels deep", where)
    if isinstance(value, Node):
        return value
    if isinstance(value, Mapping):
        entries = {str(key): from_python(item, where, depth + 1) for key, item in value.items()}
        return Node(entries, where, where)
    if isinstance(value, list | tuple):
        return Node([from_python(item, where, depth + 1) for item in value], where, where)
    return Node("" if value is None else str(value), where, where)


def from_flag(text: str, where: str) -> Node:
    """Only brackets make a flag's value YAML, so that `event=Pairs: heat #2` stays text."""
    if text.lstrip().startswith(("[", "{")):
        try:
            if node := parse(text.encode(errors="replace"), where):
                return Node(node.value, where, where)
        except InputError:
            pass  # perhaps it is text; if not, the option's type will say so
    return Node(text, where, where)
