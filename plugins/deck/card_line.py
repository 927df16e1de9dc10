"""Reads a line such as `4x Spark (abc) 12 *F* [Removal]`, and finds the card's name in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from cardkit import ListedCard, translate

from .lines import LONGEST_LINE, part_named, unreadable, warn

_COUNT_FIRST = re.compile(r"(\d{1,9})( ?[x×*] |X | ?张 ?|[xX×*](?=\W|[^\x00-\x7f])| )(.+)")
_COUNT_LAST = re.compile(r"(\D.*) [xX×*] ?(\d{1,9})")
_LEADING_SET = re.compile(r"\[\w*(?:[:#][^\]]*)?\] ")
_LABEL = re.compile(r" ?\^[^^]*\^")
_FINISH = re.compile(r" (?:\*(?:\w{1,3}|f-\w+|foil)\*|\(F\)|<[^<>]+>)$", re.I)
_SET_IN_SQUARE = re.compile(r" \[[A-Z0-9]{2,6}(?:[:#][^\]]*)?\]$")
_SET_AND_NUMBER = re.compile(r" \([A-Za-z0-9]{2,6}(?:\) (?=\S*\d)[\w★*+-]{1,12}|:\d\w*\))$")
_SET_ALONE = re.compile(r" \(([A-Za-z0-9]{2,6})\)$")
_CATEGORIES = re.compile(r" \[([^\[\]]+)\]$")


@dataclass
class CardLine:
    """A line whose name may still end in brackets, which only the whole list can explain."""

    name: str
    copies: int
    where: str
    left_out: str = ""
    tags: list[str] = field(default_factory=list)
    #: Whether the count has an x, as Archidekt writes it.
    has_times: bool = False
    #: Whether it has marks that only an export has, such as a finish.
    is_exported: bool = False


def read_line(line: str, where: str) -> CardLine:
    """Parse one line of a deck list, such as `4 Forest`, into its count, name and tags."""
    if len(line) > LONGEST_LINE:
        raise unreadable(line, where)
    text, labels = _LABEL.subn("", re.sub(r"^[-*•] ", "", line))
    # A name may end in a number such as #1.
    text, *remarks = re.split(r" #(?!\d)", text)
    if last := _COUNT_LAST.fullmatch(text):
        text = f"{last[2]} {last[1]}"
    if not (found := _COUNT_FIRST.fullmatch(text)):
        raise unreadable(line, where)
    card = CardLine(
        found[3], int(found[1]), where, has_times=found[2] != " ", is_exported=labels > 0
    )
    if not last and (end := _COUNT_LAST.fullmatch(card.name)):
        message = "{!r} has a count at each end; if {} is the count, write {} {} {}"
        warn(where, translate(message, text, end[2], end[2], found[1], end[1]))
    if leading := _LEADING_SET.match(card.name):
        card.name = card.name[leading.end() :]
    if re.search(r"(?i) \*CMDR\*", card.name) or any(
        "!commander" in text.lower() for text in remarks
    ):
        card.name, card.left_out = re.sub(r"(?i) \*CMDR\*", "", card.name), "commander"
    # Moxfield writes its tags as #Ramp or #!Ramp. After a space, it is a comment.
    card.tags = [tag for text in remarks if text[:1].strip() and (tag := text.lstrip("!").strip())]
    if re.search(r"[,;] \d+x? [^\W\d]", card.name):
        warn(
            where,
            translate("{!r} is read as one name; give each card a line of its own", card.name),
        )
    return card


def finished(lines: Sequence[CardLine]) -> list[ListedCard]:
    """Return the cards of a whole list, without the printings and categories in their names."""
    if lines[1:] and all(line.name.startswith("X ") and not line.has_times for line in lines):
        for line in lines:  # elsewhere, the X of `3 X Ray` is part of the name
            line.name = line.name[2:]
    variants: dict[str, set[str]] = {}
    for line in lines:
        if found := _CATEGORIES.search(line.name):
            variants.setdefault(line.name[: found.start()], set()).add(found[1])
    # One line such as `1 Krenko [Commander]` shows that the brackets of the others are categories.
    has_categories = any(part_named(text) for texts in variants.values() for text in texts)
    for line in lines:
        line.has_times |= has_categories
        _take_categories(line, variants)
        _drop_printing(line)
    _drop_lone_sets(lines)
    if len(variants) == len(lines) > 1 and all(line.name.endswith("]") for line in lines):
        message = (
            "the words in [ ] are read as part of the names; for categories, write counts as 4x"
        )
        warn(lines[0].where, translate(message))
    return [
        ListedCard(line.name, line.copies, line.where, left_out=line.left_out, tags=line.tags)
        for line in lines
    ]


def _take_categories(line: CardLine, variants: dict[str, set[str]]) -> None:
    """Move Archidekt's `[Ramp,Draw]` from the name of `line` to its tags or its `left_out`.

    In `Dragon [red]` beside `Dragon [blue]`, the brackets are part of the name and stay.
    """
    if not (found := _CATEGORIES.search(line.name)):
        return
    name = line.name[: found.start()]
    has_printing = any(pattern.search(name) for pattern in (_SET_AND_NUMBER, _SET_ALONE, _FINISH))
    if _SET_IN_SQUARE.search(line.name) and not (line.has_times and has_printing):
        return
    categories = [re.sub(r"\{.*?\}", "", category).strip() for category in found[1].split(",")]
    is_known = "{" in found[1] or part_named(categories[0]) or line.is_exported or has_printing
    if not (is_known or (line.has_times and len(variants[name]) == 1)):
        return
    line.name, line.is_exported, part = name, True, part_named(categories[0])
    if "{nodeck}" in found[1].split(",")[0].lower() or part in (
        "commander",
        "sideboard",
        "maybeboard",
    ):
        line.left_out = part or "maybeboard"
    line.tags += [category for category in categories if category and part_named(category) != ""]


def _drop_printing(line: CardLine) -> None:
    """Strip the set, number and finish from `line.name`. If it had any, mark it as exported."""
    before = None
    while line.name != before:
        before = line.name
        for pattern in (_FINISH, _SET_IN_SQUARE, _SET_AND_NUMBER):
            line.name, count = pattern.subn("", line.name)
            line.is_exported |= count > 0


def _drop_lone_sets(lines: Sequence[CardLine]) -> None:
    """Drop a last word in brackets if it is a set: in `Spark (M21)`, but not `Dragon (red)`."""
    found = [(line, code) for line in lines if (code := _SET_ALONE.search(line.name))]
    # An export gives every card a set, and nearly every set has three letters.
    is_export = all(line.is_exported or _SET_ALONE.search(line.name) for line in lines)
    is_export &= all(len(code[1]) == 3 or not code[1].isalpha() for _, code in found)
    codes: dict[str, str] = {}
    for line, code in found:
        word, name = code[1], line.name[: code.start()]
        has_digit = not word.isalpha() and not word.isdigit()
        is_certain = has_digit or line.is_exported
        if is_certain or word.isupper() or (is_export and word.islower()):
            if codes.setdefault(name, word) != word and not is_certain:
                message = "{!r} is read as a printing of {!r}; to keep it apart, drop the brackets"
                warn(line.where, translate(message, line.name, name))
            line.name = name
