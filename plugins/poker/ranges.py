"""Weighted sets of two-card hands in the usual notation, such as `QQ+, AKs:0.5, A5s-A2s`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate

import cardkit
from cardkit import Deck, InputError, translate

from .kinds import HOLDEM_ORDER, Holding, holdings_by_kind, order_of_kinds
from .ranking import ACE, RANKS
from .weights import warn, weighed_items

Range = dict[Holding, Fraction]
#: The higher rank, the lower rank, and the suits: "S" for suited, "O" for offsuit, "" for either,
#: or the letter of each card's suit.
Kind = tuple[int, int, str]
_KIND = f"[{RANKS}]{{2}}[SO]?|[{RANKS}][SHDC][{RANKS}][SHDC]"
_ITEM = re.compile(rf"({_KIND})(?:(\+)|-({_KIND}))?")
_ANY_KICKER = re.compile(rf"(?:(A)X|([{RANKS}])X(?=.?\+))([SO]?)\+?")
_BEST = re.compile(r"(\d{1,3}(?:\.\d{1,9})?)%")
RANDOM_WORDS = ("random", "随机")
_EXAMPLES = "write hands as AsKd, QQ, AKs, AKo, ATs+, 55-22, A5s-A2s or random"


def parse_range(text: str, deck: Deck) -> Range:
    """Return the weight of each hand in a range. A later item overrides an earlier one."""
    weights, holdings_of = Range(), cache(lambda item: _holdings_of(item, deck))
    for item, weight in reversed(dict.fromkeys(reversed(list(weighed_items(text))))):
        weights |= dict.fromkeys(holdings_of(item), weight)
    if not any(weights.values()):
        raise InputError(translate("the range is empty; {}", translate(_EXAMPLES)))
    return {holding: weight for holding, weight in weights.items() if weight}


def _holdings_of(item: str, deck: Deck) -> list[Holding]:
    by_kind, word = holdings_by_kind(tuple(deck)), item.upper().replace("10", "T")
    if item.lower() in RANDOM_WORDS:
        named = [holding for holdings in by_kind.values() for holding in holdings]
    elif best := _BEST.fullmatch(item):
        named = [
            holding for kind in _best_kinds(Fraction(best[1]), deck) for holding in by_kind[kind]
        ]
    elif (match := _ITEM.fullmatch(word)) and (match[2] or match[3] or len(word) < 4):
        named = _holdings_of_kinds(_expand_kinds(item, *match.groups()), deck)
    elif match := _ANY_KICKER.fullmatch(word):
        named = _holdings_of_kinds(_with_any_kicker(item, match[1] or match[2], match[3]), deck)
    else:
        named = [_parse_holding(item, deck)]
    if not named:
        raise InputError(translate("this deck has no hand such as {!r}", item))
    return named


def _holdings_of_kinds(kinds: Iterable[Kind], deck: Deck) -> list[Holding]:
    by_kind, holdings = holdings_by_kind(tuple(deck)), list[Holding]()
    for high, low, suits in kinds:
        ranks = RANKS[high] + RANKS[low]
        if len(suits) == 2:
            codes = {rank + suit for rank, suit in zip(ranks, suits, strict=True)}
            alike = (held for end in ("", "s", "o") for held in by_kind.get(ranks + end, ()))
            holdings += (held for held in alike if held == codes)
        else:
            ends = {"": ["", "s", "o"], "S": ["s"], "O": ["" if high == low else "o"]}[suits]
            holdings += (held for end in ends for held in by_kind.get(ranks + end, ()))
    return holdings


def _parse_kind(text: str) -> Kind:
    if len(text) == 4:
        (high, one), (low, other) = sorted(
            ((RANKS.index(text[at]), text[at + 1]) for at in (0, 2)), reverse=True
        )
        return high, low, one + other
    low, high = sorted(map(RANKS.index, text[:2]))
    return high, low, text[2:]


def _expand_kinds(item: str, start: str, plus: str | None, end: str | None) -> Iterator[Kind]:
    """Return each kind that an item such as `ATs+` or `55-22` covers.

    A + raises a pair, or else the lower card. A - moves the lower card, or both in step.
    """
    high, low, suits = first = _parse_kind(start)
    highest = (ACE, ACE, suits) if high == low else (high, high - 1, suits)
    if plus and low == high - 1 and high < ACE:
        ace, king = RANKS[ACE], RANKS[ACE - 1]
        top = (
            f"{ace}{suits[0].lower()}{king}{suits[1].lower()}"
            if suits[1:]
            else f"{ace}{king}{suits.lower()}"
        )
        message = "{} is only {}; for the higher connectors too, write {}-{}"
        warn(translate(message, item, item[:-1], top, item[:-1]))
    first, last = sorted([first, highest if plus else _parse_kind(end or start)])
    (high, low, _), steps = first, last[1] - first[1]
    moves_both = last[0] != high
    fits = last[0] - high == steps if moves_both else (high == low) == (last[0] == last[1])
    if first[2] != last[2] or not fits:
        raise InputError(
            translate("the two ends of {!r} must be alike, as in 55-22, A5s-A2s or T9s-65s", item)
        )
    return ((high + step * moves_both, low + step, suits) for step in range(steps + 1))


def _with_any_kicker(item: str, rank: str, suits: str) -> list[Kind]:
    """Return the kinds that are no pair, and whose higher card is at least this rank."""
    lowest = RANKS.index(rank)
    if lowest < ACE:
        kinds = (f"{RANKS[high]}2{suits.lower()}+" for high in range(lowest, ACE + 1))
        warn(translate("{} is read as {}", item, ", ".join(kinds)))
    return [(high, low, suits) for high in range(lowest, ACE + 1) for low in range(high)]


def _best_kinds(percent: Fraction, deck: Deck) -> Sequence[str]:
    """Return the strongest kinds, as many as come nearest to this share of all hands."""
    if not 0 < percent <= 100:
        raise InputError(translate("a share of the hands is more than 0% and at most 100%"))
    by_kind = holdings_by_kind(tuple(deck))
    order = HOLDEM_ORDER.split() if len(deck) == 52 else _short_deck_order()
    if set(order) != set(by_kind):
        raise InputError(
            translate("a share such as 15% needs the pack of hold'em or of short deck")
        )
    sizes = list(accumulate(len(by_kind[kind]) for kind in order))
    nearest = min(sizes, key=lambda size: abs(size - percent * sizes[-1] / 100))
    return order[: sizes.index(nearest) + 1]


@cache
def _short_deck_order() -> Sequence[str]:
    return order_of_kinds(cardkit.load("short-deck", players=2))


def _parse_holding(item: str, deck: Deck) -> Holding:
    words = deck.spell_out(item)
    try:
        first, second = map(deck.card, words)
    except ValueError:
        if words[2:]:
            raise InputError(
                translate("{!r} has too many cards; for Omaha, say so with --rules", item[:40])
            ) from None
        raise InputError(
            translate("cannot read {!r} as a hand; {}", item[:40], translate(_EXAMPLES))
        ) from None
    if first == second:
        raise InputError(translate("{!r} has the same card twice", item))
    return frozenset((first, second))
