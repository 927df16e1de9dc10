"""Splits a list of cards into words, although some cards' names have spaces or commas."""

import re
from collections.abc import Callable, Container, Iterable
from contextlib import suppress

from .matching import MATCHING

_QUOTED = r""""(?:\\.|[^"\\])++"|'[^']++'|“(?:[^“”]|“[^“”]*+”)++”|‘[^‘’]++’"""
_TOKEN = rf"(?:{MATCHING}|{_QUOTED})(?![^\s,])|,|[^\s,]+"


def quoted(name: str) -> str:
    """Return a name, in quotes if it needs them to be read back as one word."""
    import json

    return json.dumps(name, ensure_ascii=False) if re.search(r"\s|^[\"'“‘]", name) else name


class Phrases:
    """A splitter that keeps some names whole. `fold` normalises words before they are compared."""

    def __init__(self, names: Iterable[str], fold: Callable[[str], str]) -> None:
        self._fold = fold
        self._names: dict[tuple[str, ...], str] = {}
        for name in dict.fromkeys(names):
            key = tuple(map(fold, re.findall(_TOKEN, name)))
            self._names[key] = name
            if "," in key and re.search(r"\s", name):  # a list in a rule file loses its commas
                self._names.setdefault(tuple(token for token in key if token != ","), name)
        self._longest = {key[0]: len(key) for key in sorted(self._names, key=len) if key}

    def split(self, text: str) -> list[str]:
        """Split a text into words, taking the longest name that fits at each point."""
        tokens, words, at = re.findall(_TOKEN, text), [], 0
        folded = list(map(self._fold, tokens))
        while at < len(tokens):
            for size in range(min(self._longest.get(folded[at], 0), len(tokens) - at), 0, -1):
                if name := self._names.get(tuple(folded[at : at + size])):
                    words.append(name if size > 1 else tokens[at])
                    break
            else:
                size = 1
                if tokens[at] != ",":
                    words.append(_unquote(tokens[at]))
            at += size
        return words


def split_joined(text: str, names: Container[str], shortest: int) -> list[str]:
    """Split a text into names of `shortest` to 4 characters, longest first, or return []."""
    pieces, at = [], 0
    while at < len(text):
        candidates = (text[at : at + size] for size in range(4, shortest - 1, -1))
        if (piece := next((name for name in candidates if name in names), None)) is None:
            return []
        pieces.append(piece)
        at += len(piece)
    return pieces


def _unquote(token: str) -> str:
    import json

    with suppress(ValueError):
        if token.startswith('"'):
            return str(json.loads(token))
    return token[1:-1] if token[0] != '"' and re.fullmatch(_QUOTED, token) else token
