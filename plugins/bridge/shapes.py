"""Sets of shapes, as `shape()` and `shape{}` write them."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import compress, permutations, product

import cardkit
from cardkit import Deal, InputError

from .boards import RANKS, SEATS, warn

#: The lengths of spades, hearts, diamonds and clubs.
Shape = tuple[int, ...]
_SHAPES = [(*it, 13 - sum(it)) for it in product(range(14), repeat=3) if sum(it) <= 13]
_LENGTH = r"(?:[0-9][-+]?|[xX]|\[(?:[0-9](?:-[0-9])?)+\])"
#: Lengths with their suits, then lengths in the order of the suits left, then some in any order.
_PATTERN = re.compile(rf"((?:{_LENGTH}[shdcSHDCMm])*)({_LENGTH}*)(?:\(({_LENGTH}+)\)({_LENGTH}*))?")
_SUITS = {"M": (0, 1), "m": (2, 3)} | {it: (at % 4,) for at, it in enumerate("shdcSHDC")}


def shapes_of(text: str) -> set[Shape]:
    """The text of `shape{}` has its braces round it."""
    shapes: set[Shape] = set()
    for sign, matching in _braced_terms(text[1:-1]) if text.startswith("{") else _terms(text):
        shapes = shapes - matching if sign == "-" else shapes | matching
    return shapes


def as_a_call(braced: str) -> str:
    """`shape{north, ...}` in the usual language."""
    inside = re.sub(r"(//|#)[^\n]*", "", braced.partition("{")[2])
    seat, comma, terms = inside.partition(",")
    if not (comma and terms.endswith("}")) or '"' in terms:
        raise InputError("write a seat and its shapes, as in shape{north, 5M(332) + (4333)}")
    return f'shape({seat}, "{{{" ".join(terms.split())}")'


def _terms(text: str) -> Iterator[tuple[str, frozenset[Shape]]]:
    term, text, at = re.compile(r" ?([-+,]?) ?(any)? ?([0-9x]{4})\b"), text.lower(), 0
    follows_any = False
    while at < len(text):
        if not (found := term.match(text, at)):
            raise InputError(
                f"cannot read {text[at:].strip()[:20]!r}; write shapes as any 4333 + 54xx"
            )
        (sign, any_order, pattern), at = found.groups(), found.end()
        is_falling = pattern.isdigit() and list(pattern) == sorted(pattern, reverse=True)
        if follows_any and is_falling and not any_order and sign != "-":
            warn(f"{pattern} means spades first, and clubs last; did you mean `any {pattern}`?")
        follows_any = (follows_any or bool(any_order)) and sign != "-"
        yield sign, _matching(pattern, bool(any_order))


@cache
def _matching(pattern: str, any_order: bool) -> frozenset[Shape]:
    total = sum(int(digit) for digit in pattern if digit != "x")
    if total > 13 or (total < 13 and "x" not in pattern):
        raise InputError(f"the shape {pattern} has {total} cards, not 13")
    orders = set(permutations(pattern)) if any_order else {tuple(pattern)}
    return frozenset(
        shape
        for order in orders
        for shape in _SHAPES
        if all(want in ("x", str(length)) for want, length in zip(order, shape, strict=True))
    )


def _braced_terms(text: str) -> Iterator[tuple[str, frozenset[Shape]]]:
    """A sign between terms has a space before it. One without is part of a length or a sum."""
    sign, start = "+", 0
    for found in re.finditer(r"\s([-+])\s*+(?=([^\s:]{1,200}))", text):
        # In a condition, `h + s` and `d - 1` are sums.
        if ":" not in text[start : found.start()] or _is_term(found[2]):
            yield sign, _fitting(text[start : found.start()])
            sign, start = found[1], found.end()
    yield sign, _fitting(text[start:])


def _is_term(word: str) -> bool:
    return len(word) > 3 and bool(_PATTERN.fullmatch(word))


def _lengths(text: str) -> list[frozenset[int]]:
    def allowed(word: str) -> Sequence[int]:
        if word.lower() == "x":
            return range(14)
        if word[0] != "[":
            length = int(word[0])
            return {"+": range(length, 14), "-": range(length + 1)}.get(word[-1], [length])
        runs = re.findall("([0-9])(?:-([0-9]))?", word)
        return [it for low, high in runs for it in range(int(low), int(high or low) + 1)]

    return [frozenset(allowed(word)) for word in re.findall(_LENGTH, text)]


@lru_cache(maxsize=256)
def _fitting(term: str) -> frozenset[Shape]:
    pattern, _, conditions = term.partition(":")
    pattern = "".join(pattern.split())
    if not _of_pattern(pattern):
        raise InputError(f"no hand of 13 cards has the shape {pattern[:20]}")
    return _narrowed(pattern, conditions)


def _narrowed(pattern: str, conditions: str) -> frozenset[Shape]:
    """Return a pattern's shapes that meet some conditions.

    In those, M is either major and m either minor. Each is one suit throughout, in the pattern too.
    """
    for letter, suits in (("M", "sh"), ("m", "dc")):
        if re.search(word := rf"\b{letter}\b", conditions):
            if pattern.count(letter) > 1:
                raise InputError(
                    f"{pattern[:20]} has {letter} twice, so its condition cannot say it"
                )
            first, second = (
                _narrowed(pattern.replace(letter, suit), re.sub(word, suit, conditions))
                for suit in suits
            )
            return first | second
    shapes = _of_pattern(pattern)
    return frozenset(_meeting(conditions, shapes) if shapes and conditions.strip() else shapes)


@lru_cache(maxsize=256)
def _of_pattern(pattern: str) -> Sequence[Shape]:
    """Return the shapes that fit a pattern such as 5M(332), of which there may be none."""
    if not pattern or len(pattern) > 200 or not (found := _PATTERN.fullmatch(pattern)):
        raise InputError(
            f"cannot read the shape {pattern[:20]!r}; write it as 5M(332) or 4+s4+h(xx)"
        )
    named, before, free, after = (_lengths(it or "") for it in found.groups())
    choices = [_SUITS[it] for it in re.findall(f"{_LENGTH}([a-zA-Z])", found[1])]
    if (spare := 4 - sum(map(len, (named, before, free, after)))) < 0 or (
        spare and (before or free)
    ):
        raise InputError(f"the shape {pattern[:20]} does not have four suits")
    after += [frozenset(range(14))] * spare  # named suits may stand alone

    layouts = [
        dict(
            zip(
                [*suits, *sorted({0, 1, 2, 3} - set(suits))],
                [*named, *before, *order, *after],
                strict=True,
            )
        )
        for suits in product(*choices)
        if len(set(suits)) == len(suits)
        for order in set(permutations(free))
    ]
    return [
        shape
        for shape in _SHAPES
        if any(all(shape[suit] in layout[suit] for suit in layout) for layout in layouts)
    ]


def _meeting(conditions: str, shapes: Sequence[Shape]) -> Iterator[Shape]:
    """The usual language works the conditions out, on a hand of each shape."""
    if not re.fullmatch(r"(?:\b(?:[shdc]|and|or|not)\b|[-+*/%<>=!&|?:(),0-9\s])*+", conditions):
        raise InputError(
            f"cannot read {conditions[:20]!r}; a condition has s, h, d, c, M, m and numbers"
        )
    lengths = "s = spades(N); h = hearts(N); d = diamonds(N); c = clubs(N);\n"
    text = lengths + " and ".join(f"({it})" for it in conditions.split(","))
    try:
        return compress(shapes, _game().evaluator(text)([_example(it) for it in shapes])[0])
    except InputError as error:
        raise InputError(f"in {conditions[:40]!r}: {error.message.splitlines()[0]}") from None


@cache
def _example(shape: Shape) -> Deal:
    cards = [[rank + suit for rank in RANKS] for suit in "SHDC"]
    held = [card for suit, length in zip(cards, shape, strict=True) for card in suit[:length]]
    rest = [card for suit, length in zip(cards, shape, strict=True) for card in suit[length:]]
    return _game().make_deal(
        dict(zip(SEATS, (held, rest[:13], rest[13:26], rest[26:]), strict=True))
    )


@cache
def _game() -> cardkit.Game:
    return cardkit.load("bridge")
