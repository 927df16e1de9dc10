"""Reads the lists of Pokémon TCG Live, TCG Online and Limitless."""

import re

from cardkit import ListedCard, translate

from .lines import LONGEST_LINE, Where, numbered_lines, unreadable, warn

_HEADING = re.compile(r"(?:## ?)?([^\W\d][^:：(\d]*?)(?: ?[:：] ?| - | \()(\d{1,9})\)?")
_CARD = re.compile(r"(?:\* )?(\d{1,9})x? (.+)")
_PRINTING = re.compile(
    r" (?P<set>[A-Z][A-Z0-9]{1,4}(?:-[A-Z]{2,4})?|Energy) [A-Z]{0,4}\d{1,4}[a-z]?(?: PH)?$"
)
_ENERGY = re.compile(r"(.+ Energy)(?: Energy)? \d{1,4}(?: PH)?")


def read_pokemon(text: str, where: Where) -> list[ListedCard] | None:
    """Read a Pokémon deck list, or return None if the text does not look like one."""
    lines = [(number, line) for number, line in numbered_lines(text) if line]
    if not _is_pokemon([line for _, line in lines]):
        return None
    cards, group, last_heading = [], "", None
    for number, line in lines:
        if heading := _HEADING.fullmatch(line):
            group, last_heading = heading[1].removesuffix(" Cards"), (number, int(heading[2]))
        elif (card := _CARD.fullmatch(line)) and len(line) <= LONGEST_LINE:
            energy = _ENERGY.fullmatch(card[2])
            name = (
                energy[1].replace(" Energy Energy", " Energy")
                if energy
                else _PRINTING.sub("", card[2])
            )
            cards.append(ListedCard(name, int(card[1]), where(number), tags=[group] * bool(group)))
            last_heading = None
        elif not line.startswith(("#", "//", "***")):
            raise unreadable(line, where(number))
    # A heading with no cards under it is the total, in whatever language.
    if last_heading and last_heading[1] not in (0, size := sum(card.copies for card in cards)):
        message = translate(
            "the list says that it has {} cards, but it has {}", last_heading[1], size
        )
        warn(where(last_heading[0]), message)
    return cards


def _is_pokemon(lines: list[str]) -> bool:
    """Return whether the lines look like a Pokémon list, going by their printings.

    Without headings, every card but an energy needs one, since `Robot MK 2` is a name.
    """
    names = [card[2] for card in map(_CARD.fullmatch, lines) if card]
    sets = [found["set"] for found in map(_PRINTING.search, names) if found]
    if any(map(_HEADING.fullmatch, lines)):
        return 2 * len(sets) >= len(names) > 0
    is_whole = all(_PRINTING.search(name) or _ENERGY.fullmatch(name) for name in names)
    return is_whole and 2 * sum(len(code) > 2 for code in sets) >= len(names) > 0
