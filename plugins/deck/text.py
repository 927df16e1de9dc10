"""Reads a list with a card on each line, as most programs export it and as people type it."""

import re
from dataclasses import dataclass, field

from cardkit import ListedCard, translate

from .card_line import CardLine, finished, read_line
from .lines import Where, numbered_lines, part_named, unreadable, warn
from .sideboard import LARGEST_SIDEBOARD, USUAL_SIZES, mark_unmarked_sideboard, size_of

_HEADING = re.compile(
    r"(?P<mark>//+|#+|!)? ?\[?(?P<title>[^\W\d][^:：()\[\]]*?)\]? ?"
    r"(?P<end>[:：]? ?(?:[(\[]\d+(?: \w+)?[)\]]|(?<=[:：-] )\d+|(?<=[:：])\d+)? ?[:：]?)"
)
#: Lines of XMage's that hold no cards.
_NO_CARDS = re.compile(r"(?i)NAME ?:|AUTHOR ?:|LAYOUT ")
_TYPE = (
    r"(?:other )?(?:creature|land|spell|instant|sorcer(?:y|ies)|artifact|enchantment|planeswalker"
    r"|battle|monster|trap|other|sorc\.)s?"
)
_TYPES = re.compile(rf"(?i){_TYPE}(?: (?:and|&|/) {_TYPE})?")
#: After `//`, these may well be groups of the deck, such as the cards that make tokens.
_DOUBTFUL = ("tokens", "leader", "extra")
#: The parts that an empty line ends. Arena's "About" has the deck's name.
_SHORT = ("commander", "companion", "leader", "about")
_LONGEST_TAG = 30


@dataclass
class _Reader:
    """Goes through the lines, and keeps track of the part and the group that they are in."""

    #: The runs of lines between empty ones.
    paragraphs: list[list[CardLine]] = field(default_factory=lambda: [[]])
    part: str = ""
    part_has_lines: bool = False
    #: Whether the part's heading was written as a comment, so that the next comment ends it.
    part_is_comment: bool = False
    group: str = ""
    #: Whether a heading or a comment stands above the last paragraph.
    is_titled: bool = False
    last_is_titled: bool = False
    #: Lines after a comment in a sideboard, which may be more of it or a new group of the deck.
    after_sideboard: list[CardLine] | None = None

    def read(self, line: str, where: str) -> None:
        """Take in one line of the list: a card, a heading, a comment or an empty line."""
        heading = _HEADING.fullmatch(line)
        if not line:
            self._end_paragraph()
        elif heading and self._starts_part(heading, where):
            self.part_has_lines, self.group, self.is_titled = False, "", True
            self.part_is_comment, self.after_sideboard = bool(heading["mark"]), None
        elif line.startswith(("//", "#")):
            self._start_group(heading["title"] if heading else "", is_comment=True)
        elif self.part == "about":
            self.part_has_lines = True
        elif line.lower().startswith("sb:"):
            self._add(read_line(line[3:].strip(), where), "sideboard")
        elif _NO_CARDS.match(line):
            pass
        elif heading and (heading["end"] or _TYPES.fullmatch(heading["title"])):
            is_type = _TYPES.fullmatch(heading["title"].rstrip(" -"))
            if not (is_type or heading["end"][-1] in ")]:："):  # `Mountain: 20` may be a card
                raise unreadable(line, where)
            self._start_group(heading["title"], is_comment=False)
        else:
            self._add(read_line(line, where), self.part)

    def _starts_part(self, heading: re.Match[str], where: str) -> bool:
        """Switch to the part that a heading names, such as the sideboard. Return whether it did."""
        title = heading["title"].rstrip(" -")
        part = "about" if title.lower() == "about" else part_named(title)
        if part in _DOUBTFUL and heading["mark"] == "//" and "deck" not in title.lower():
            message = "{!r} is read as a group of the deck; to leave its cards out, remove the //"
            warn(where, translate(message, heading[0]))
            return False
        self.part = self.part if part is None else part
        return part is not None

    def _start_group(self, title: str, is_comment: bool) -> None:
        is_short = len(title) <= _LONGEST_TAG and len(title.split()) <= 3
        self.group, self.is_titled = (
            title.rstrip(" -") * is_short,
            self.is_titled or not self.paragraphs[-1],
        )
        if self.part_has_lines and (self.part in _SHORT or (is_comment and self.part_is_comment)):
            self.after_sideboard = [] if self.part == "sideboard" else None
            self.part = ""

    def _end_paragraph(self) -> None:
        if self.part_has_lines and self.part in _SHORT:
            self.part = ""
        if self.paragraphs[-1]:
            self.paragraphs.append([])
            self.group, self.is_titled = "", False

    def _add(self, card: CardLine, part: str) -> None:
        """Add `card` to the paragraph, tag it with the group, and set its `left_out` if unset."""
        card.left_out = card.left_out or part
        card.tags += [self.group] if self.group else []
        self.paragraphs[-1].append(card)
        self.part_has_lines, self.last_is_titled = True, self.is_titled
        if self.after_sideboard is not None:
            self.after_sideboard.append(card)


def read_text(text: str, where: Where) -> list[ListedCard]:
    reader = _Reader()
    for number, line in numbered_lines(text):
        reader.read(line, where(number))
    paragraphs = _without_counted_headings(reader.paragraphs)
    lines = [line for paragraph in paragraphs for line in paragraph]
    if later := reader.after_sideboard:
        sideboard = sum(line.copies for line in lines if line.left_out == "sideboard")
        fits = sideboard + size_of(later) <= LARGEST_SIDEBOARD
        for card in later if fits and size_of(lines) - size_of(later) in USUAL_SIZES else ():
            card.left_out = "sideboard"  # the deck is whole without them
    cards = finished(lines)
    if not (reader.last_is_titled or any(card.left_out == "sideboard" for card in cards)):
        cards = mark_unmarked_sideboard(cards, list(map(len, paragraphs)))
    _warn_of_unmarked_commander(cards)
    return cards


def _warn_of_unmarked_commander(cards: list[ListedCard]) -> None:
    """Warn if a list has the look of a Commander deck, and yet all of its 100 cards are dealt."""
    singles = sum(card.copies == 1 for card in cards)
    is_marked = any(card.left_out == "commander" for card in cards)
    if size_of(cards) == 100 and 2 * singles > len(cards) and not is_marked:
        message = "all 100 cards are dealt; if one is a commander, write *CMDR* after its name"
        warn(cards[0].where, translate(message))


def _without_counted_headings(paragraphs: list[list[CardLine]]) -> list[list[CardLine]]:
    """Take `20 Creatures` for a heading if the cards under it make up that number, and say so."""
    headings, kept = list[CardLine](), []
    for paragraph in filter(None, paragraphs):
        starts = [
            at
            for at, line in enumerate(paragraph)
            if _TYPES.fullmatch(line.name) or part_named(line.name)
        ]
        found = set()
        for start, end in zip(starts, [*starts[1:], len(paragraph)], strict=False):
            heading, under = paragraph[start], paragraph[start + 1 : end]
            if under and heading.copies == sum(line.copies for line in under):
                found.add(start)
                headings.append(heading)
                for line in under:
                    line.left_out = line.left_out or part_named(heading.name) or ""
                    line.tags.append(heading.name)
        kept.append([line for at, line in enumerate(paragraph) if at not in found])
    if headings:
        listed = ", ".join(f"{line.copies} {line.name}" for line in headings[:6])
        message = "these are read as headings, since the cards under each add up to its number: {}"
        warn(headings[0].where, translate(message, listed))
    return kept
