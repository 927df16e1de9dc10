"""The one reader of a bridge hand as people type it, such as `AK2.J85.-.Q974` or `♠AK2 ♥J85`."""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

from cardkit import Card, Deck, InputError, Lacks, Table, translate

from .vocabulary import CODES, RANKS, SUITS, SYMBOLS, normalise_typed

#: The ranks in spades, hearts, diamonds and clubs. They may have an X, or be just VOID.
Holdings = tuple[str, ...]
VOID, SMALL_RANKS = "-", RANKS[5:]
_ONLY_HAND_SIGNS = re.compile(rf"[-\s,:{RANKS}10XSHDC]+")
_ADVICE = "write four suits from spades down, as AKQ2.J85.93.Q9xx, or mark each, as ♠AKQ2 ♥J85"


def read_hand(text: str) -> Holdings:
    """Return the ranks in each suit of a typed hand, or raise `InputError`.

    The suits are marked by signs or letters, in any order. Or they run from spades to clubs,
    parted by dots, commas, dashes or spaces.
    """
    typed = _normalise(text)
    try:
        suits = _marked_suits(typed) if re.search("[SHDC]", typed) else _suits_in_order(typed)
        return tuple(map(_parse_ranks, suits))
    except InputError as error:
        raise InputError(
            translate("{!r} is not a hand: {}", text.strip()[:60], error.message)
        ) from None


def _normalise(text: str) -> str:
    """Return a hand in capitals, with a dash only for a void."""
    typed = normalise_typed(text).strip()
    return typed.replace("-", ",") if re.fullmatch(r"(?:\w+-){3}\w+", typed) else typed


def _suits_in_order(typed: str) -> Sequence[str]:
    separator = next((sign for sign in ".," if sign in typed), None)
    suits = typed.split(separator)
    # A K Q J is more likely four cards of one suit than one of each.
    if len(suits) != 4 or (separator != "." and size_of(map(_parse_ranks, suits)) != 13):
        raise InputError(translate(_ADVICE))
    return suits


def _marked_suits(typed: str) -> Sequence[str]:
    """Return the text of each suit, where the marks stand all before or all after their ranks."""
    parts = re.split(r"([SHDC]):?", typed)
    marks, between = parts[1::2], [part.strip(" \t\n,.") for part in parts[::2]]
    if between[0] and between[-1]:
        raise InputError(translate("put every suit's sign before its cards"))
    suits = dict.fromkeys(SYMBOLS, "")
    for mark, ranks in zip(marks, between if between[0] else between[1:], strict=False):
        suits[mark] += ranks
    return list(suits.values())


def _parse_ranks(typed: str) -> str:
    ranks = re.sub(r"[\s,]", "", typed).replace("10", "T")
    if ranks and not ranks.strip(VOID):
        return VOID
    if wrong := [rank for rank in ranks if rank not in RANKS + "X"]:
        if VOID in wrong:
            raise InputError(translate("a dash is a void, and stands alone"))
        raise InputError(translate("{} is no rank", wrong[0]))
    return ranks


def size_of(hand: Iterable[str]) -> int:
    """Return how many cards a hand has."""
    return len("".join(hand).replace(VOID, ""))


def format_hand(hand: Iterable[str]) -> str:
    """Return a hand as it is printed in a line, such as `♠AK2 ♥J85 ♦- ♣Q974`."""
    suits = zip(SYMBOLS.values(), hand, strict=True)
    return " ".join(sign + (ranks or VOID) for sign, ranks in suits)


def rank_names(table: Table) -> dict[str, str]:
    """Map each card's code to its rank in a table's language, which may name ranks or cards."""
    names = {}
    for code in CODES:
        label, sign = table.label(table.deck.card(code)), SYMBOLS[code[1]]
        rank = label.replace(sign, "").strip()
        names[code] = rank if sign in label and rank not in (code[0], "10") else table.say(code[0])
    return names


def hand_notation(text: str, deck: Deck) -> list[Card | Collection[Card] | Lacks] | None:
    """Read a hand wherever the game takes cards. An x is any card below the ten."""
    if not _is_meant_as_a_hand(text, deck):
        return None
    items: list[Card | Collection[Card] | Lacks] = []
    for suit, ranks in zip(SUITS, read_hand(text), strict=True):
        whole = [card for card in deck if card.suit == suit]
        small = [card for card in whole if card.rank in SMALL_RANKS]
        if ranks == VOID:
            items.append(Lacks(whole))
        else:
            items += [small if rank == "X" else deck.card(rank + suit[0]) for rank in ranks]
    return items or None


def _is_meant_as_a_hand(text: str, deck: Deck) -> bool:
    """Return whether a text has the look of a hand, and not that of a card, a suit or a tag."""
    typed = _normalise(text)
    if "." in typed:
        return True
    has_signs, starts_with_suit = not text.isascii(), typed.startswith(tuple(SYMBOLS))
    is_marked = bool(re.search("[SHDC]", typed))
    has_four_parts = len(typed.split("," if "," in typed else None)) == 4
    if not (starts_with_suit or has_signs or (not is_marked and has_four_parts)):
        return False
    if typed.lower() in map(str.lower, deck.tags) or not typed.strip("SHDC: "):
        return False
    with suppress(InputError):
        return not list(map(deck.card, deck.spell_out(text)))
    return bool(_ONLY_HAND_SIGNS.fullmatch(typed)) or (has_signs and starts_with_suit)


def full_hand(hand: str) -> str:
    """Return the typed hand on lead in dotted form, after checking that it names 13 cards."""
    try:
        suits = read_hand(hand)
    except InputError as error:
        raise InputError(error.message, option="hand") from None
    if size_of(suits) != 13 or "X" in "".join(suits):
        has = translate("an x") if size_of(suits) == 13 else translate("{} cards", size_of(suits))
        raise InputError(
            translate("name all 13 cards of the hand on lead; this has {}", has), option="hand"
        )
    return ".".join(suits)
