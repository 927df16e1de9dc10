"""Finds where the mistake starts in text that is not YAML, and says what it is in plain words.

A parser stops where it can go no further, which is often a line or more past the mistake, and each
of PyYAML's two parsers has its own words for that. So the text is read again here, by its layout.
"""

import re
from dataclasses import dataclass

from ..support.errors import InputError, quote
from ..support.translation import translate

_QUOTED = re.compile(r""""(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+'""", re.S)
_KEY = re.compile(
    r"""(?:"[^"\n]*+" *+|'[^'\n]*+' *+|[^\s"'\[\]{}#:|>](?:[^\n:#]|:(?=\S)|(?<=\S)#)*+):(?!\S)"""
)
_DASH = re.compile(r"-(?!\S) *")
#: Spaces, anchors, tags and a comment, which may all stand before a value.
_BEFORE_VALUE = re.compile(r"[ \t]*+(?:[&!]\S*+[ \t]*+)*+(?:#.*)?")
_NOTHING = re.compile(r"[ \t]*+(?:#.*)?$|(?:---|\.\.\.)(?!\S)|^%", re.M)
_END_OF_LINE = re.compile(r"[ \t]*+(?:#.*)?$", re.M)
_COLON = re.compile(r"(?:[^\n#:]|:(?=\S)|(?<=\S)#)*+:")
#: A bracket, a quote that starts a value, or a stretch in which neither counts.
_IN_BRACKETS = re.compile(r"""[\[\]{}"']|#.*|[^\s\[\]{},:"'#](?:[^\n\[\]{},:#]|(?<=\S)#)*+""")
_PARTNERS = {"[": "]", "{": "}"}


class _MistakeError(Exception):
    def __init__(self, offset: int, message: str) -> None:
        self.offset, self.message = offset, message


@dataclass
class _Level:
    """A column at which keys, or the dashes of a list, line up."""

    column: int
    is_list: bool
    #: The offset of its latest key or dash.
    latest: int


def mistake_in(text: str, name: str, line: int, column: int) -> InputError:
    """Return the error for a text in which a parser stopped at this line and column, from 0.

    The text's lines must end with a plain newline.
    """
    lines = text.split("\n")
    line = min(line, len(lines) - 1)
    try:
        _Layout(text).read()
    except _MistakeError as mistake:
        if (found := text.count("\n", 0, mistake.offset)) <= line:
            found_column = mistake.offset - text.rfind("\n", 0, mistake.offset)
            return InputError(mistake.message, f"{name}:{found + 1}:{found_column}")
    return InputError(_advice(lines[line]), f"{name}:{line + 1}:{column + 1}")


def _advice(line: str) -> str:
    """Say what may be wrong with a line whose layout looks right."""
    if "\t" in line:
        return translate("this line has a tab; use spaces, not tabs")
    if re.search(r'".*\\', line):
        return translate(
            "a \\ has a special meaning in double quotes; use single quotes, or write \\\\"
        )
    if re.search(r"[?!*&%@`|>]", line):
        return translate(
            "this line has a sign with a special meaning, such as ? ! * & or >; put quotes round "
            "the text"
        )
    return translate("this line cannot be read; check its commas, colons and brackets")


class _Layout:
    """Follows the keys, lists, quotes and brackets of a text, and raises at the first mistake."""

    def __init__(self, text: str) -> None:
        self._text, self._offset = text + "\n", 0
        #: The offset of the first word.
        self._start = 0
        self._levels: list[_Level] = []
        #: Whether the latest key or dash has no value yet.
        self._awaits_value = True

    def read(self) -> None:
        """Read every line."""
        while (column := self._next_line()) is not None:
            if not self._levels and self._awaits_value:
                self._start = self._offset
            while dash := _DASH.match(self._text, self._offset):
                self._line_up(column, is_list=True)
                column, self._offset = column + len(dash[0]), dash.end()
            if key := _KEY.match(self._text, self._offset):
                self._line_up(column, is_list=False)
                self._offset = key.end()
            elif not (self._awaits_value and column > self._column):
                raise self._missing_key_error(self._offset)
            self._skip_value(has_key=bool(key))

    @property
    def _column(self) -> int:
        """The column of the innermost open level, or -1 if there is none."""
        return self._levels[-1].column if self._levels else -1

    @property
    def _has_more(self) -> bool:
        return self._offset < len(self._text)

    def _rest_of_line(self, offset: int) -> str:
        return self._text[offset : self._text.index("\n", offset)]

    def _skip_line(self) -> None:
        self._offset = self._text.index("\n", self._offset) + 1

    def _next_line(self) -> int | None:
        """Move to the first word of the next line that has one, and return its column."""
        while self._has_more and _NOTHING.match(self._text, self._offset):
            self._skip_line()
        if not self._has_more:
            return None
        line = self._rest_of_line(self._offset)
        column = len(line) - len(line.lstrip(" "))
        self._offset += column
        if line[column] == "\t":
            raise _MistakeError(self._offset, translate("indent with spaces, not tabs"))
        return column

    def _line_up(self, column: int, is_list: bool) -> None:
        """Check that a key or a dash stands where one may, and make it the latest."""
        levels = self._levels
        opens = column > self._column or (
            column == self._column and is_list and not levels[-1].is_list
        )
        if self._awaits_value and opens:
            levels.append(_Level(column, is_list, self._offset))
        if not levels:  # the text began with a value that has no key
            raise self._missing_key_error(self._start)
        peers = [at for at, level in enumerate(levels) if level.column == column]
        if not peers:
            raise self._indent_error(column)
        if not (peers := [at for at in peers if levels[at].is_list == is_list]):
            message = translate(
                "this starts with a dash, but is in no list; remove the dash, or indent the line"
                if is_list
                else "this is in a list, but has no dash; add one, or change the indentation"
            )
            raise _MistakeError(self._offset, message)
        levels[peers[-1] :] = [_Level(column, is_list, self._offset)]
        self._awaits_value = True

    def _indent_error(self, column: int) -> _MistakeError:
        nearest = min(reversed(self._levels), key=lambda level: abs(level.column - column))
        number = self._text.count("\n", 0, nearest.latest) + 1
        message = translate(
            "this line is indented more than line {}; line them up"
            if column > nearest.column
            else "this line is indented less than line {}; line them up",
            number,
        )
        return _MistakeError(self._offset, message)

    def _missing_key_error(self, offset: int) -> _MistakeError:
        line = self._rest_of_line(offset).strip()
        if found := re.match(r"([^\s:]++) *+:(\S.*)", line):
            message = translate(
                "a space must follow the colon; write {}", quote(": ".join(found.groups()))
            )
        elif re.match(r"-\w", line):
            message = translate("a space must follow the dash; write {}", quote("- " + line[1:]))
        elif found := re.fullmatch(r"(\w[\w.-]*+)(?:[ \t=;]++|$)(.*)", line):
            message = translate(
                "a colon is missing; write {}", quote(": ".join(found.groups()).strip())
            )
        else:
            message = translate("expected a line such as `key: value`, not {}", quote(line))
        return _MistakeError(offset, message)

    def _skip_value(self, has_key: bool) -> None:
        """Move past a value, or past the end of the line if the value is below it."""
        before = _BEFORE_VALUE.match(self._text, self._offset)
        start = self._offset = before.end() if before else self._offset
        first = self._text[start]
        self._awaits_value = first == "\n"
        if first in "\"'[{":
            end = self._end_of_brackets(start) if first in "[{" else self._end_of_quote(start)
            if not _END_OF_LINE.match(self._text, end):
                extra = quote(self._rest_of_line(end).strip())
                message = translate(
                    "{} follows the closing bracket; remove it, or quote the whole text"
                    if first in "[{"
                    else "{} follows the closing quote; remove it, or quote the whole text",
                    extra,
                )
                raise _MistakeError(end, message)
            self._offset = end
        elif first in "|>":
            return self._skip_block()
        elif first != "\n":
            return self._skip_plain(has_key)
        return self._skip_line()

    def _skip_plain(self, has_key: bool) -> None:
        """Move past text without quotes, which goes on while its lines are indented."""
        start, column = self._offset, self._column
        while True:
            if colon := _COLON.match(self._text, self._offset):
                if self._offset > start and re.fullmatch(r"[-\[{ ]*+[\w.-]++ *:", colon[0]):
                    raise self._indent_error(column) if has_key else self._missing_key_error(start)
                message = translate(
                    "this colon would start a second value; remove it, or put quotes round the text"
                )
                raise _MistakeError(colon.end() - 1, message)
            self._skip_line()
            if (column := self._next_line() or 0) <= self._column or not self._has_more:
                self._offset -= column
                return

    def _skip_block(self) -> None:
        """Move past the lines under a | or a >."""
        if not re.match(r"[|>][-+0-9]*+\s*+(#|$)", self._rest_of_line(self._offset)):
            sign = self._text[self._offset]
            message = translate(
                "text starts on the line below a {}; move it there, or put quotes round the text",
                sign,
            )
            raise _MistakeError(self._offset, message)
        self._skip_line()
        margin = 0
        while self._has_more:
            line = self._rest_of_line(self._offset)
            if words := line.lstrip(" "):
                column = len(line) - len(words)
                if column <= self._column or column < (margin := margin or column):
                    if column > self._column and words[0] != "#":
                        message = translate(
                            "this line is indented less than the text above it; line them up"
                        )
                        raise _MistakeError(self._offset + column, message)
                    return
            self._skip_line()

    def _end_of_quote(self, start: int) -> int:
        """Return the offset after some quoted text.

        A quote that is left open runs on to the next one in the file, which some word then follows.
        """
        found = _QUOTED.match(self._text, start)
        if not found or (
            "\n" in found[0] and not re.match(r"\s*([,\]}#]|$)", self._rest_of_line(found.end()))
        ):
            mark = self._text[start]
            raise _MistakeError(
                start, translate("this quote is never closed; add the missing {}", mark)
            )
        return found.end()

    def _end_of_brackets(self, start: int) -> int:
        """Return the offset after the bracket that closes the one at `start`."""
        opened, offset = [start], start + 1
        while opened and (found := _IN_BRACKETS.search(self._text, offset)):
            mark, offset = found[0], found.end()
            if mark in _PARTNERS:
                opened.append(found.start())
            elif mark in ("'", '"'):
                offset = self._end_of_quote(found.start())
            elif mark in _PARTNERS.values():
                if mark != _PARTNERS[self._text[opened[-1]]]:
                    break
                opened.pop()
        if opened:
            mark = self._text[opened[-1]]
            message = translate(
                "this {} is never closed; add the missing {}", mark, _PARTNERS[mark]
            )
            raise _MistakeError(opened[-1], message)
        return offset
