"""Values of a suit or a result. A suit is its length and its cards from the ace to the eight."""

from bisect import bisect_right

_IMP_STEPS = (20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600, 750, 900, 1100, 1300)
IMP_STEPS = (*_IMP_STEPS, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000)
#: The holdings whose losers have a half, times 100, by a suit's top three cards.
_HALVES = {"K": 50, "AQ": 50, "AKJ": 50, "AQJ": 50, "AJT": 150, "KJT": 150, "Qxx": 250, "QTx": 250}


def _count_held(top: str, ranks: str) -> int:
    return sum(rank in top for rank in ranks)


def losers(length: int, top: str) -> int:
    return min(length, 3) - _count_held(top, "AKQ"[:length])


def stopper(length: int, top: str) -> int:
    """Return 1 if a suit has A, Kx, Qxx or Jxxx, and otherwise 0."""
    return int(bool(_count_held(top, "AKQJ"[:length])))


def quality(length: int, top: str) -> int:
    """Return Kaplan and Rubens' suit quality, times 100."""
    points = 10 * sum(4 - index for index, rank in enumerate("AKQJ") if rank in top)
    if length > 6:
        return length * (
            points + min(20 * ("Q" not in top) + 10 * ("J" not in top), 10 * (length - 6))
        )
    if "T" in top:
        points += 10 if "J" in top or _count_held(top, "AKQ") >= 2 else 5
    if "9" in top and (_count_held(top, "T8") or _count_held(top, "AKQJ") == 2):
        points += 5
    return length * points


def kaplan_rubens(length: int, top: str) -> int:
    """Return one suit's part of `cccc`."""
    value = quality(length, top) + 100 * max(3 - length, 0) + 300 * ("A" in top)
    if "K" in top:
        value += 200 if length > 1 else 50
    if "Q" in top and length > 1:
        value += (50 if length == 2 else 75) + 25 * bool(_count_held(top, "AK"))
    if "J" in top:
        value += {1: 25, 2: 50}.get(_count_held(top, "AKQ"), 0)
    if "T" in top and (
        _count_held(top, "AKQJ") == 2 or (_count_held(top, "AKQJ") == 1 and "9" in top)
    ):
        value += 25
    return value


def half_losers(length: int, top: str) -> int:
    """Return the losing-trick count with halves, times 100."""
    best = top[:3].ljust(min(length, 3), "x")
    return _HALVES.get(best, 100 * losers(length, top))


def score(vulnerable: bool, level: int, strain: str, tricks: int, doubled: int = 0) -> int:
    """Return declarer's duplicate score.

    `strain` is one of C, D, H, S and N. `doubled` is 2 for a redouble.
    """
    if (over := tricks - 6 - level) < 0:
        if not doubled:
            return over * (100 if vulnerable else 50)
        costs = (200, *[300] * 12) if vulnerable else (100, 200, 200, *[300] * 10)
        return -doubled * sum(costs[:-over])
    per_trick = 20 if strain in "CD" else 30
    bid = (level * per_trick + 10 * (strain == "N")) << doubled
    game = (500 if vulnerable else 300) if bid >= 100 else 50
    slam = {6: (500, 750), 7: (1000, 1500)}.get(level, (0, 0))[vulnerable]
    overtrick = doubled * (200 if vulnerable else 100) or per_trick
    return bid + over * overtrick + game + slam + 50 * doubled


def imps(difference: int) -> int:
    return bisect_right(IMP_STEPS, difference)
