"""YAML as plain text, lists and mappings that know their lines. Types come later, from options."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import yaml

from ..support.errors import InputError, quote, warn
from ..support.translation import translate
from ..support.words import plain

MAX_BYTES = 2**20
MAX_DEPTH = 32
MAX_NODES = 100_000
_Loader: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_COMMENT, _NUMBER_SIGN = re.compile(r"[ \t]+#"), re.compile(r" #(?:\d| \d+\b)")
_ASCII = {"：": ":", "，": ","}


class Tree(NamedTuple):
    value: "str | list[Tree] | dict[str, Tree]"
    location: str
    #: The location of the key that this is the value of.
    key_location: str = ""
    #: How many values it would have if its aliases were written out.
    size: int = 1
    depth: int = 0
    #: Where the paths in it start from. It is None in a commitment, which must name no file.
    folder: str | None = None


def in_folder(node: Tree, folder: str) -> Tree:
    """Return a copy of a tree whose paths start from a folder."""
    value = node.value
    if isinstance(value, dict):
        value = {key: in_folder(item, folder) for key, item in value.items()}
    elif isinstance(value, list):
        value = [in_folder(item, folder) for item in value]
    return node._replace(value=value, folder=folder)


def node_at(node: Tree, path: Sequence[str]) -> Tree:
    """Follow keys and list indices as far as they exist, and return the node reached."""
    for key in path:
        items = node.value
        if isinstance(items, str):
            break
        pairs = items.items() if isinstance(items, dict) else enumerate(items)
        found = (item for name, item in pairs if plain(str(name)) == plain(key))
        if (inner := next(found, None)) is None:
            break
        node = inner
    return node


def refuse_full_width(text: str, location: str) -> None:
    for mark, fix in _ASCII.items():
        if mark in text:
            raise InputError(
                translate("{} has a full-width '{}'; type '{} ' instead", quote(text), mark, fix),
                location,
            )


def parse(content: bytes, name: str) -> Tree | None:
    """Parse a YAML file, and return its tree, or None if it is empty."""
    if len(content) > MAX_BYTES:
        raise InputError(translate("a rule file may be at most 1 MiB"), name)
    try:
        # Reading events lets the limits apply before anything deep or large is built.
        return _Builder(name, content).build(yaml.parse(content, _Loader))
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, content, name) from None
    except yaml.YAMLError:
        raise InputError(
            translate("this is not UTF-8 or UTF-16 text; save it as UTF-8"), name
        ) from None


def _text_of(content: bytes) -> str:
    """Return a file's text with the lines that YAML sees in it."""
    encoding = "utf-16" if content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig"
    return re.sub("\r\n?|[\x85\u2028\u2029]", "\n", content.decode(encoding, errors="replace"))


def _syntax_error(error: yaml.MarkedYAMLError, content: bytes, name: str) -> InputError:
    """Return the error to show in place of the parser's own."""
    from .mistakes import mistake_in

    text = _text_of(content)
    for number, line in enumerate(text.split("\n"), 1):
        if found := re.match(r"[\s-]*\w+\s*：", line):
            refuse_full_width(line.strip(), f"{name}:{number}:{found.end()}")
    mark = error.problem_mark or error.context_mark
    row, column = (mark.line, mark.column) if mark else (0, 0)
    if "nesting" in str(error.problem):  # libyaml reads ahead, and may reach its own limit first
        return _too_deep_error(f"{name}:{row + 1}:{column + 1}")
    return mistake_in(text, name, row, column)


def _too_deep_error(location: str) -> InputError:
    return InputError(translate("this is nested more than {} levels deep", MAX_DEPTH), location)


class _Builder:
    def __init__(self, name: str, content: bytes) -> None:
        self.name, self.lines = name, _text_of(content).split("\n")
        self.anchors: dict[str, Tree] = {}
        self.nodes = 0

    def build(self, events: Any) -> Tree | None:
        """Return the tree of the one document in a parser's events, or None if there is none."""
        documents: list[Tree] = []
        stack: list[tuple[Any, str, list[Tree]]] = []
        for event in events:
            location = f"{self.name}:{event.start_mark.line + 1}:{event.start_mark.column + 1}"
            if isinstance(event, yaml.CollectionStartEvent):
                stack.append((event, location, []))
                self._count_nodes(1, len(stack), location)
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                event, location, children = stack.pop()
                node = _collection(isinstance(event, yaml.MappingStartEvent), children, location)
            elif isinstance(event, yaml.ScalarEvent):
                node = Tree(event.value, location)
                self._count_nodes(1, 0, location)
                self._warn_if_cut_short(event, location, stack[-1][2] if stack else ())
            elif isinstance(event, yaml.AliasEvent):
                if event.anchor not in self.anchors:
                    raise InputError(
                        translate("*{} has no finished anchor above it", event.anchor), location
                    )
                known = self.anchors[event.anchor]
                node = Tree(known.value, location, "", known.size, known.depth)
                self._count_nodes(node.size, len(stack) + node.depth, location)
            else:
                continue
            if (tag := getattr(event, "tag", None)) and "python" in tag:
                raise InputError(
                    translate("a rule file is data, and takes no !!python tags"), location
                )
            if event.anchor:
                self.anchors[event.anchor] = node
            (stack[-1][2] if stack else documents).append(node)
        documents = [document for document in documents if document.value != ""]
        if len(documents) > 1:
            raise InputError(
                translate("a file holds one game; remove the ---"), documents[1].location
            )
        return documents[0] if documents else None

    def _warn_if_cut_short(self, scalar: Any, location: str, before: Sequence[Tree]) -> None:
        """Warn if a comment has taken the end of some words, as in `note: Win trick #1 in hand`.

        `before` has the earlier keys and values of its mapping. A note is prose, so any comment
        after one is in doubt. Elsewhere only a # between a word and a number is.
        """
        end = scalar.end_mark
        if scalar.style or end.line >= len(self.lines):
            return
        line, key = self.lines[end.line], before[-1].value if len(before) % 2 else None
        is_note = isinstance(key, str) and plain(key) == "note"
        is_number = scalar.value[-1:].isalpha() and _NUMBER_SIGN.match(line, end.column)
        if is_number or (is_note and _COMMENT.match(line, end.column)):
            message = "{}: a # starts a comment, so this ends at {}; put quotes round all of it"
            warn(translate(message, location, quote(scalar.value[-30:])))

    def _count_nodes(self, nodes: int, depth: int, location: str) -> None:
        self.nodes += nodes
        if depth > MAX_DEPTH:
            raise _too_deep_error(location)
        if self.nodes > MAX_NODES:
            raise InputError(
                translate("more than {:,} values, with aliases written out", MAX_NODES), location
            )


def _collection(is_mapping: bool, children: list[Tree], location: str) -> Tree:
    """Make a list, or a mapping from alternating keys and values with any `<<` merged in."""
    size = 1 + sum(child.size for child in children)
    depth = 1 + max((child.depth for child in children), default=0)
    if not is_mapping:
        return Tree(children, location, "", size, depth)
    entries: dict[str, Tree] = {}
    merged: dict[str, Tree] = {}
    seen: dict[str, str] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        if not isinstance(key.value, str):
            raise InputError(translate("a key must be plain text"), key.location)
        refuse_full_width(key.value, key.location)
        if (first := seen.setdefault(plain(key.value), key.location)) != key.location:
            line = first.split(":")[-2]
            message = translate(
                "duplicate key {}, first set on line {}; keep one", quote(key.value), line
            )
            raise InputError(message, key.location)
        if key.value != "<<":
            entries[key.value] = Tree(
                value.value, value.location, key.location, value.size, value.depth
            )
            continue
        for source in value.value if isinstance(value.value, list) else [value]:
            if not isinstance(source.value, dict):
                raise InputError(translate("only mappings can be merged with <<"), source.location)
            merged = source.value | merged
    kept = {key: node for key, node in merged.items() if plain(key) not in seen}
    return Tree(kept | entries, location, "", size, depth)


def _check_unicode(text: str, location: str) -> str:
    """Return the text, unless it has undecodable bytes from a terminal in another encoding."""
    if re.search("[\ud800-\udfff]", text):
        raise InputError(
            translate("this is not valid Unicode text; set the terminal to UTF-8"), location
        )
    return text


def from_python(value: object, location: str, depth: int = 0) -> Tree:
    """Convert a Python value, such as a keyword argument, to the tree that YAML would give."""
    if depth > MAX_DEPTH:
        raise _too_deep_error(location)
    if isinstance(value, Tree):
        return value
    if isinstance(value, Mapping):
        entries = {str(key): from_python(item, location, depth + 1) for key, item in value.items()}
        return Tree(entries, location, location)
    if isinstance(value, list | tuple):
        return Tree([from_python(item, location, depth + 1) for item in value], location, location)
    return Tree("" if value is None else _check_unicode(str(value), location), location, location)


def from_flag(text: str, location: str) -> Tree:
    """Convert a flag's value to a tree.

    Only brackets make it YAML, so that `event=Pairs: heat #2` stays text.
    """
    if _check_unicode(text, location).lstrip().startswith(("[", "{")):
        try:
            if node := parse(text.encode(), location):
                return Tree(node.value, location, location)
        except InputError:
            pass  # perhaps it is text; if not, the option's type will say so
    return Tree(text, location, location)
