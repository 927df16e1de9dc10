"""Splits PBN, as it is found in the wild, into the tags of each board."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from cardkit import InputError

from .reading import BoardFile, start_of_next

#: A flaw in one of these could give the players a wrong board.
NEEDED = ("board", "dealer", "vulnerable", "deal")
_MAX_TAGS, _MOST_WORDS = 1000, 60
#: A value is as the standard has it, or else has bare quotation marks in it, but no other tag.
_TAG = re.compile(r'\[\s*(\w+)\s*"(?:((?:\\.|[^\\"])*+)|((?:(?!\[\s*+\w++\s*+").)*?))"\s*+\]')
_FLAWED_TAG = re.compile(r"\[\s*(\w*)([^][]*)(\]?)")
_NEEDED_TAG = re.compile(rf'({"|".join(NEEDED)})\s*"', re.IGNORECASE)
_NEEDED_IN_COMMENT = re.compile(rf"\[\s*{_NEEDED_TAG.pattern}", re.IGNORECASE)
_TEXT = re.compile(r"[^[{;]*")


@dataclass
class Tag:
    name: str
    value: str
    line: int
    #: The words that follow it, as in a table or an auction.
    words: list[str] = field(default_factory=list)


Tags = dict[str, Tag]


def _tags(source: BoardFile) -> Iterator[Tag | None]:
    """None stands for an empty line."""
    last, opened, swallowed = Tag("", "", 0), 0, set[str]()
    for number, line in source.lines():
        if not line and not opened:
            yield None
        at = len(line) if line.startswith("%") and not opened else 0
        while at < len(line):
            if opened:
                end = line.find("}", at)
                inside = line[at:] if end < 0 else line[at:end]
                swallowed.update(map(str.lower, _NEEDED_IN_COMMENT.findall(inside)))
                at += len(inside) + 1
                if end >= 0:
                    _check_comment(source, opened, swallowed, number)
                    opened = 0
            elif line[at] in "{;":
                source.leave_out("comments")
                opened, at, swallowed = (
                    (number, at + 1, set()) if line[at] == "{" else (0, len(line), set())
                )
            elif line[at] == "[":
                last, at = _tag(source, line, at, number)
                if last.name:
                    yield last
            elif text := _TEXT.match(line, at):
                if lost := _NEEDED_TAG.match(text[0].lstrip()):
                    raise InputError(f"this {lost[1]} tag has lost its [", str(number))
                last.words, at = (last.words + text[0].split())[:_MOST_WORDS], text.end()
    if opened and swallowed:
        raise InputError("this comment never ends; add its }", str(opened))
    if opened:
        source.warn(opened, "this comment never ends; add its }")


def _check_comment(source: BoardFile, line: int, swallowed: set[str], end: int) -> None:
    if swallowed:
        tags = " and ".join(sorted(name.capitalize() for name in swallowed))
        extent = f"the comment that opens on line {line} runs to line {end}"
        source.warn(line, f"{extent}, and hides {tags} tags; is its }} missing?")


def _tag(source: BoardFile, line: str, at: int, number: int) -> tuple[Tag, int]:
    """And where it ends."""
    if found := _TAG.match(line, at):
        value = re.sub(r'\\([\\"])', r"\1", found[2] or found[3] or "")
        return Tag(found[1].lower(), value.strip(), number), found.end()
    flawed = _FLAWED_TAG.match(line, at)
    assert flawed is not None
    name, advice = flawed[1].lower(), 'write [Name "value"]'
    if name and flawed[3]:
        source.warn(number, f"this {flawed[1][:20]} tag lacks a quotation mark; {advice}")
        return Tag(name, flawed[2].strip(" \t\"'“”"), number), flawed.end()
    if name in NEEDED:
        raise InputError(f"cannot read this tag; {advice}", str(number))
    source.warn(number, f"cannot read this tag, so it is left out; {advice}")
    return Tag("", "", number), flawed.end()


def _paragraphs(source: BoardFile) -> Iterator[list[Tag]]:
    """Runs of tags, ended by an empty line or by what is clearly another board."""
    run: list[Tag] = []
    first: Tags = {}
    for tag in _tags(source):
        if tag is None:
            yield run
            run, first = [], {}
            continue
        run.append(tag)
        if len(run) > _MAX_TAGS:
            raise InputError(f"a board may have at most {_MAX_TAGS:,} tags", str(tag.line))
        if first.setdefault(tag.name, tag) is not tag and (start := _next_board(run, first)):
            yield run[:start]
            run = run[start:]
            first = {it.name: it for it in reversed(run)}
    yield run


def _next_board(run: list[Tag], first: Tags) -> int | None:
    """Where it starts, if the tag that has just come again shows that there is one."""
    tag = run[-1]
    if tag.name == "board" and tag.value != first["board"].value:
        if "deal" not in first and len(run) == len(first) + 1:
            return None  # nothing else has come twice, so it is one board with two numbers
    elif tag.name != "deal":
        return None
    names = [f"note {at}" if it.name == "note" else it.name for at, it in enumerate(run)]
    start = start_of_next(names, "deal")
    is_lone_deal = start == len(run) - 1 and tag.name == "deal" and names[0] != "deal"
    return None if is_lone_deal else start


def games(source: BoardFile) -> Iterator[Tags]:
    """Paragraphs that cannot be two boards are one, so that a stray empty line does no harm."""
    game: Tags = {}
    for paragraph in _paragraphs(source):
        shared = game.keys() & (tag.name for tag in paragraph)
        if shared and not shared.isdisjoint((*NEEDED, next(iter(game)))):
            yield game
            game = {}
        for tag in paragraph:
            # The standard ignores a tag that comes again.
            if game.setdefault(tag.name, tag).value != tag.value and tag.name in NEEDED:
                source.warn(tag.line, f"this second {tag.name.capitalize()} tag is ignored")
        if len(game) > _MAX_TAGS:
            raise InputError(
                f"a board may have at most {_MAX_TAGS:,} tags", str(paragraph[-1].line)
            )
    if game:
        yield game
