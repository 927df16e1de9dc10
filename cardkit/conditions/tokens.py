"""Splits the language into tokens, and points at places in it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from ..plugging.blame import blaming
from ..plugging.registry import Entry
from ..support.errors import InputError, quote, warn
from ..support.translation import translate

MAX_BYTES = 2**20
_TOKEN = re.compile(
    r"""(?P<skip>(?:\s+|//[^\n]*|\#[^\n]*|/\*.*?\*/)+)
      | (?P<token>[0-9]+(?=(?:and|or)\b) | [0-9]+\.[0-9]+\b(?!\.[^.])
          | [\w♠-♧\ufe0f]+ | "[^"]*" | '[^'\n]*' | \\n | \.\.
          | “(?:[^“”]|“[^“”]*+”)*+” | ‘[^\n‘]*?’(?!\w)
          | [<>=!]= | && | \|\| | /(?!\*) | [-+*%<>=!?:(),;])
      | (?P<bad>.)""",
    re.VERBOSE | re.DOTALL,
)
_UNFINISHED = dict.fromkeys('"“”', "this string never ends")
_UNFINISHED |= dict.fromkeys(
    "'‘’", "this string never ends; put double quotes round a name that has a ' in it"
)
_UNFINISHED["/"] = "this comment never ends"
WHOLE_NUMBERS = "unexpected '.'; numbers are whole, and a range is written 15..17"
_MEANT = dict(zip("（），：？＞＜＝", "(),:?><=", strict=True)) | {"&": "and", "|": "or"}
_MEANT |= {"≥": ">=", "≤": "<=", "–": "-", "−": "-"}


@dataclass(frozen=True)
class Token:
    """A new spelling for conditions, which a plugin adds to the registry under `"tokens"`."""

    #: A regular expression, which is tried wherever a token starts.
    pattern: str
    #: A function that takes the text that matched, and returns its meaning in the usual language.
    meaning: Callable[[str], str]
    _: KW_ONLY
    #: Whether the spelling works only in scripts that `Game.parser` reads, and not in `where`.
    scripts_only: bool = False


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

    def warn(self, message: str) -> None:
        self.source.warn(message, self.start)

    def contains(self, other: "Span") -> bool:
        return other.source is self.source and self.start <= other.start <= other.end <= self.end


class Tokens:
    """The tokens of a text, to be taken one by one. The end reads as an empty token."""

    def __init__(self, text: str, name: str, added: Sequence[Entry] = ()) -> None:
        """Split a text into tokens. `added` has the plugins' own kinds of token."""
        #: These are the text that is being read, and what error messages call it.
        self.text, self.name = text.removeprefix("\ufeff"), name
        if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
            raise InputError(translate("a script or condition may be at most 1 MiB"), name)
        #: Each token, with where it starts and ends in the text.
        self._tokens = list(self._split(added))
        self._tokens.append(("", end := len(self.text.rstrip()), end))
        self._next = 0

    def _split(self, added: Sequence[Entry]) -> Iterator[tuple[str, int, int]]:
        """Yield each token with its start and end, trying the `added` token patterns first."""
        patterns, at = [(_compile_pattern(entry), entry) for entry in reversed(added)], 0
        while found := _TOKEN.match(self.text, at):
            for pattern, entry in () if found["skip"] else patterns:
                if (found_own := pattern.match(self.text, at)) and found_own[0]:
                    yield from (
                        (token, at, found_own.end()) for token in self._meaning(entry, found_own)
                    )
                    at = found_own.end()
                    break
            else:
                if found["bad"]:
                    raise self.error(_describe_unexpected(found["bad"]), at)
                if found["token"]:
                    yield _straighten_quotes(found["token"]), at, found.end()
                at = found.end()

    def _meaning(self, entry: Entry, found: re.Match[str]) -> list[str]:
        """Return the ordinary tokens that a plugin's token stands for."""
        try:
            with blaming(entry.plugin, "one of its tokens"):
                parts = list(_TOKEN.finditer(entry.value.meaning(found[0])))
        except InputError as error:
            raise self.error(error.message, found.start()) from error.__cause__
        if bad := [part["bad"] for part in parts if part["bad"]]:
            raise self.error(_describe_unexpected(bad[0]), found.start())
        return [part["token"] for part in parts if part["token"]]

    @property
    def position(self) -> int:
        """The index in the text at which the next token starts."""
        return self._tokens[self._next][1]

    def peek(self, ahead: int = 0) -> str:
        """Return the next token, or the one `ahead` places after it, without taking it.

        At the end of the text, the token is an empty string.
        """
        return self._tokens[min(self._next + ahead, len(self._tokens) - 1)][0]

    def take(self) -> str:
        """Return the next token, and move past it."""
        token = self.peek()
        self._next += bool(token)
        return token

    def accept(self, *tokens: str) -> bool:
        """Take the next token if it is one of these, and return whether it was."""
        return self.peek() in tokens and bool(self.take())

    def expect(self, token: str) -> None:
        """Take the next token if it is this one, and otherwise raise `InputError`."""
        if not self.accept(token):
            raise self.expected(quote(token))

    def expected(self, wanted: str) -> InputError:
        """Return an error to raise, which says that `wanted` was expected and what came instead."""
        if not (found := self.peek()):
            return self.error(translate("expected {}, not the end", wanted))
        if found == "=":
            return self.error(translate("expected {}, not '='; to compare, write ==", wanted))
        return self.error(translate("expected {}, not {}", wanted, quote(found)))

    def error(self, message: str, position: int | None = None) -> InputError:
        """Return an error to raise, which shows the line with a mark under `position`.

        By default the mark is under the next token.
        """
        from rich.cells import cell_len

        at = self.position if position is None else position
        start = self.text.rfind("\n", 0, at) + 1
        before = self.text[max(start, at - 60) : at].replace("\t", " ")
        after = self.text[at : at + 40].partition("\n")[0].replace("\t", " ").rstrip()
        excerpt = f"\n  {before}{after}\n  {' ' * cell_len(before)}^"
        return InputError(message + excerpt, self._location(at))

    def warn(self, message: str, position: int) -> None:
        """Issue a `CardkitWarning` that names the line and column of `position`."""
        warn(f"{self._location(position)}: {message}")

    def _location(self, at: int) -> str:
        line, column = self.text.count("\n", 0, at) + 1, at - self.text.rfind("\n", 0, at)
        if in_file := re.fullmatch(r".+:\d+:\d+", self.name):
            return translate("{}, at line {} column {} of the expression", in_file[0], line, column)
        return f"{self.name}:{line}:{column}"

    def _ends_line(self, ahead: int) -> bool:
        """Return whether the token `ahead` places after the next is the last on its line."""
        end = self._tokens[self._next + ahead][2]
        following, start, _ = self._tokens[self._next + ahead + 1]
        return not following or "\n" in self.text[end:start]

    def _span(self, start: int) -> Span:
        """Return the span from a position to the end of the last token taken."""
        return Span(self, start, self._tokens[self._next - 1][2])


def _compile_pattern(entry: Entry) -> re.Pattern[str]:
    with blaming(entry.plugin, "one of its tokens"):
        return re.compile(entry.value.pattern)


def _straighten_quotes(token: str) -> str:
    """Replace the curly quotes that a phone or a word processor has put round a string."""
    return f'"{token[1:-1]}"' if token[0] in "“‘" else token


def in_quotes(name: str) -> str:
    """Return a name in whichever quotes let the language read it back."""
    return next((f"{mark}{name}{mark}" for mark in "'\"" if mark not in name), f"“{name}”")


def _describe_unexpected(sign: str) -> str:
    if sign in _UNFINISHED:
        return translate(_UNFINISHED[sign])
    if sign in _MEANT:
        return translate("unexpected {}; type {} instead", quote(sign), _MEANT[sign])
    if sign == ".":
        return translate(WHOLE_NUMBERS)
    return translate("unexpected {}; put quotes round a card's name", quote(sign))
