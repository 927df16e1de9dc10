"""A deck list: in a rule file, or in a text file as trading-card programs export it."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..model.cards import MAX_CARDS, Card, check_card, folded
from ..support.errors import InputError, quote, warn
from ..support.files import only_files, reporting
from ..support.translation import translate
from .tree import MAX_BYTES, Tree

_ENTRY = re.compile(
    r"(\d{1,9})(?: ?[x×*] | ?张 ?|[x×*](?=\W|[^\x00-\x7f])| )(?:\[\w*\] )?(.+)", re.I
)
_COUNT_LAST = re.compile(r"(\D.*) [x×*] ?(\d{1,9})", re.I)
#: A set, a collector's number and a finish, as in `(MH2) 259 *F*`.
_PRINTING = re.compile(r" \([A-Za-z0-9]{2,6}\)(?: [\w★-]{1,12})?(?: \*\w\*)?$| \*\w\*$")
_SECTIONS = "deck|main ?deck|main ?board|main|commanders?|companion|sideboard|maybeboard|about"
_HEADING = re.compile(rf"(?://|#)? ?({_SECTIONS}) ?:? ?(?:\(\d+\))? ?:?", re.I)
_USUAL_SIZES, _LARGEST_SIDEBOARD = (40, 60, 99, 100), 15


class DeckList(dict[str, int]):
    """As an option's type: the name of each card, and its number of copies, in the list's order.

    A rule file gives the pairs, the lines of a list, or the path of a text file that has them.
    """

    _path: str = ""


def path_of(cards: DeckList) -> str:
    """Return the path of the file that a list was read from, or an empty string."""
    return cards._path  # noqa: SLF001


class _Entry(NamedTuple):
    name: str
    copies: int
    location: str


def deck_list_of(node: Tree) -> DeckList:
    """Read a deck list from pairs, a list of lines, a text of several lines, or a path."""
    if isinstance(node.value, dict):
        return _collect(
            (_entry_of_pair(name, copies) for name, copies in node.value.items()), node.location
        )
    if isinstance(node.value, list):
        lines = [
            (item.value if isinstance(item.value, str) else "[...]", item.location)
            for item in node.value
        ]
        return _collect(_main_deck(lines), node.location)
    if "\n" in node.value:
        where = translate("{}, line {} of the list")
        lines = [
            (line, where.format(node.location, at)) for at, line in _numbered_lines(node.value)
        ]
        return _collect(_main_deck(lines), node.location)
    if node.folder is None:
        raise InputError(
            translate("a commitment must hold its deck list, and not a path"), node.location
        )
    allowed = only_files.get()
    if allowed is not None and not node.folder and node.value.strip() not in allowed:
        raise InputError(
            translate("no file can be named here; paste the deck list itself"), node.location
        )
    path = os.path.join(node.folder, os.path.expanduser(node.value.strip()))
    lines = [
        (line, f"{path}:{at}") for at, line in _numbered_lines(_read_text(path, node.location))
    ]
    cards = _collect(_main_deck(lines), path)
    cards._path = path  # noqa: SLF001
    return cards


def _read_text(path: str, location: str) -> str:
    try:
        with reporting(path, "read"), open(path, "rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (InputError, ValueError) as error:
        raise InputError(translate("the deck list {}", error), location) from None
    if len(content) > MAX_BYTES:
        raise InputError(translate("a deck list may be at most 1 MiB"), path)
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(
            translate("this is not UTF-8 text; save it as UTF-8"), f"{path}:{line}"
        ) from None


def _numbered_lines(text: str) -> Iterable[tuple[int, str]]:
    return enumerate(re.split(r"\r\n?|\n", text), 1)


def _entry_of_pair(name: str, copies: Tree) -> _Entry:
    if not (isinstance(copies.value, str) and re.fullmatch(r"\s*\d{1,9}\s*", copies.value)):
        message = translate(
            "{} needs a number of copies; put quotes round a name with a comma", quote(name)
        )
        raise InputError(message, copies.location)
    return _Entry(name.strip(), int(copies.value), copies.location)


def _main_deck(lines: Iterable[tuple[str, str]]) -> Iterator[_Entry]:
    """Return the entries of the main deck, from lines that each come with their location.

    A commander, a companion and a sideboard start outside the deck, and are not dealt.
    """
    paragraphs: list[list[_Entry]] = [[]]
    section = "deck"
    has_marked_sideboard = section_has_lines = is_titled = may_be_sideboard = False
    for text, location in lines:
        line = " ".join(text.split())
        if heading := _HEADING.fullmatch(line):
            word = heading[1].lower()
            section = "deck" if word.startswith(("deck", "main")) else word.removesuffix("s")
            has_marked_sideboard, section_has_lines = (
                has_marked_sideboard or section == "sideboard",
                False,
            )
        elif not line:
            if section_has_lines and section in ("commander", "companion", "about"):
                section = "deck"
            if paragraphs[-1]:
                paragraphs.append([])
                is_titled = False
        elif line.startswith(("//", "#")):
            is_titled = is_titled or not paragraphs[-1]
        elif line.lower().startswith("sb:"):
            _parse_line(line[3:].strip(), location)
            has_marked_sideboard = True
        elif section == "deck":
            paragraphs[-1].append(_parse_line(line, location))
            may_be_sideboard = not is_titled
        else:
            section_has_lines = section == "about" or bool(_parse_line(line, location))
    paragraphs = [paragraph for paragraph in paragraphs if paragraph]
    if (
        len(paragraphs) > 1
        and not has_marked_sideboard
        and may_be_sideboard
        and _ends_in_sideboard(paragraphs)
    ):
        paragraphs.pop()
    return (entry for paragraph in paragraphs for entry in paragraph)


def _ends_in_sideboard(paragraphs: Sequence[Sequence[_Entry]]) -> bool:
    """Guess from the sizes whether the last paragraph is a sideboard, and warn if in doubt.

    Some programs mark one only by an empty line, but people also use those to group cards.
    """
    *before, last = (sum(entry.copies for entry in paragraph) for paragraph in paragraphs)
    if last > _LARGEST_SIDEBOARD or all(len(paragraph) == 1 for paragraph in paragraphs):
        return False
    if sum(before) in _USUAL_SIZES:
        return True
    if before[1:] or sum(before) + last in _USUAL_SIZES or before[0] <= last:
        return False
    warn(
        translate(
            "{}: the {} cards after the empty line are taken for a sideboard, and left out; "
            "remove that line if they are in the deck",
            paragraphs[-1][0].location,
            last,
        )
    )
    return True


def _parse_line(line: str, location: str) -> _Entry:
    text = line.partition(" #")[0]
    if count_last := _COUNT_LAST.fullmatch(text):
        text = f"{count_last[2]} {count_last[1]}"
    if not (found := _ENTRY.fullmatch(text)):
        message = translate(
            "cannot read {}; write a count and a name, as in `4 Mountain`, or start a comment "
            "with #",
            quote(line),
        )
        raise InputError(message, location)
    return _Entry(_PRINTING.sub("", found[2]), int(found[1]), location)


def _collect(entries: Iterable[_Entry], location: str) -> DeckList:
    """Check the entries, and add up the copies of each name under its first spelling."""
    cards, spellings, size = DeckList(), dict[str, str](), 0
    for name, copies, line in entries:
        try:
            check_card(Card(name))
        except InputError as error:
            raise InputError(error.message, line) from None
        if (size := size + copies) > MAX_CARDS:
            raise InputError(
                translate("the list has more than {:,} cards, which is the limit", MAX_CARDS), line
            )
        if copies:
            name = spellings.setdefault(folded(name), name)
            cards[name] = cards.get(name, 0) + copies
    if not cards:
        raise InputError(translate("the deck list has no cards"), location)
    return cards
