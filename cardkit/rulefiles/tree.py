"""YAML as plain text, lists and mappings that know their lines. Types come later, from options."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import yaml

from ..support.errors import InputError, quote
from ..support.words import plain

MAX_BYTES = 2**20
MAX_DEPTH = 32
MAX_NODES = 100_000
_Loader: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_ASCII = {"：": ":", "，": ","}


class Tree(NamedTuple):
    value: "str | list[Tree] | dict[str, Tree]"
    location: str
    #: The location of the key that this is the value of.
    key_location: str = ""
    #: What it would count as if its aliases were written out.
    size: int = 1
    depth: int = 0
    #: Where the paths in it start from. It is None in a commitment, which must name no file.
    folder: str | None = None


def in_folder(node: Tree, folder: str) -> Tree:
    value = node.value
    if isinstance(value, dict):
        value = {key: in_folder(item, folder) for key, item in value.items()}
    elif isinstance(value, list):
        value = [in_folder(item, folder) for item in value]
    return node._replace(value=value, folder=folder)


def node_at(node: Tree, path: Sequence[str]) -> Tree:
    """As far along some keys and indices as there is anything."""
    for key in path:
        value = node.value
        items = {str(at): it for at, it in enumerate(value)} if isinstance(value, list) else value
        found = (
            (it for name, it in items.items() if plain(name) == plain(key))
            if isinstance(items, dict)
            else iter(())
        )
        if (inner := next(found, None)) is None:
            break
        node = inner
    return node


def refuse_full_width(text: str, location: str) -> None:
    for mark, fix in _ASCII.items():
        if mark in text:
            raise InputError(
                f"{quote(text)} has a full-width '{mark}'; type '{fix} ' instead", location
            )


def parse(content: bytes, name: str) -> Tree | None:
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
    """Return the error to show in place of the parser's own."""
    from .mistakes import mistake_in

    encoding = "utf-16" if content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig"
    text = re.sub("\r\n?|[\x85\u2028\u2029]", "\n", content.decode(encoding, errors="replace"))
    for number, line in enumerate(text.split("\n"), 1):
        if found := re.match(r"[\s-]*\w+\s*：", line):
            refuse_full_width(line.strip(), f"{name}:{number}:{found.end()}")
    mark = error.problem_mark or error.context_mark
    row, column = (mark.line, mark.column) if mark else (0, 0)
    if "nesting" in str(error.problem):  # libyaml reads ahead, and may reach its own limit first
        message = f"this is nested more than {MAX_DEPTH} levels deep"
        return InputError(message, f"{name}:{row + 1}:{column + 1}")
    return mistake_in(text, name, row, column)


class _Builder:
    def __init__(self, name: str) -> None:
        self.name = name
        self.anchors: dict[str, Tree] = {}
        self.nodes = 0

    def build(self, events: Any) -> Tree | None:
        documents: list[Tree] = []
        stack: list[tuple[Any, str, list[Tree]]] = []
        for event in events:
            location = f"{self.name}:{event.start_mark.line + 1}:{event.start_mark.column + 1}"
            if isinstance(event, yaml.CollectionStartEvent):
                stack.append((event, location, []))
                self.count(1, len(stack), location)
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                event, location, children = stack.pop()
                node = _collection(isinstance(event, yaml.MappingStartEvent), children, location)
            elif isinstance(event, yaml.ScalarEvent):
                node = Tree(event.value, location)
                self.count(1, 0, location)
            elif isinstance(event, yaml.AliasEvent):
                if event.anchor not in self.anchors:
                    raise InputError(f"*{event.anchor} has no finished anchor above it", location)
                known = self.anchors[event.anchor]
                node = Tree(known.value, location, "", known.size, known.depth)
                self.count(node.size, len(stack) + node.depth, location)
            else:
                continue
            if (tag := getattr(event, "tag", None)) and "python" in tag:
                raise InputError("a rule file is data, and takes no !!python tags", location)
            if event.anchor:
                self.anchors[event.anchor] = node
            (stack[-1][2] if stack else documents).append(node)
        documents = [document for document in documents if document.value != ""]
        if len(documents) > 1:
            raise InputError("a file holds one game; remove the ---", documents[1].location)
        return documents[0] if documents else None

    def count(self, nodes: int, depth: int, location: str) -> None:
        self.nodes += nodes
        if depth > MAX_DEPTH:
            raise InputError(f"this is nested more than {MAX_DEPTH} levels deep", location)
        if self.nodes > MAX_NODES:
            raise InputError(f"more than {MAX_NODES:,} values, with aliases written out", location)


def _collection(is_mapping: bool, children: list[Tree], location: str) -> Tree:
    size = 1 + sum(child.size for child in children)
    depth = 1 + max((child.depth for child in children), default=0)
    if not is_mapping:
        return Tree(children, location, "", size, depth)
    entries: dict[str, Tree] = {}
    merged: dict[str, Tree] = {}
    seen: dict[str, str] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        if not isinstance(key.value, str):
            raise InputError("a key must be plain text", key.location)
        refuse_full_width(key.value, key.location)
        if (first := seen.setdefault(plain(key.value), key.location)) != key.location:
            line = first.split(":")[-2]
            message = f"duplicate key {quote(key.value)}, first set on line {line}; keep one"
            raise InputError(message, key.location)
        if key.value != "<<":
            entries[key.value] = Tree(
                value.value, value.location, key.location, value.size, value.depth
            )
            continue
        for source in value.value if isinstance(value.value, list) else [value]:
            if not isinstance(source.value, dict):
                raise InputError("only mappings can be merged with <<", source.location)
            merged = source.value | merged
    kept = {key: node for key, node in merged.items() if plain(key) not in seen}
    return Tree(kept | entries, location, "", size, depth)


def _valid(text: str, location: str) -> str:
    """A terminal in another encoding hands over bytes that no file of ours could hold."""
    if re.search("[\ud800-\udfff]", text):
        raise InputError("this is not valid Unicode text; set the terminal to UTF-8", location)
    return text


def from_python(value: object, location: str, depth: int = 0) -> Tree:
    """A keyword argument, as a rule file would have said it."""
    if depth > MAX_DEPTH:
        raise InputError(f"this is nested more than {MAX_DEPTH} levels deep", location)
    if isinstance(value, Tree):
        return value
    if isinstance(value, Mapping):
        entries = {str(key): from_python(item, location, depth + 1) for key, item in value.items()}
        return Tree(entries, location, location)
    if isinstance(value, list | tuple):
        return Tree([from_python(item, location, depth + 1) for item in value], location, location)
    return Tree("" if value is None else _valid(str(value), location), location, location)


def from_flag(text: str, location: str) -> Tree:
    """Only brackets make a flag's value YAML, so that `event=Pairs: heat #2` stays text."""
    if _valid(text, location).lstrip().startswith(("[", "{")):
        try:
            if node := parse(text.encode(), location):
                return Tree(node.value, location, location)
        except InputError:
            pass  # perhaps it is text; if not, the option's type will say so
    return Tree(text, location, location)
