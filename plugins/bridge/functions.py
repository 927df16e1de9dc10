"""The functions of `dealer`'s language, built from cardkit's primitives."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial

from cardkit import Expr, Function, Hand, InputError, Token, translate

from . import evaluation
from .auction import read_bid
from .shapes import braced_to_call, shapes_of
from .vocabulary import RANKS, SEATS, SUITS, vulnerability_named

#: pt0 to pt9, with their other names and their values from the ace down.
COUNTS = {
    "tens": (0, 0, 0, 0, 1),
    "jacks": (0, 0, 0, 1),
    "queens": (0, 0, 1),
    "kings": (0, 1),
    "aces": (1,),
    "top2": (1, 1),
    "top3": (1, 1, 1),
    "top4": (1, 1, 1, 1),
    "top5": (1, 1, 1, 1, 1),
    "c13": (6, 4, 2, 1),
}
SuitValue = Callable[[int, str], int]


def _suits(hand: Hand, word: str | None) -> Sequence[str]:
    return SUITS if word is None else [hand.deck.suit(word)]


def _length(hand: Hand, suit: str) -> Expr:
    return hand.total(lambda card: card.suit == suit)


def point_count(scale: Sequence[int]) -> Function:
    """Return a function that totals `scale`, from the ace down, over a hand or one suit."""
    values = dict(zip(RANKS, scale, strict=False))

    def build(hand: Hand, suit: str | None = None) -> Expr:
        suits = _suits(hand, suit)
        return hand.total(lambda card: values.get(card.rank, 0) * (card.suit in suits))

    return Function(("seat", "word?"), build)


@cache
def _suit_table(value: SuitValue, top: str) -> list[int]:
    """Tabulate `value` for each length of a suit and each subset of the `top` ranks."""
    return [
        value(length, "".join(rank for bit, rank in enumerate(top) if held >> bit & 1))
        for length in range(14)
        for held in range(1 << len(top))
    ]


def _sum_over_suits(value: SuitValue, top: str, hand: Hand, word: str | None = None) -> Expr | int:
    """Sum `value` over all suits or the named one, by length and by the `top` ranks held."""
    if len(set(hand.deck)) < len(hand.deck):
        raise InputError(translate("this function needs a single pack"))

    def suit_value(suit: str) -> Expr:
        bits = {rank: 1 << bit for bit, rank in enumerate(top)}
        index = hand.total(
            lambda card: (card.suit == suit) * (2 ** len(top) + bits.get(card.rank, 0))
        )
        return index.lookup(_suit_table(value, top))

    return sum(map(suit_value, _suits(hand, word)))


def _shape(hand: Hand, text: str) -> Expr:
    table = [0] * 14**3
    for spades, hearts, diamonds, _ in shapes_of(text):
        table[(spades * 14 + hearts) * 14 + diamonds] = 1
    index = _length(hand, "spades") * 196 + _length(hand, "hearts") * 14 + _length(hand, "diamonds")
    return hand.total(lambda card: card.suit in SUITS).equals(13) & index.lookup(table)


def _cccc(hand: Hand) -> Expr:
    flat = _shape(hand, "any 4333")
    return _sum_over_suits(evaluation.kaplan_rubens, RANKS[:7], hand) + flat * 50 - 100


def _balanced(hand: Hand) -> Expr:
    return _shape(hand, "any 4333 + any 4432 + any 5332")


def _hand_pattern(hand: Hand) -> Expr:
    """Return an expression for the suits' lengths as digits, from the longest, as in 4432."""
    lengths = [_length(hand, suit) for suit in SUITS]
    for left, right in ((0, 1), (2, 3), (0, 2), (1, 3), (1, 2)):  # these swaps sort any four
        longer = lengths[left].maximum(lengths[right])
        lengths[left], lengths[right] = longer, lengths[left] + lengths[right] - longer
    return lengths[0] * 1000 + lengths[1] * 100 + lengths[2] * 10 + lengths[3]


def _stopper(hand: Hand, suit: str) -> Expr | int:
    return _sum_over_suits(evaluation.stopper, "AKQJ", hand, suit)


def _score(vulnerability: str, contract: str, tricks: Expr) -> Expr:
    bid = read_bid(re.sub("^[xzXZ]", "", contract))
    if vulnerability.lower() not in ("nv", "vul") or not bid:
        raise InputError(
            translate("write score(nv, x3N, TRICKS), or score(vul, x4Sx, TRICKS) if doubled")
        )
    level, strain, doubled = bid
    score = partial(evaluation.score, vulnerability.lower() == "vul", level, strain[0].upper())
    return tricks.lookup([score(taken, doubled) for taken in range(14)])


def par_function(heading: Callable[[int], tuple[str, str]]) -> Function:
    """Return the function `par`. `heading` maps a deal's number to dealer and vulnerability."""

    def build(hand: Hand, vulnerable: str | None = None) -> Expr:
        from .solver import Par, load_solver

        sides = {SEATS.index(name) % 2 if name in SEATS else None for name in hand.names}
        if sides not in ({0}, {1}):
            raise InputError(translate("par is for one side: NS or EW"))
        load_solver()
        score = Expr.python(
            Par(heading, vulnerable and vulnerability_named(vulnerable)), -7600, 7600
        )
        return score if sides == {0} else -score

    return Function(("seat", "word?"), build)


def _imps(difference: Expr) -> Expr:
    table = [evaluation.imps(points) for points in range(evaluation.IMP_STEPS[-1] + 1)]
    return difference.lookup(table) - (0 - difference).lookup(table)


def _declarer_and_strain(hand: Hand, word: str) -> tuple[str, str]:
    if len(hand.names) != 1 or hand.names[0] not in SEATS:
        raise InputError(translate("the declarer is north, east, south or west"))
    bid = read_bid(f"1{word}")
    return hand.names[0], bid[1] if bid and not bid[2] else hand.deck.suit(word)


def _tricks(hand: Hand, word: str) -> Expr:
    from .solver import Tricks, load_solver

    contract = _declarer_and_strain(hand, word)
    load_solver()
    return Expr.python(Tricks(*contract), 0, 13)


def _can_play(hand: Hand, word: str, line: str) -> Expr:
    from .lines import read_line
    from .play_functions import CanPlay

    return Expr.python(CanPlay(*_declarer_and_strain(hand, word), read_line(line)), 0, 1)


def _tricks_after(hand: Hand, word: str, line: str) -> Expr:
    from .lines import read_line
    from .play_functions import TricksAfter
    from .solver import load_solver

    tricks = TricksAfter(*_declarer_and_strain(hand, word), read_line(line))
    load_solver()
    return Expr.python(tricks, -1, 13)


def _killing_leads(hand: Hand, word: str, tricks: str) -> Expr:
    from .play_functions import KillingLeads
    from .solver import load_solver

    if not (tricks.isdecimal() and 1 <= int(tricks[:3]) <= 13):
        raise InputError(translate("write the tricks that declarer needs as a number from 1 to 13"))
    leads = KillingLeads(*_declarer_and_strain(hand, word), int(tricks))
    load_solver()
    return Expr.python(leads, 0, 13)


def with_singulars(functions: dict[str, Function]) -> dict[str, Function]:
    """Return the functions, each also under its name without a final s."""
    return functions | {name.removesuffix("s"): function for name, function in functions.items()}


def _suit_length(suit: str) -> Function:
    return Function(("seat",), lambda hand: _length(hand, suit))


FUNCTIONS = with_singulars(
    {
        **{suit: _suit_length(suit) for suit in SUITS},
        **{name: point_count(scale) for name, scale in COUNTS.items()},
        **{f"pt{number}": point_count(scale) for number, scale in enumerate(COUNTS.values())},
        "hcps": point_count((4, 3, 2, 1)),
        "controls": point_count((2, 1)),
        "losers": Function(("seat", "word?"), partial(_sum_over_suits, evaluation.losers, "AKQ")),
        "quality": Function(
            ("seat", "word"), partial(_sum_over_suits, evaluation.quality, RANKS[:7])
        ),
        "cccc": Function(("seat",), _cccc),
        "shape": Function(("seat", "text"), _shape),
        "score": Function(("word", "word", "number"), _score),
        "imps": Function(("number",), _imps),
        "tricks": Function(("seat", "word"), _tricks),
    }
) | {
    "balanced": Function(("seat",), _balanced),
    "hand_pattern": Function(("seat",), _hand_pattern),
    "can_play": Function(("seat", "word", "text"), _can_play),
    "tricks_after": Function(("seat", "word", "text"), _tricks_after),
    "killing_leads": Function(("seat", "word", "text"), _killing_leads),
    "dds": Function(("seat", "word"), _tricks),
    "ltc": Function(("seat", "word?"), partial(_sum_over_suits, evaluation.half_losers, "AKQJT")),
    "par": par_function(lambda number: ("north", "none")),
    "stopper": Function(("seat", "word"), _stopper),
}


def _hundredths(decimal: str) -> str:
    whole, _, fraction = decimal.partition(".")
    if fraction[2:]:
        raise InputError(translate("a decimal stands for hundredths, so it has at most two places"))
    return whole + fraction.ljust(2, "0")


def _refuse_unset(variable: str) -> str:
    raise InputError(translate("{} has no value; give it one with -{} TEXT", variable, variable[1]))


TOKENS = {
    "braced shape": Token(r"(?i)shape\s*+\{[^}]*+\}?", braced_to_call),
    # Elsewhere, `hcp(north) > 10.5` must not quietly mean 1050.
    "decimal": Token(r"[0-9]++\.(?!\.)[0-9]*|\.[0-9]+", _hundredths, scripts_only=True),
    "variable": Token(r"\$[0-9]", _refuse_unset, scripts_only=True),
}
