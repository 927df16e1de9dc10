"""What people add to a board in PBN: the auction, the play, comments and tags of their own."""

import re
from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import Any

from cardkit import InputError, translate

from ..annotated import ALERT, Item, format_items, quote
from ..auction import read_auction
from ..board import Board
from ..cardplay import check_play, read_play
from ..vocabulary import SEAT_WORDS, one_line, seat_after, seat_named
from .pbn_spelling import CONTINUATION, read_marks, write_comment, write_marks, write_string
from .pbn_tags import NEEDED_TAG, Tag, Tags
from .reading import BoardFile, Hands

_REFERENCE = re.compile(r"=(\d{1,4})=?")
#: A star that touches a last pass or card ends the section. Any other such star is an alert.
_CLOSING_STAR = re.compile(r"(?i)\b(pass|a?p|[SHDC](?:10|\w))\*$")
_LONGEST_LINE = 250
#: As much of an escaped line as fits: up to a space if there is one, and else not into an escape.
_FITTING = re.compile(r".{0,247}\S(?= |$)|.{0,247}[^\\]|.{1,248}")


def read_sections(
    source: BoardFile, tags: Tags, comments: Sequence[str], hands: Hands, dealer: str | None
) -> dict[str, Any]:
    """Return the facts that a board's auction, play, comments and other tags give.

    A section that cannot be read stays among the `tags`, just as it was written.
    """
    facts: dict[str, Any] = {}
    unread = dict(tags)
    for name in ("auction", "play"):
        if (tag := tags.get(name)) is None:
            continue
        try:
            text, used = _inline_notes(tag, tags)
            if text.strip(" *-"):
                facts |= (
                    _auction_facts(tag, text, dealer)
                    if name == "auction"
                    else _play_facts(tag, text, hands)
                )
        except InputError as error:
            cause = translate(
                "cannot read this auction, so only PBN keeps it: {}"
                if name == "auction"
                else "cannot read this play, so only PBN keeps it: {}",
                error.message,
            )
            source.warn(tag.line, cause)
        else:
            unread = {key: unread[key] for key in unread if key not in (name, *used)}
    if "auction" not in unread and "play" not in unread:  # so no call refers to these notes
        stray = [unread.pop(key) for key in list(unread) if key.startswith("note")]
        comments = [*comments, *(re.sub(r"^\d+ *: *", "", tag.value) for tag in stray)]
    kept = [
        {"name": tag.spelling, "value": tag.value, "lines": tag.section} for tag in unread.values()
    ]
    return facts | {"note": "\n\n".join(comments) or None, "tags": kept or None}


def _inline_notes(section: Tag, tags: Tags) -> tuple[str, list[str]]:
    """Return a section's text with each note in place of its reference, and those notes' tags."""
    names = [name for name in tags if name.startswith("note")]
    # The auction and the play each number their notes from 1, so the nearest one below is meant.
    names.sort(key=lambda name: (tags[name].line < section.line, tags[name].line))
    by_number = {tags[name].value.partition(":")[0].strip(): name for name in reversed(names)}
    used = []

    def note(found: re.Match[str]) -> str:
        if found[1] not in by_number:
            return quote(ALERT)
        used.append(by_number[found[1]])
        return quote(tags[used[-1]].value.partition(":")[2].strip())

    return _REFERENCE.sub(note, _CLOSING_STAR.sub(r"\1 *", " ".join(section.section))), used


def _auction_facts(tag: Tag, text: str, dealer: str | None) -> dict[str, Any]:
    """Return the dealer and the auction. Dashes stand for the players before the dealer."""
    skipped = re.match(r"(?:-\s+)*", text)
    assert skipped is not None
    first = SEAT_WORDS.get(tag.value.lower()) or dealer or seat_named(tag.value)
    first = seat_after(first, skipped[0].count("-"))
    if dealer not in (None, first):
        raise InputError(
            translate(
                "it starts with {}, but {} is the dealer", translate(first), translate(dealer)
            )
        )
    return {"dealer": first, "auction": _format_fact(read_auction(text), "auction")}


def _play_facts(tag: Tag, text: str, hands: Hands) -> dict[str, Any]:
    leader, cards = seat_named(tag.value), read_play(text)
    check_play(cards, leader, hands)
    return {"leader": leader, "play": _format_fact(cards, "play")}


def _format_fact(items: Sequence[Item], section: str) -> str:
    return format_items(
        Item(item.word, tuple(read_marks(item.marks, section)), item.notes) for item in items
    )


def tag_line(name: str, value: object) -> str:
    return f"[{name} {write_string(one_line(value))}]\r\n"


def comment_lines(note: str) -> Iterator[str]:
    for paragraph in re.split(r"\n\s*\n", note):
        lines = [
            write_comment(part.lstrip())
            for line in paragraph.strip().splitlines()
            for part in wrap(one_line(line), _LONGEST_LINE, break_on_hyphens=False)
        ]
        if "}" in paragraph:  # only this kind of comment can hold that
            yield from (f"; {line}\r\n" for line in lines)
        elif lines:  # some readers would take a line that starts with [ or % for a tag
            yield "{" + re.sub(r"\n(?=[%[])", "\n ", "\r\n".join(map(_fold, lines))) + "}\r\n"


def _fold(line: str) -> str:
    """Break a line that its escapes have made too long, in a way that our reader undoes.

    A plain break would be read back, and then `verify` would not match files of release 1.1.
    """
    return f"\r\n{CONTINUATION}".join(_FITTING.findall(line)) if len(line) > _LONGEST_LINE else line


def section_lines(board: Board) -> Iterator[str]:
    if board.auction:
        yield from _section("Auction", board.dealer, board.auction)
    if board.play:
        yield from _section("Play", board.leader, board.play)


def _section(name: str, seat: str, items: Sequence[Item]) -> Iterator[str]:
    notes = dict.fromkeys(note for item in items for note in item.notes)
    numbers = {note: at for at, note in enumerate(notes, 1)}
    words = []
    for item in items:
        references = (f"={numbers[note]}=" for note in item.notes)
        words.append(" ".join([item.word, *references, *write_marks(item.marks, name.lower())]))
    yield tag_line(name, seat[0].upper())
    yield from (" ".join(words[at : at + 4]) + "\r\n" for at in range(0, len(words), 4))
    yield from (tag_line("Note", f"{number}:{note}") for note, number in numbers.items())


def other_tags(board: Board) -> Iterator[tuple[str, str, bool]]:
    """Yield each other tag's name and text, and whether it belongs among the sections."""
    for name, value, lines in board.tags:
        rows = [_strip_syntax(line, name.lower().endswith("table")) for line in lines]
        heading = tag_line(name, value)
        if name.lower().endswith("table"):  # a column's width follows a bare backslash
            heading = re.sub(r"(?<=\w)\\\\(?=[0-9])", r"\\", heading)
        # A reader would take a line such as `Dealer "N"` for a broken tag.
        kept = (line for line in rows if line.strip() and not NEEDED_TAG.match(line))
        text = heading + "".join(f"{line}\r\n" for line in kept)
        yield name, text, bool(lines) or name.lower() == "note"


def _strip_syntax(line: str, has_strings: bool) -> str:
    """Return a line without any sign that would start a tag or a comment."""
    signs = r'("[^"]*+")|[\[{;]' if has_strings else r"()[\[{;]"
    return re.sub(signs, lambda found: found[1] or " ", one_line(line)).lstrip("% ")
