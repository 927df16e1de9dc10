"""Splits the language into tokens, and points at places in it."""

import re
from typing import NamedTuple

from ..support.errors import InputError, quote, warn

MAX_BYTES = 2**20
_TOKEN = re.compile(
    r"""(?P<skip>(?:\s+|//[^\n]*|\#[^\n]*|/\*.*?\*/)+)
      | (?P<token>[0-9]+(?=(?:and|or)\b) | [\w♠-♧\ufe0f]+ | "[^"]*" | '[^'\n]*' | \\n | \.\.
          | [<>=!]= | && | \|\| | /(?!\*) | [-+*%<>=!?:(),;])
      | (?P<bad>.)""",
    re.VERBOSE | re.DOTALL,
)
_UNFINISHED = {'"': "this string never ends"}
_UNFINISHED["'"] = "this string never ends; put double quotes round a name that has a ' in it"
_UNFINISHED["/"] = "this comment never ends"
_MEANT = dict(zip("（），：？＞＜＝", "(),:?><=", strict=True)) | {"&": "and", "|": "or"}
_MEANT |= {"≥": ">=", "≤": "<="}


class Span(NamedTuple):
    """A stretch of some source text."""

    source: "Tokens"
    start: int
    end: int

    @property
    def text(self) -> str:
        return " ".join(self.source.text[self.start : self.end].split())

    def error(self, message: str) -> InputError:
        return self.source.error(message, self.start)


class Tokens:
    """The tokens of a text, to be taken one by one. The end reads as an empty token."""

    def __init__(self, text: str, name: str) -> None:
        self.text, self.name = text.removeprefix("\ufeff"), name
        if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
            raise InputError("a script or condition may be at most 1 MiB", name)
        self._tokens: list[tuple[str, int]] = []
        for found in _TOKEN.finditer(self.text):
            if sign := found["bad"]:
                advice = f"; type {_MEANT[sign]} instead" if sign in _MEANT else ""
                if sign not in _MEANT and sign not in '."/':
                    advice = "; put double quotes round a card's name"
                if sign == ".":
                    advice = "; numbers are whole, and a range is written 15..17"
                message = _UNFINISHED.get(sign) or f"unexpected {quote(sign)}{advice}"
                raise self.error(message, found.start())
            if found["token"]:
                self._tokens.append((found["token"], found.start()))
        self._tokens.append(("", len(self.text.rstrip())))
        self._next = 0

    @property
    def position(self) -> int:
        """Where the next token starts."""
        return self._tokens[self._next][1]

    def peek(self, ahead: int = 0) -> str:
        return self._tokens[min(self._next + ahead, len(self._tokens) - 1)][0]

    def take(self) -> str:
        token = self.peek()
        self._next += bool(token)
        return token

    def accept(self, *tokens: str) -> bool:
        return self.peek() in tokens and bool(self.take())

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise self.expected(quote(token))

    def expected(self, wanted: str) -> InputError:
        found = quote(self.peek()) if self.peek() else "the end"
        advice = "; to compare, write ==" if self.peek() == "=" else ""
        return self.error(f"expected {wanted}, not {found}{advice}")

    def error(self, message: str, position: int | None = None) -> InputError:
        """An error that shows the line, with a mark under the column."""
        from rich.cells import cell_len

        at = self.position if position is None else position
        start = self.text.rfind("\n", 0, at) + 1
        before = self.text[max(start, at - 60) : at].replace("\t", " ")
        after = self.text[at : at + 40].partition("\n")[0].replace("\t", " ").rstrip()
        excerpt = f"\n  {before}{after}\n  {' ' * cell_len(before)}^"
        return InputError(message + excerpt, self._location(at))

    def warn(self, message: str, position: int) -> None:
        warn(f"{self._location(position)}: {message}")

    def _location(self, at: int) -> str:
        line, column = self.text.count("\n", 0, at) + 1, at - self.text.rfind("\n", 0, at)
        if in_file := re.fullmatch(r".+:\d+:\d+", self.name):
            return f"{in_file[0]}, at line {line} column {column} of the expression"
        return f"{self.name}:{line}:{column}"

    def _ends_line(self, ahead: int) -> bool:
        token, at = self._tokens[self._next + ahead]
        following, start = self._tokens[self._next + ahead + 1]
        return not following or "\n" in self.text[at + len(token) : start]

    def _span(self, start: int) -> Span:
        """From a position to the end of the last token taken."""
        token, at = self._tokens[self._next - 1]
        return Span(self, start, at + len(token))
