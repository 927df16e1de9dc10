"""Sets of two-card hands in the usual notation, such as `QQ+, AKs, A5s-A2s`."""

import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from cardkit import Card, CardkitWarning, Deck, InputError, translate

from .ranking import ACE, RANKS

Holding = frozenset[Card]
#: The higher rank, the lower rank, and "S", "O" or "" for suited, offsuit or either.
Kind = tuple[int, int, str]
_KIND = f"[{RANKS}]{{2}}[SO]?"
_ITEM = re.compile(rf"({_KIND})(?:(\+)|-({_KIND}))?")
_EXAMPLES = "write hands as AsKd, QQ, AKs, AKo, ATs+, 55-22, A5s-A2s or random"


@lru_cache(maxsize=4)
def _holdings_by_kind(cards: tuple[Card, ...]) -> dict[Kind, list[Holding]]:
    by_kind: dict[Kind, list[Holding]] = {}
    for pair in combinations(cards, 2):
        low, high = sorted(RANKS.index(card.rank) for card in pair)
        for suits in ("", "S" if pair[0].suit == pair[1].suit else "O"):
            by_kind.setdefault((high, low, suits), []).append(frozenset(pair))
    return by_kind


def parse_range(text: str, deck: Deck) -> frozenset[Holding]:
    by_kind, holdings = _holdings_by_kind(tuple(deck)), set[Holding]()
    joined = re.sub(r"(?<!\s)\s++(?=[-+])|(?<=-)\s+", "", text.replace("–", "-"))
    for item in dict.fromkeys(re.findall(r"[^\s,，]+", joined)):
        if item.lower() == "random":
            named = [holding for kind, group in by_kind.items() if not kind[2] for holding in group]
        elif match := _ITEM.fullmatch(item.upper().replace("10", "T")):
            named = [
                holding
                for kind in _expand_kinds(item, *match.groups())
                for holding in by_kind.get(kind, ())
            ]
        else:
            named = [_parse_holding(item, deck)]
        if not named:
            raise InputError(translate("this deck has no hand such as {!r}", item))
        holdings.update(named)
    if not holdings:
        raise InputError(translate("the range is empty; {}", translate(_EXAMPLES)))
    return frozenset(holdings)


def _parse_kind(text: str) -> Kind:
    low, high = sorted(map(RANKS.index, text[:2]))
    return high, low, text[2:]


def _expand_kinds(item: str, start: str, plus: str | None, end: str | None) -> Iterator[Kind]:
    """Return each kind that an item such as `ATs+` or `55-22` covers.

    A + raises a pair, or else the lower card. A - moves the lower card, or both in step.
    """
    high, low, suits = first = _parse_kind(start)
    highest = (ACE, ACE, suits) if high == low else (high, high - 1, suits)
    if plus and low == high - 1 and high < ACE:
        top = f"{RANKS[ACE]}{RANKS[ACE - 1]}{suits.lower()}"
        message = translate(
            "{} is only {}; for the higher connectors too, write {}-{}",
            item,
            item[:-1],
            top,
            item[:-1],
        )
        warnings.warn(message, CardkitWarning, stacklevel=2)
    first, last = sorted([first, highest if plus else _parse_kind(end or start)])
    (high, low, _), steps = first, last[1] - first[1]
    moves_both = last[0] != high
    fits = last[0] - high == steps if moves_both else (high == low) == (last[0] == last[1])
    if first[2] != last[2] or not fits:
        raise InputError(
            translate("the two ends of {!r} must be alike, as in 55-22, A5s-A2s or T9s-65s", item)
        )
    return ((high + step * moves_both, low + step, suits) for step in range(steps + 1))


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
