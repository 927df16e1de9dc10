"""A deck list: in a rule file, or in a text file as trading-card programs export it."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..model.cards import MAX_CARDS, Card, check_card, folded
from ..support.errors import InputError, quote, warn
from ..support.files import only_files, reporting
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
    """The file that it was read from, if any."""
    return cards._path  # noqa: SLF001


class _Entry(NamedTuple):
    name: str
    copies: int
    location: str


def deck_list_of(node: Tree) -> DeckList:
    if isinstance(node.value, dict):
        return _collected((_pair(name, it) for name, it in node.value.items()), node.location)
    if isinstance(node.value, list):
        lines = [
            (it.value if isinstance(it.value, str) else "[...]", it.location) for it in node.value
        ]
        return _collected(_main_deck(lines), node.location)
    if "\n" in node.value:
        lines = [
            (it, f"{node.location}, line {at} of the list") for at, it in _numbered(node.value)
        ]
        return _collected(_main_deck(lines), node.location)
    if node.folder is None:
        raise InputError("a commitment must hold its deck list, and not a path", node.location)
    allowed = only_files.get()
    if allowed is not None and not node.folder and node.value.strip() not in allowed:
        raise InputError("no file can be named here; paste the deck list itself", node.location)
    path = os.path.join(node.folder, os.path.expanduser(node.value.strip()))
    lines = [(line, f"{path}:{at}") for at, line in _numbered(_text_of(path, node.location))]
    cards = _collected(_main_deck(lines), path)
    cards._path = path  # noqa: SLF001
    return cards


def _text_of(path: str, location: str) -> str:
    try:
        with reporting(path, "read"), open(path, "rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (InputError, ValueError) as error:
        raise InputError(f"the deck list {error}", location) from None
    if len(content) > MAX_BYTES:
        raise InputError("a deck list may be at most 1 MiB", path)
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError("this is not UTF-8 text; save it as UTF-8", f"{path}:{line}") from None


def _numbered(text: str) -> Iterable[tuple[int, str]]:
    return enumerate(re.split(r"\r\n?|\n", text), 1)


def _pair(name: str, copies: Tree) -> _Entry:
    if not (isinstance(copies.value, str) and re.fullmatch(r"\s*\d{1,9}\s*", copies.value)):
        message = f"{quote(name)} needs a number of copies; put quotes round a name with a comma"
        raise InputError(message, copies.location)
    return _Entry(name.strip(), int(copies.value), copies.location)


def _main_deck(lines: Iterable[tuple[str, str]]) -> Iterator[_Entry]:
    """A commander, a companion and a sideboard start outside the deck, and are not dealt."""
    paragraphs: list[list[_Entry]] = [[]]
    section = "deck"
    marked = aside = titled = may_be_sideboard = False
    for text, location in lines:
        line = " ".join(text.split())
        if heading := _HEADING.fullmatch(line):
            word = heading[1].lower()
            section = "deck" if word.startswith(("deck", "main")) else word.removesuffix("s")
            marked, aside = marked or section == "sideboard", False
        elif not line:
            if aside and section in ("commander", "companion", "about"):
                section = "deck"
            if paragraphs[-1]:
                paragraphs.append([])
                titled = False
        elif line.startswith(("//", "#")):
            titled = titled or not paragraphs[-1]
        elif line.lower().startswith("sb:"):
            _entry(line[3:].strip(), location)
            marked = True
        elif section == "deck":
            paragraphs[-1].append(_entry(line, location))
            may_be_sideboard = not titled
        else:
            aside = section == "about" or bool(_entry(line, location))
    paragraphs = [it for it in paragraphs if it]
    if len(paragraphs) > 1 and not marked and may_be_sideboard and _ends_in_sideboard(paragraphs):
        paragraphs.pop()
    return (entry for paragraph in paragraphs for entry in paragraph)


def _ends_in_sideboard(paragraphs: Sequence[Sequence[_Entry]]) -> bool:
    """Some programs mark one only by an empty line, but people also use those to group cards."""
    *before, last = (sum(entry.copies for entry in it) for it in paragraphs)
    if last > _LARGEST_SIDEBOARD or all(len(it) == 1 for it in paragraphs):
        return False
    if sum(before) in _USUAL_SIZES:
        return True
    if before[1:] or sum(before) + last in _USUAL_SIZES or before[0] <= last:
        return False
    warn(
        f"{paragraphs[-1][0].location}: the {last} cards after the empty line are taken for a "
        "sideboard, and left out; remove that line if they are in the deck"
    )
    return True


def _entry(line: str, location: str) -> _Entry:
    text = line.partition(" #")[0]
    if turned := _COUNT_LAST.fullmatch(text):
        text = f"{turned[2]} {turned[1]}"
    if not (found := _ENTRY.fullmatch(text)):
        advice = "write a count and a name, as in `4 Mountain`, or start a comment with #"
        raise InputError(f"cannot read {quote(line)}; {advice}", location)
    return _Entry(_PRINTING.sub("", found[2]), int(found[1]), location)


def _collected(entries: Iterable[_Entry], location: str) -> DeckList:
    cards, spellings, size = DeckList(), dict[str, str](), 0
    for name, copies, line in entries:
        try:
            check_card(Card(name))
        except InputError as error:
            raise InputError(error.message, line) from None
        if (size := size + copies) > MAX_CARDS:
            raise InputError(
                f"the list has more than {MAX_CARDS:,} cards, which is the limit", line
            )
        if copies:
            name = spellings.setdefault(folded(name), name)
            cards[name] = cards.get(name, 0) + copies
    if not cards:
        raise InputError("the deck list has no cards", location)
    return cards
