"""Counts what an audit tests, in packs or in hands, and says what a fair shuffle would give."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ..model.cards import Deck
from ..support.errors import require
from .riffles import eulerian_shares

np: Any = require("numpy", "stats")
Counts = dict[str, Any]


@dataclass(frozen=True)
class Cells:
    """Counts that are each binomial if the shuffle is fair."""

    name: str
    counts: Any
    trials: int
    #: The fair chance of each cell. Cells that are certain or impossible are not tested.
    chances: Any
    #: Takes a cell's indices, and returns words for it.
    describe: Callable[..., str]
    #: A p-value for a small bias that is spread over many cells, given scipy.special.
    overall: Callable[[Any], float] | None = None


def _matches_with_next(rows: Any) -> Any:
    """Count, for each column, the pairs of consecutive rows that agree in it.

    No row is in two pairs, so that the comparisons are independent.
    """
    pairs = len(rows) // 2
    return (rows[: 2 * pairs : 2] == rows[1 : 2 * pairs : 2]).sum(axis=0)


def count_packs(packs: Any) -> Counts:
    """Return an audit's counts for shuffled packs, given as rows of card indices."""
    size, packs = packs.shape[1], packs.astype(np.intp)
    positions = np.empty(packs.size, np.int16)
    starts = np.arange(0, packs.size, size)[:, None]
    positions[packs + starts] = np.arange(size, dtype=np.int16)
    positions = positions.reshape(packs.shape)
    rising = 1 + (positions[:, 1:] < positions[:, :-1]).sum(axis=1)
    rows = packs * size

    def table(cells: Any) -> Any:
        return np.bincount(cells.ravel(), minlength=size**2).reshape(size, size)

    return {
        "deals": len(packs),
        "positions": table(rows + np.arange(size)),
        "pairs": table(rows[:, :-1] + packs[:, 1:]),
        "rising": np.bincount(rising, minlength=size + 1),
        "repeats": _matches_with_next(packs),
    }


def count_hands(owners: Any, places: int, deck: Deck) -> Counts:
    """Return an audit's counts for deals, given as rows of the place that holds each card."""
    held = [(owners == place).astype(np.float32) for place in range(places)]
    suits = _same_suit(deck).astype(np.float32)
    suited = sum(((hand @ suits) * hand).sum(axis=1, dtype=np.float64) for hand in held)
    return {
        "deals": len(owners),
        "positions": np.stack([hand.sum(axis=0) for hand in held], axis=1).astype(np.int64),
        "pairs": sum(hand.T @ hand for hand in held).astype(np.int64),  # type: ignore[union-attr]
        "suited": np.array([np.sum(suited), np.sum(np.square(suited))]),
        "repeats": _matches_with_next(owners),
    }


def _same_suit(deck: Deck) -> Any:
    """Return a matrix that is true once for each pair of cards of one suit."""
    suits = np.array([card.suit for card in deck])
    return np.triu(suits[:, None] == suits, 1)


def _by_place(name: str, counts: Counts, shares: Any, describe: Callable[..., str]) -> Cells:
    """Return the cells that count how often each card went to each position or seat."""
    table, deals = counts["positions"], counts["deals"]
    size, used = len(table), shares > 0

    def chi_square(special: Any) -> float:
        expected = deals * shares[used]
        # Each deal places every card once, which scales Pearson's statistic by size / (size - 1).
        statistic = ((table[:, used] - expected) ** 2 / expected).sum() * (size - 1) / size
        return float(special.chdtrc((size - 1) * (used.sum() - 1), statistic))

    return Cells(name, table, deals, np.broadcast_to(shares, table.shape), describe, chi_square)


def _normal_test(difference: float, variance: float) -> Callable[[Any], float]:
    """Return a two-sided test of a difference that is normal about 0 if the shuffle is fair."""
    if variance <= 0:
        return lambda special: 1.0 if abs(difference) < 1e-6 else 0.0
    return lambda special: float(2 * special.ndtr(-abs(difference) / variance**0.5))


def pack_cells(counts: Counts, deck: Deck) -> list[Cells]:
    """Return the tests of whole packs, from the counts of `count_packs`."""
    size, deals = len(deck), counts["deals"]
    fair = np.full(size, 1 / size)
    rising = counts["rising"] @ np.arange(size + 1) - deals * (size + 1) / 2
    return [
        _by_place("card by position", counts, fair, lambda a, b: f"{deck[a]} at position {b + 1}"),
        Cells(
            "neighbouring pairs",
            counts["pairs"],
            deals,
            (1 - np.eye(size)) / size,
            lambda a, b: f"{deck[b]} right after {deck[a]}",
        ),
        Cells(
            "rising sequences",
            counts["rising"],
            deals,
            np.array([0.0, *eulerian_shares(size)]),
            lambda a: f"{a} rising sequences",
            _normal_test(rising, deals * (size + 1) / 12),
        ),
        Cells(
            "one deal against the next",
            counts["repeats"],
            deals // 2,
            fair,
            lambda a: f"the same card at position {a + 1}",
            _normal_test(counts["repeats"].sum() - deals // 2, deals // 2),
        ),
    ]


def hand_cells(
    counts: Counts, deck: Deck, names: Sequence[str], sizes: Sequence[int]
) -> list[Cells]:
    """Return the tests of hands, from the counts of `count_hands`."""
    size, deals = len(deck), counts["deals"]
    shares = np.array(sizes) / size
    together = sum(held * (held - 1) for held in sizes) / (size * (size - 1))
    total, squares = counts["suited"]
    suit_lengths = _normal_test(
        total - deals * together * _same_suit(deck).sum(), squares - total**2 / deals
    )
    return [
        _by_place("card by seat", counts, shares, lambda a, b: f"{deck[a]} with {names[b]}"),
        Cells(
            "pairs in one hand",
            counts["pairs"],
            deals,
            np.triu(np.full((size, size), together), 1),
            lambda a, b: f"{deck[a]} with {deck[b]}",
            suit_lengths,
        ),
        Cells(
            "one deal against the next",
            counts["repeats"],
            deals // 2,
            np.full(size, (shares**2).sum()),
            lambda a: f"{deck[a]} in the same hand again",
        ),
    ]
