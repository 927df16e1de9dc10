"""The table in which users limit the points, the suits' lengths and the shape of some hands."""

import re
from collections.abc import Iterable, Iterator

from cardkit import InputError, translate
from cardkit.page import Form

#: What the table asks of each hand, with the most that there can be.
MEASURES = {"hcp": 40, "spades": 13, "hearts": 13, "diamonds": 13, "clubs": 13}
_SHAPES = {"balanced": "balanced({})", "unbalanced": "not balanced({})"}
_RANGE = re.compile(r"(\d\d?) *(?:(\+)|(?:-|–|~|～|\.\.|to) *(\d\d?))?")


def limit_fields(seats: Iterable[str], prefix: str = "") -> list[str]:
    """Return the names of the table's fields, such as `north_hcp`."""
    return [f"{prefix}{seat}_{key}" for seat in seats for key in (*MEASURES, "shape")]


def limit_conditions(form: Form, seats: Iterable[str], prefix: str = "") -> Iterator[str]:
    """Yield a condition for each of the table's fields that is filled in."""
    for seat in seats:
        for measure, most in MEASURES.items():
            if form[name := f"{prefix}{seat}_{measure}"]:
                yield f"{measure}({seat}) {_range_test(form, name, most)}"
        if shape := _SHAPES.get(form[f"{prefix}{seat}_shape"]):
            yield shape.format(seat)


def _range_test(form: Form, name: str, most: int) -> str:
    """Turn a field such as `5+` or `4-6` into a comparison such as `>= 5` or `in 4..6`."""
    if found := _RANGE.fullmatch(form[name].lower().replace("＋", "+").replace("－", "-")):
        low, high = int(found[1]), most if found[2] else int(found[3] or found[1])
        if low <= high <= most:
            return f">= {low}" if found[2] else f"== {low}" if low == high else f"in {low}..{high}"
    message = translate("Type a number up to {}, a range such as 4-6, or 5+.", most)
    raise InputError(message, option=name)
