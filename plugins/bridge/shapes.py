"""Sets of shapes, as `shape()` and `shape{}` write them."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import compress, permutations, product

import cardkit
from cardkit import Deal, InputError, translate

from .vocabulary import RANKS, SEATS, warn

#: The lengths of spades, hearts, diamonds and clubs.
Shape = tuple[int, ...]
_SHAPES = [(*three, 13 - sum(three)) for three in product(range(14), repeat=3) if sum(three) <= 13]
_LENGTH = r"(?:[0-9][-+]?|[xX]|\[(?:[0-9](?:-[0-9])?)+\])"
#: Lengths with their suits, then lengths in the order of the suits left, then some in any order.
_PATTERN = re.compile(rf"((?:{_LENGTH}[shdcSHDCMm])*)({_LENGTH}*)(?:\(({_LENGTH}+)\)({_LENGTH}*))?")
_SUITS = {"M": (0, 1), "m": (2, 3)} | {
    letter: (index % 4,) for index, letter in enumerate("shdcSHDC")
}


def shapes_of(text: str) -> set[Shape]:
    """Return the shapes that the text of `shape()`, or that of `shape{}` with its braces, names."""
    shapes: set[Shape] = set()
    for sign, matching in _braced_terms(text[1:-1]) if text.startswith("{") else _terms(text):
        shapes = shapes - matching if sign == "-" else shapes | matching
    return shapes


def braced_to_call(braced: str) -> str:
    """Rewrite `shape{north, ...}` as a call of the function `shape`."""
    inside = re.sub(r"(//|#)[^\n]*", "", braced.partition("{")[2])
    seat, comma, terms = inside.partition(",")
    if not (comma and terms.endswith("}")) or '"' in terms:
        raise InputError(
            translate("write a seat and its shapes, as in shape{north, 5M(332) + (4333)}")
        )
    return f'shape({seat}, "{{{" ".join(terms.split())}")'


def _terms(text: str) -> Iterator[tuple[str, frozenset[Shape]]]:
    """Yield the sign and the shapes of each term of a `shape()`."""
    term, text, offset = re.compile(r" ?([-+,]?) ?(any)? ?([0-9x]{4})\b"), text.lower(), 0
    follows_any = False
    while offset < len(text):
        if not (match := term.match(text, offset)):
            raise InputError(
                translate(
                    "cannot read {!r}; write shapes as any 4333 + 54xx", text[offset:].strip()[:20]
                )
            )
        (sign, any_order, pattern), offset = match.groups(), match.end()
        is_falling = pattern.isdigit() and list(pattern) == sorted(pattern, reverse=True)
        if follows_any and is_falling and not any_order and sign != "-":
            warn(
                translate(
                    "{} means spades first, and clubs last; did you mean `any {}`?",
                    pattern,
                    pattern,
                )
            )
        follows_any = (follows_any or bool(any_order)) and sign != "-"
        yield sign, _plain_shapes(pattern, bool(any_order))


@cache
def _plain_shapes(pattern: str, any_order: bool) -> frozenset[Shape]:
    """Return the shapes that fit a pattern of digits and x, such as 54xx."""
    total = sum(int(digit) for digit in pattern if digit != "x")
    if total > 13 or (total < 13 and "x" not in pattern):
        raise InputError(translate("the shape {} has {} cards, not 13", pattern, total))
    orders = set(permutations(pattern)) if any_order else {tuple(pattern)}
    return frozenset(
        shape
        for order in orders
        for shape in _SHAPES
        if all(want in ("x", str(length)) for want, length in zip(order, shape, strict=True))
    )


def _braced_terms(text: str) -> Iterator[tuple[str, frozenset[Shape]]]:
    """Yield the sign and the shapes of each term of a `shape{}`.

    A sign between terms has a space before it. One without is part of a length or a sum.
    """
    sign, start = "+", 0
    for match in re.finditer(r"\s([-+])\s*+(?=([^\s:]{1,200}))", text):
        # In a condition, `h + s` and `d - 1` are sums.
        if ":" not in text[start : match.start()] or _is_term(match[2]):
            yield sign, _term_shapes(text[start : match.start()])
            sign, start = match[1], match.end()
    yield sign, _term_shapes(text[start:])


def _is_term(word: str) -> bool:
    return len(word) > 3 and bool(_PATTERN.fullmatch(word))


def _parse_lengths(text: str) -> list[frozenset[int]]:
    def allowed(word: str) -> Sequence[int]:
        if word.lower() == "x":
            return range(14)
        if word[0] != "[":
            length = int(word[0])
            return {"+": range(length, 14), "-": range(length + 1)}.get(word[-1], [length])
        runs = re.findall("([0-9])(?:-([0-9]))?", word)
        return [length for low, high in runs for length in range(int(low), int(high or low) + 1)]

    return [frozenset(allowed(word)) for word in re.findall(_LENGTH, text)]


@lru_cache(maxsize=256)
def _term_shapes(term: str) -> frozenset[Shape]:
    pattern, _, conditions = term.partition(":")
    pattern = "".join(pattern.split())
    if not _pattern_shapes(pattern):
        raise InputError(translate("no hand of 13 cards has the shape {}", pattern[:20]))
    return _narrow(pattern, conditions)


def _narrow(pattern: str, conditions: str) -> frozenset[Shape]:
    """Return a pattern's shapes that meet some conditions.

    In those, M is either major and m either minor. Each is one suit throughout, in the pattern too.
    """
    for letter, suits in (("M", "sh"), ("m", "dc")):
        if re.search(word := rf"\b{letter}\b", conditions):
            if pattern.count(letter) > 1:
                raise InputError(
                    translate(
                        "{} has {} twice, so its condition cannot say it", pattern[:20], letter
                    )
                )
            first, second = (
                _narrow(pattern.replace(letter, suit), re.sub(word, suit, conditions))
                for suit in suits
            )
            return first | second
    shapes = _pattern_shapes(pattern)
    return frozenset(
        _filter_shapes(conditions, shapes) if shapes and conditions.strip() else shapes
    )


@lru_cache(maxsize=256)
def _pattern_shapes(pattern: str) -> Sequence[Shape]:
    """Return the shapes that fit a pattern such as 5M(332), of which there may be none."""
    if not pattern or len(pattern) > 200 or not (match := _PATTERN.fullmatch(pattern)):
        raise InputError(
            translate("cannot read the shape {!r}; write it as 5M(332) or 4+s4+h(xx)", pattern[:20])
        )
    named, before, free, after = (_parse_lengths(group or "") for group in match.groups())
    choices = [_SUITS[letter] for letter in re.findall(f"{_LENGTH}([a-zA-Z])", match[1])]
    spare = 4 - sum(map(len, (named, before, free, after)))
    if spare < 0 or (spare and (before or free)):
        raise InputError(translate("the shape {} does not have four suits", pattern[:20]))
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


def _filter_shapes(conditions: str, shapes: Sequence[Shape]) -> Iterator[Shape]:
    """Return the shapes that meet some conditions, by evaluating those on a hand of each shape."""
    if not re.fullmatch(r"(?:\b(?:[shdc]|and|or|not)\b|[-+*/%<>=!&|?:(),0-9\s])*+", conditions):
        raise InputError(
            translate(
                "cannot read {!r}; a condition has s, h, d, c, M, m and numbers", conditions[:20]
            )
        )
    lengths = "s = spades(N); h = hearts(N); d = diamonds(N); c = clubs(N);\n"
    text = lengths + " and ".join(f"({part})" for part in conditions.split(","))
    try:
        return compress(
            shapes, _game().evaluator(text)([_example_deal(shape) for shape in shapes])[0]
        )
    except InputError as error:
        raise InputError(
            translate("in {!r}: {}", conditions[:40], error.message.splitlines()[0])
        ) from None


@cache
def _example_deal(shape: Shape) -> Deal:
    cards = [[rank + suit for rank in RANKS] for suit in "SHDC"]
    held = [card for suit, length in zip(cards, shape, strict=True) for card in suit[:length]]
    rest = [card for suit, length in zip(cards, shape, strict=True) for card in suit[length:]]
    return _game().make_deal(
        dict(zip(SEATS, (held, rest[:13], rest[13:26], rest[26:]), strict=True))
    )


@cache
def _game() -> cardkit.Game:
    return cardkit.load("bridge")
