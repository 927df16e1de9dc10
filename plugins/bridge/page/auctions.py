"""Usual auctions, and the limits that each sets on North's and South's hands.

The limits are those of natural bidding with five-card majors. They only fill in a form, where the
user can change them.
"""

from typing import NamedTuple

_MEASURES = {"♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}


class UsualAuction(NamedTuple):
    #: The heading under which it is listed, and its final contract if it has ended.
    group: str
    contract: str
    #: The points, then any lengths such as `♠5+`, and then perhaps the word `balanced`.
    south: str
    north: str

    def limits(self) -> dict[str, str]:
        """Return the fields of the table of limits, such as `south_hcp`."""
        fields = {}
        for seat in ("south", "north"):
            for word in getattr(self, seat).split():
                key = "shape" if word == "balanced" else _MEASURES.get(word[0], "hcp")
                fields[f"{seat}_{key}"] = word.lstrip("".join(_MEASURES))
        return fields


_NO_MAJOR = "♠0-3 ♥0-3"
_STRONG_NT, _WEAK_NT = "15-17 balanced", "12-14 balanced"
_OPENED_BY_SOUTH = {
    "1NT (15–17) – 3NT": ("3NS", _STRONG_NT, f"10-15 {_NO_MAJOR}"),
    "1NT (12–14) – 3NT": ("3NS", _WEAK_NT, f"13-18 {_NO_MAJOR}"),
    "1NT (15–17)": ("1NS", _STRONG_NT, "0-7 ♠0-4 ♥0-4"),
    "1NT – 2NT – 3NT": ("3NS", "16-17 balanced", f"8-9 {_NO_MAJOR}"),
    "1NT – 2♣ – 2♥ – 3NT": ("3NS", f"{_STRONG_NT} ♠2-3 ♥4-5", "10-15 ♠4 ♥0-3"),
    "1NT – 2♣ – 2♠ – 3NT": ("3NS", f"{_STRONG_NT} ♠4-5 ♥2-3", "10-15 ♠0-3 ♥4"),
    "1NT – 2♣ – 2♥ – 4♥": ("4HS", f"{_STRONG_NT} ♥4-5", "10-15 ♠0-4 ♥4"),
    "1NT – 2♣ – 2♠ – 4♠": ("4SS", f"{_STRONG_NT} ♠4-5 ♥2-3", "10-15 ♠4 ♥0-4"),
    "1NT – 2♦ – 2♥ – 3NT": ("3NS", f"{_STRONG_NT} ♥2", "10-15 ♠0-3 ♥5"),
    "1NT – 2♥ – 2♠ – 4♠": ("4SS", _STRONG_NT, "8-13 ♠6+"),
    "1NT – 6NT": ("6NS", _STRONG_NT, f"18-19 {_NO_MAJOR} balanced"),
    "2NT – 3NT": ("3NS", "20-21 balanced", f"4-10 {_NO_MAJOR}"),
    "1♦ – 1♥ – 1NT – 3NT": ("3NS", f"{_WEAK_NT} ♠2-3 ♥2-3 ♦4+", "13-18 ♥4"),
    "1♥ – 2♥": ("2HS", "12-15 ♥5+", "6-9 ♥3-4"),
    "1♠ – 2♠": ("2SS", "12-15 ♠5+", "6-9 ♠3-4"),
    "1♥ – 2♥ – 4♥": ("4HS", "18-21 ♥5+", "6-9 ♥3-4"),
    "1♠ – 2♠ – 4♠": ("4SS", "18-21 ♠5+", "6-9 ♠3-4"),
    "1♥ – 3♥ – 4♥": ("4HS", "14-18 ♥5+", "10-12 ♥4+"),
    "1♠ – 3♠ – 4♠": ("4SS", "14-18 ♠5+", "10-12 ♠4+"),
    "1♠ – 4♠": ("4SS", "12-19 ♠5+", "3-9 ♠5+"),
    "2♠ – 4♠": ("4SS", "6-10 ♠6 ♥0-3", "15-20 ♠2+"),
}
_OPENED_BY_NORTH = {
    "1♦ – 1♥ – 2♥ – 4♥": ("4HS", "13-17 ♥4+", "12-15 ♠0-4 ♥4 ♦3+"),
    "1♣ – 1♠ – 2♠ – 4♠": ("4SS", "13-17 ♠4+", "12-15 ♠4 ♥0-4 ♣3+"),
    "1♦ – 1NT – 3NT": ("3NS", f"6-10 {_NO_MAJOR}", "18-19 balanced ♠2-4 ♥2-4 ♦3+"),
}
_OPENINGS = {
    "1NT (15–17) – ?": _STRONG_NT,
    "1NT (12–14) – ?": _WEAK_NT,
    "2NT – ?": "20-21 balanced",
    "1♥ – ?": "12-21 ♥5+",
    "1♠ – ?": "12-21 ♠5+",
    "2♥ – ?": "6-10 ♥6 ♠0-3",
    "2♠ – ?": "6-10 ♠6 ♥0-3",
}
AUCTIONS = {
    **{calls: UsualAuction("North has opened", "", "", hand) for calls, hand in _OPENINGS.items()},
    **{calls: UsualAuction("South opens", *row) for calls, row in _OPENED_BY_SOUTH.items()},
    **{calls: UsualAuction("North opens", *row) for calls, row in _OPENED_BY_NORTH.items()},
}
