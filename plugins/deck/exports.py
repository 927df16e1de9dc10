"""Reads the small formats of single programs and games. Each gives None for any other text."""

import re
from dataclasses import replace

from cardkit import ListedCard, translate

from .lines import Where, numbered_lines, part_named, unreadable, warn

_FORGE_SECTION = re.compile(r"\[([\w ]+)\]")
_FORGE_CARD = re.compile(r"(\d{1,9})x? ([^|]+?)\+?(?: ?\|.*)?")
_YDK_SECTION = re.compile(r"(?i)[#!] ?(main|extra|side)")
_HEARTHSTONE_CARD = re.compile(r"\s*#(\s*)(\d{1,9})[xX] ?\((\d+)\) +(\S.*)")
_ONE_PIECE_CARD = re.compile(r"(?i)(\d{1,9})x([A-Z]+\d*-\d+)(?:_\w+)?")


def read_forge(text: str, where: Where) -> list[ListedCard] | None:
    """Read a deck in Forge's format, or return None if the text is not in it."""
    lines = [
        pair for pair in numbered_lines(text) if pair[1] and not pair[1].startswith(("#", "//"))
    ]
    if not any(line.lower() in ("[main]", "[metadata]") for _, line in lines):
        return None
    cards, section = [], "main"
    for number, line in lines:
        if heading := _FORGE_SECTION.fullmatch(line):
            section = heading[1].strip().lower()
        elif card := section != "metadata" and _FORGE_CARD.fullmatch(line):
            part = section if (known := part_named(section)) is None else known
            cards.append(ListedCard(card[2], int(card[1]), where(number), left_out=part))
        elif section == "main":
            raise unreadable(line, where(number))
    return cards


def read_ydk(text: str, where: Where) -> list[ListedCard] | None:
    """Read Yu-Gi-Oh's format, a card's number on a line for each copy. Return None for others."""
    lines = [(number, line) for number, line in numbered_lines(text) if line]
    listed = [line for _, line in lines if not line.startswith(("#", "!"))]
    if not (
        listed and listed[0].isdigit() and any(_YDK_SECTION.fullmatch(line) for _, line in lines)
    ):
        return None
    cards, part = [], ""
    for number, line in lines:
        if heading := _YDK_SECTION.fullmatch(line):
            part = part_named(heading[1]) or ""
        elif line.isdigit():
            cards.append(ListedCard(line, 1, where(number), left_out=part))
        elif not line.startswith("#"):
            raise unreadable(line, where(number))
    return cards


def read_hearthstone(text: str, where: Where) -> list[ListedCard] | None:
    """Read the cards from the comments of Hearthstone's export. The code under them is skipped.

    Return None if the text is not such an export.
    """
    lines = list(enumerate(text.split("\n"), 1))
    found = [
        (number, card) for number, line in lines if (card := _HEARTHSTONE_CARD.fullmatch(line))
    ]
    if not found or any(
        line.split()[1:] and not line.lstrip().startswith("#") for _, line in lines
    ):
        return None
    usual = len(found[0][1][1])
    return [
        ListedCard(
            " ".join(card[4].split()),
            int(card[2]),
            where(number),
            left_out="sideboard" if len(card[1]) > usual else "",
            columns={"cost": card[3]},
        )
        for number, card in found
    ]


def read_one_piece(text: str, where: Where) -> list[ListedCard] | None:
    """Read lines such as `4xOP01-016`, the leader first. Return None for any other format."""
    lines = [
        pair for pair in numbered_lines(text) if pair[1] and not pair[1].startswith(("#", "//"))
    ]
    if not (lines and _ONE_PIECE_CARD.fullmatch(lines[0][1])):
        return None
    cards = []
    for number, line in lines:
        if not (card := _ONE_PIECE_CARD.fullmatch(line)):
            raise unreadable(line, where(number))
        cards.append(ListedCard(card[2], int(card[1]), where(number)))
    if cards[0].copies == 1:
        return [replace(cards[0], left_out="leader"), *cards[1:]]
    warn(
        cards[0].where,
        translate("the first line has several copies, so it is not taken for the leader"),
    )
    return cards
