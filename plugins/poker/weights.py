"""Splits a range into its items, each with its weight, in the forms that solvers write."""

import re
import warnings
from collections.abc import Iterator
from fractions import Fraction

from cardkit import CardkitWarning, InputError, translate

_NUMBER = r"\d{0,9}\.?\d{1,20}(?:e-\d\d?)?"
_TOKEN = re.compile(
    rf"\[(?P<percent>{_NUMBER})\]|(?P<end>\[/{_NUMBER}\]|\))|(?P<factor>{_NUMBER}%?) ?\("
    r"|(?P<item>[^\s,，;()\[\]]+|[(\[\]])"
)
_WEIGHED = re.compile(rf"(.+?)(?::({_NUMBER}%?)|@({_NUMBER})%?)")
_LOOSE_PERCENT = re.compile(rf"(?<=\w)\+?\s+{_NUMBER}%(?! ?\()")
_DECIMAL_COMMA = re.compile(r":0[,，](\d\d)(?![^\s,，;])")
#: Weights are kept to this many parts of one.
PRECISION = 10**6


def warn(message: str) -> None:
    warnings.warn(message, CardkitWarning, stacklevel=2)


def weighed_items(text: str) -> Iterator[tuple[str, Fraction]]:
    """Yield the items of a text such as `AA, KK:0.5, [25]QQ,JJ[/25], 0.1(TT), 99@75`."""
    text = re.sub(r"(?i)\btop\s*(?=[\d.]{1,13}%)", ",", text)  # "top 10%" is the best tenth
    joined = re.sub(
        r"(?<!\s)\s++(?=[-+:@])|(?<=[-:@])\s+", "", text.replace("–", "-").replace("：", ":")
    )
    if loose := _LOOSE_PERCENT.search(joined):
        message = "put a colon before {} if it is a weight, or a comma if it means the best hands"
        raise InputError(translate(message, loose[0].split()[-1]))
    if comma := _DECIMAL_COMMA.search(joined):
        message = "{0} is read as a weight of 0 and then the hand {1}; for a weight, write :0.{1}"
        warn(translate(message, comma[0], comma[1]))
    group: Fraction | None = None
    for token in _TOKEN.finditer(joined):
        if item := token["item"]:
            own = _WEIGHED.fullmatch(item)
            weight = _weight(own[2] or f"{own[3]}%", item) if own else Fraction(1)
            yield own[1] if own else item, _rounded(weight if group is None else weight * group)
        elif bool(token["end"]) == (group is None):
            raise InputError(
                translate("the brackets of this range do not pair up at {!r}", token[0])
            )
        else:
            group = (
                None
                if token["end"]
                else _weight(token["factor"] or f"{token['percent']}%", token[0])
            )
    if group is not None:
        raise InputError(
            translate("the brackets of this range do not pair up at {!r}", joined[-10:])
        )


def _weight(number: str, written: str) -> Fraction:
    """Parse a weight such as `0.5` or `50%`, at most 1. `written` is quoted in messages."""
    weight = Fraction(number.rstrip("%")) / (100 if number.endswith("%") else 1)
    if weight > 1:
        message = translate(
            "the weight in {!r} is more than 1; write half as :0.5 or @50", written[:40]
        )
        raise InputError(message)
    if number.endswith("%") and "%" not in written and 0 < weight < Fraction(1, 100):
        warn(translate("the weight in {!r} is read as {}", written[:40], number))
    return weight


def _rounded(weight: Fraction) -> Fraction:
    if not PRECISION % weight.denominator:
        return weight
    return Fraction(max(round(weight * PRECISION), 1), PRECISION)
