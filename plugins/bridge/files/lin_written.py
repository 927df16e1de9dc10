"""Reads what LIN has besides the cards: names, the auction, the play and comments."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from cardkit import InputError, translate

from ..annotated import ALERT, format_items, quote
from ..auction import contract_facts, read_auction
from ..cardplay import arrange_by_seat, check_play, read_play
from ..vocabulary import SYMBOLS
from .lin import CLOSED_ROOM, LIN_SEATS
from .reading import BoardFile, Hands

WRITTEN = ("pn", "mb", "an", "pc", "mc", "nt", "at", "vg")
#: Calls may be run together, and a link explains one in brackets.
_CALL = re.compile(r"(?i)(pass|xx|[1-7](?:nt|[cdhsn])|[^\s-])([!*]?)(?:\(([^)]*)\))?")
#: Bridge Base Online shows !S as a spade sign, alone or before ranks.
_SUIT = re.compile(r"!([SHDCshdc])(?=[AKQJTx0-9]*+\b)")


class Pair(NamedTuple):
    """A key of two letters and its value. With no key, it is the edge of a link."""

    line: int
    key: str = ""
    value: str = ""


def read_written(
    source: BoardFile, pairs: Sequence[Pair], hands: Hands, dealer: str | None, label: str
) -> dict[str, Any]:
    """Return the facts in a board's pairs. `label` is that of qx, whose letter gives the room."""
    pairs = [pair for pair in pairs if pair.value.strip(", ")]
    names = next((pair.value.split(",") for pair in pairs if pair.key == "pn"), [])
    names = names[4:] if names[4:] and label.lower().startswith("c") else names
    facts: dict[str, Any] = {
        f"{seat}_player": name.strip() or None for seat, name in zip(LIN_SEATS, names, strict=False)
    }
    comments = (pair.value for pair in pairs if pair.key in ("nt", "at"))
    facts["note"] = _with_signs("\n\n".join(comments)) or None
    facts["event"] = (
        next((pair.value.split(",")[0].strip() for pair in pairs if pair.key == "vg"), "") or None
    )
    if label.lower().startswith("c"):
        facts["tags"] = [CLOSED_ROOM]
    for key in ("mb", "pc"):
        if own := [pair for pair in pairs if pair.key == key]:
            try:
                facts |= _auction_facts(pairs, dealer) if key == "mb" else _play_facts(own, hands)
            except InputError as error:
                cause = translate(
                    "cannot read this auction, so it is left out: {}"
                    if key == "mb"
                    else "cannot read this play, so it is left out: {}",
                    error.message,
                )
                source.warn(own[0].line, cause)
    claims = (
        pair.value
        for pair in pairs
        if pair.key == "mc" and re.fullmatch("1[0-3]|[0-9]", pair.value)
    )
    return facts | {"result": next(claims, None)}


def _auction_facts(pairs: Sequence[Pair], dealer: str | None) -> dict[str, Any]:
    calls: list[list[str]] = []
    for _, key, value in pairs:
        if key == "mb":
            calls += (
                [call, note or (ALERT if mark else "")] for call, mark, note in _CALL.findall(value)
            )
        elif key == "an" and calls:
            calls[-1][1] = value
    words = (f"{call} {quote(_with_signs(note)) if note else ''}" for call, note in calls)
    auction = read_auction(" ".join(words))
    facts = {"auction": format_items(auction) or None}
    is_passed_out = all(call.word == "Pass" for call in auction)  # then any dealer will do
    return facts | (contract_facts(auction, dealer or "north") if dealer or is_passed_out else {})


def _with_signs(text: str) -> str:
    return _SUIT.sub(lambda found: SYMBOLS[found[1].upper()], text)


def _play_facts(pairs: Sequence[Pair], hands: Hands) -> dict[str, Any]:
    written = re.findall(r"(?i)[SHDC](?:10|\w)|\S", "".join(pair.value for pair in pairs))
    leader, cards = arrange_by_seat(read_play(" ".join(written)), hands)
    check_play(cards, leader, hands)
    return {"leader": leader, "play": format_items(cards)}
