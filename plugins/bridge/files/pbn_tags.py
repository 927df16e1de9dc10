"""Splits PBN, as it is found in the wild, into the tags of each board."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import StringIO

from cardkit import InputError, translate

from .pbn_spelling import CONTINUATION, ESCAPES_NOTICE, HEADER, read_comment, read_string
from .reading import MAX_LINE, BoardFile, start_of_next

#: A flaw in one of these could give the players a wrong board.
NEEDED = ("board", "dealer", "vulnerable", "deal")
_MAX_TAGS = 1000
#: A value is as the standard has it, or else has bare quotation marks in it, but no other tag.
_TAG = re.compile(r'\[\s*(\w+)\s*"(?:((?:\\.|[^\\"])*+)|((?:(?!\[\s*+\w++\s*+").)*?))"\s*+\]')
_FLAWED_TAG = re.compile(r"\[\s*(\w*)([^][]*)(\]?)")
NEEDED_TAG = re.compile(rf'({"|".join(NEEDED)})\s*"', re.IGNORECASE)
_NEEDED_IN_COMMENT = re.compile(rf"\[\s*{NEEDED_TAG.pattern}", re.IGNORECASE)
_TEXT, _ROW = re.compile(r"[^[{;]*"), re.compile(r'(?:"[^"]*+"|[^[{;])*+')
_SECTION = re.compile(r"auction|play|\w*table")
_REMARK = re.compile("Generated|Produced|Initial|Time")


@dataclass
class Tag:
    #: In lower case.
    name: str
    value: str
    line: int
    spelling: str = ""
    #: The lines that follow it, as in a table or an auction.
    section: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)


Tags = dict[str, Tag]


class _Scanner:
    def __init__(self, source: BoardFile) -> None:
        self._source, self._last, self._size = source, Tag("", "", 0), 0
        #: Whether an empty line has come since the last tag.
        self._is_apart = True
        #: Comments that stand after such a line. Those that touch the next tag go with it.
        self._loose: list[str] = []
        #: The first few lines that start with %, which show whether release 1.1 wrote the file.
        self._header: list[str] = []

    def tags(self) -> Iterator[Tag | None]:
        """Yield each tag of the file, and None for each empty line."""
        lines = self._source.lines()
        for number, line in lines:
            if not line:
                self._is_apart = True
                self._attach_loose_comments()
                yield None
            at = len(line) if line.startswith("%") else 0
            if at and len(self._header) <= len(HEADER):
                self._header.append(line)
            while at < len(line):
                if line[at] == "[":
                    self._last, at = _parse_tag(self._source, line, at, number)
                    self._is_apart, self._size = False, 0
                    self._attach_loose_comments()
                    if self._last.name:
                        yield self._last
                elif line[at] == ";":
                    self._keep_comment(number, line[at + 1 :])
                    at = len(line)
                elif line[at] == "{":
                    number, line, at = self._read_comment(lines, number, line, at + 1)
                else:
                    at = self._read_text(number, line, at)
        self._attach_loose_comments()

    def _attach_loose_comments(self) -> None:
        if self._loose and self._last.name:
            self._last.comments += self._loose
            self._loose = []

    def _has_room(self, number: int, text: str) -> bool:
        """Count some text against the latest tag's limit, and return whether it fits."""
        before, self._size = self._size, self._size + len(text) + 1
        if before <= MAX_LINE < self._size:
            self._source.warn(
                number, translate("a tag may have 1 MiB of text after it; the rest is left out")
            )
        return self._size <= MAX_LINE

    def _keep_comment(self, number: int, text: str) -> None:
        if text.strip() and self._has_room(number, text):
            is_loose = self._is_apart or not self._last.name
            (self._loose if is_loose else self._last.comments).append(self._unescape(number, text))

    def _unescape(self, number: int, comment: str) -> str:
        """Read the suits in a comment, unless the file is from a release that had no escapes."""
        text = read_comment(comment := comment.strip())
        if text == comment or tuple(self._header) != HEADER:
            return text
        self._source.warn(
            number,
            translate(
                "this file starts as cardkit 1.1 wrote it, so a backslash in a comment stays text; "
                "to read \\S as ♠, delete the %Content-type line"
            ),
        )
        return comment

    def _read_comment(
        self, lines: Iterator[tuple[int, str]], opened: int, line: str, at: int
    ) -> tuple[int, str, int]:
        """Keep a comment in braces, and return the line number, line and offset of its end."""
        number, text, hidden = opened, StringIO(), set[str]()
        while True:
            end = line.find("}", at)
            inside = line[at:] if end < 0 else line[at:end]
            hidden.update(map(str.lower, _NEEDED_IN_COMMENT.findall(inside)))
            if text.tell() <= MAX_LINE:
                text.write(inside if number == opened else self._line_break() + inside)
            if end >= 0:
                _warn_of_hidden_tags(self._source, opened, hidden, number)
                break
            if (following := next(lines, None)) is None:
                if hidden:
                    raise InputError(
                        translate("this comment never ends; add its {}", "}"), str(opened)
                    )
                self._source.warn(opened, translate("this comment never ends; add its {}", "}"))
                end = len(line)
                break
            (number, line), at = following, 0
        self._keep_comment(opened, text.getvalue())
        return number, line, end + 1

    def _line_break(self) -> str:
        """Return what joins the latest line of a comment to the one before it."""
        indent = self._source.indent
        is_folded = indent.startswith(CONTINUATION) and ESCAPES_NOTICE in self._header
        return indent.removeprefix(CONTINUATION) if is_folded else "\n"

    def _read_text(self, number: int, line: str, at: int) -> int:
        """Add plain text to the latest tag's section, and return the offset of its end."""
        name = self._last.name
        found = (_ROW if name.endswith("table") else _TEXT).match(line, at)
        assert found is not None
        if lost := NEEDED_TAG.match(text := found[0].strip()):
            raise InputError(translate("this {} tag has lost its [", lost[1]), str(number))
        # A section may have empty lines in it, but a program's closing remarks are no part of it.
        is_remark = self._is_apart and (not _SECTION.fullmatch(name) or _REMARK.match(text))
        if text and not is_remark and self._has_room(number, text):
            self._last.section.append(text)
        return found.end()


def _warn_of_hidden_tags(source: BoardFile, line: int, hidden: set[str], end: int) -> None:
    if hidden:
        tags = translate(" and ").join(sorted(name.capitalize() for name in hidden))
        source.warn(
            line,
            translate(
                "the comment that opens on line {} runs to line {}, "
                "and hides {} tags; is its }} missing?",
                line,
                end,
                tags,
            ),
        )


def _parse_tag(source: BoardFile, line: str, at: int, number: int) -> tuple[Tag, int]:
    """Parse one tag, and return it with the offset of its end."""
    if found := _TAG.match(line, at):
        value = found[2] or found[3] or ""
        if "\\" in value:
            value = read_string(value)
        name = found[1].lower()
        # Notes are the only tags that may come again, so each gets a name of its own.
        name += f" {number}:{at}" if name == "note" else ""
        return Tag(name, value.strip(), number, found[1]), found.end()
    flawed = _FLAWED_TAG.match(line, at)
    assert flawed is not None
    name, advice = flawed[1].lower(), translate('write [Name "value"]')
    if name and flawed[3]:
        source.warn(
            number, translate("this {} tag lacks a quotation mark; {}", flawed[1][:20], advice)
        )
        return Tag(name, flawed[2].strip(" \t\"'“”"), number, flawed[1]), flawed.end()
    if name in NEEDED:
        raise InputError(translate("cannot read this tag; {}", advice), str(number))
    source.warn(number, translate("cannot read this tag, so it is left out; {}", advice))
    return Tag("", "", number), flawed.end()


def _paragraphs(source: BoardFile) -> Iterator[list[Tag]]:
    """Yield runs of tags, each ended by an empty line or by what is clearly another board."""
    run: list[Tag] = []
    first: Tags = {}
    for tag in _Scanner(source).tags():
        if tag is None:
            yield run
            run, first = [], {}
            continue
        run.append(tag)
        if len(run) > _MAX_TAGS:
            raise InputError(
                translate("a board may have at most {:,} tags", _MAX_TAGS), str(tag.line)
            )
        if first.setdefault(tag.name, tag) is not tag and (start := _next_board(run, first)):
            yield run[:start]
            run = run[start:]
            first = {kept.name: kept for kept in reversed(run)}
    yield run


def _next_board(run: list[Tag], first: Tags) -> int | None:
    """Return where another board starts, if the run's last tag, a repeat, shows that one does."""
    tag = run[-1]
    if tag.name == "board" and tag.value != first["board"].value:
        if "deal" not in first and len(run) == len(first) + 1:
            return None  # nothing else has come twice, so it is one board with two numbers
    elif tag.name != "deal":
        return None
    names = [earlier.name for earlier in run]
    start = start_of_next(names, "deal")
    is_lone_deal = start == len(run) - 1 and tag.name == "deal" and names[0] != "deal"
    return None if is_lone_deal else start


def games(source: BoardFile) -> Iterator[Tags]:
    """Yield the tags of each board.

    Paragraphs that cannot be two boards are one, so that a stray empty line does no harm.
    """
    game: Tags = {}
    for paragraph in _paragraphs(source):
        shared = game.keys() & (tag.name for tag in paragraph)
        if shared and not shared.isdisjoint((*NEEDED, next(iter(game)))):
            yield game
            game = {}
        for tag in paragraph:
            # The standard ignores a tag that comes again.
            if game.setdefault(tag.name, tag).value != tag.value and tag.name in NEEDED:
                source.warn(
                    tag.line, translate("this second {} tag is ignored", tag.name.capitalize())
                )
            if game[tag.name] is not tag:
                game[tag.name].comments += tag.comments
        if len(game) > _MAX_TAGS:
            raise InputError(
                translate("a board may have at most {:,} tags", _MAX_TAGS), str(paragraph[-1].line)
            )
    if game:
        yield game
