"""How often each of some hands or ranges wins."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from math import comb, prod
from typing import Any, NamedTuple

from rich.cells import cell_len

from cardkit import Card, Deck, Game, InputError, NoMatchError, confidence_interval, translate
from cardkit.commands import percent

from .ranges import Holding, parse_range

MOST_HANDS, USUAL_TRIES = 9, 2_000_000
#: The most cases that `odds` will count one by one.
_MOST_CASES = 150_000_000


@dataclass(frozen=True)
class Share:
    """How one hand or range does."""

    #: The hand, as it was written.
    hand: str
    #: The number of deals that it wins outright.
    wins: int
    #: The number of deals in which it splits the pot.
    ties: int
    #: Its part of the pot on average, from 0 to 1.
    equity: float
    #: The 95% interval of that part if it comes from a sample, and otherwise None.
    interval: tuple[float, float] | None


@dataclass(frozen=True)
class Equity:
    """What `equity` returns. It prints as a table."""

    #: Whether every possible deal was counted, and not just a sample.
    exact: bool
    #: How many deals were counted.
    count: int
    #: The hands, in the order in which they were given.
    players: tuple[Share, ...]
    #: The seed that repeats a sample.
    seed: str | None = None
    _question: Sequence[str] = field(default=(), compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """Return the dictionary that `--format json` writes."""
        players = [
            {k: v for k, v in vars(player).items() if v is not None} for player in self.players
        ]
        content = {"exact": self.exact, "count": self.count, "players": players}
        return content if self.exact else content | {"seed": self.seed}

    def __str__(self) -> str:
        hands = [translate("Hand"), *(player.hand for player in self.players)]
        width = max(map(cell_len, hands))

        def row(hand: str, cells: Iterable[str], interval: str) -> str:
            figures = "".join(" " * (9 - cell_len(cell)) + cell for cell in cells)
            padding = " " * (width - cell_len(hand))
            return hand + padding + figures + ("" if self.exact else f"  {interval}")

        source = "Exact, over {:,} deals" if self.exact else "From a sample of {:,} deals"
        headings = (translate("Equity"), translate("Wins"), translate("Ties"))
        lines = [translate(source, self.count), ""]
        lines.append(row(hands[0], headings, translate("95% interval")))
        for player in self.players:
            shares = (player.equity, player.wins / self.count, player.ties / self.count)
            ends = player.interval
            interval = translate("{} to {}", *map(percent, ends)) if ends else ""
            lines.append(row(player.hand, map(percent, shares), interval))
        return "\n".join([*lines, "", *self._question])


class _Question(NamedTuple):
    """The given cards and conditions that stand for some hands and a board."""

    give: dict[str, list[Card]]
    where: list[str]
    #: For each seat and pile that matters, how many of its cards are unknown.
    unknowns: dict[str, int]
    #: How many holdings each seat with a range may have.
    ranges: dict[str, int]
    #: The lines that tell the user how the question was understood.
    lines: tuple[str, ...]


def equity(
    game: Game,
    hands: Sequence[str],
    *,
    board: str = "",
    dead: str = "",
    count: int | None = None,
    seed: str | int | None = None,
    jobs: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Equity:
    """Return how often each hand wins, and its share of the pot.

    Each hand is some cards, a range or `random`, for one seat of a poker game. `board` has the
    shared cards so far, and `dead` has any that are out of play. The result is exact if there are
    few enough deals. A `count` asks for a sample of that size.
    """
    seats, hands = game.table.seats, [" ".join(hand.split()) for hand in hands]
    if not 2 <= len(hands) <= min(MOST_HANDS, len(seats)):
        raise InputError(
            translate("equity takes 2 to {} hands, not {}", min(MOST_HANDS, len(seats)), len(hands))
        )
    question = _build_question(game, dict(zip(seats, hands, strict=False)), board, dead)
    winners = _winners_expression(len(hands), "board" in question.unknowns)
    where = " and ".join(question.where) or "1"
    unknown = len(game.deck) - sum(map(len, question.give.values()))
    free = [size for name, size in question.unknowns.items() if name not in question.ranges]
    cases = prod(question.ranges.values()) * _count_deals(unknown - 2 * len(question.ranges), free)
    options: dict[str, Any] = {"give": question.give, "frequencies": [winners], "jobs": jobs}
    if count is None and cases <= _MOST_CASES:
        odds = game.odds(where, shuffle="direct", count=1, progress=progress, **options)
        if odds.fraction == 0:
            raise InputError(translate("these ranges cannot be dealt together"))
        if odds.fraction:
            deals = odds.fraction * _count_deals(unknown, question.unknowns.values())
            counts = {
                bits: int(chance * deals) for bits, chance in odds.frequencies[0].chances.items()
            }
            return Equity(
                True, int(deals), _shares(hands, counts, sampled=False), None, question.lines
            )
    try:
        tries = USUAL_TRIES if count is None else count
        sample = game.simulate(
            tries, where=where, shuffle="partial", seed=seed, progress=progress, **options
        )
    except NoMatchError as error:
        raise InputError(translate("these ranges cannot be dealt together: {}", error)) from None
    shares = _shares(hands, sample.frequencies[0].counts, sampled=True)
    return Equity(False, sample.matched, shares, sample.seed, question.lines)


@lru_cache(maxsize=16)
def _place_sizes(game: Game) -> dict[str, int]:
    """Return how many cards each seat and pile is dealt."""
    if "poker" not in game.parser("").functions:
        raise InputError(
            translate("this is not a poker game; add poker to the plugins of its rule file")
        )
    deal = game.deal(seed=1, shuffle="direct", where="1", give={})
    return {name: len(cards) for name, cards in {**deal.hands, **deal.piles}.items()}


def _build_question(game: Game, hands: Mapping[str, str], board: str, dead: str) -> _Question:
    deck, sizes = game.deck, _place_sizes(game)
    give, ranges = {}, {}
    for seat, text in hands.items():
        if (cards := _parse_exact_hand(deck, text, sizes[seat])) is not None:
            give[seat] = cards
        elif sizes[seat] == 2:
            ranges[seat] = parse_range(text, deck)
        else:
            raise InputError(
                translate("cannot read {!r}; give up to {} cards, or random", text, sizes[seat])
            )
    shared, dead_cards = _parse_cards(deck, board), _parse_cards(deck, dead)
    if len(shared) > sizes.get("board", 0):
        raise InputError(
            translate("this game's board has {} cards, not {}", sizes.get("board", 0), len(shared))
        )
    give |= {"board": shared} if "board" in sizes else {}
    known = Counter([*dead_cards, *(card for cards in give.values() for card in cards)])
    if repeated := [card for card, times in known.items() if times > 1]:
        raise InputError(translate("{} is in two places", repeated[0]))
    lines = tuple(_restate(game, hands, give, ranges, dead_cards))
    unknowns = {name: sizes[name] - len(give.get(name, ())) for name in (*give, *ranges)}
    for name in sizes:
        if name not in unknowns:  # dead cards go to the places that play no part
            give[name], dead_cards = dead_cards[: sizes[name]], dead_cards[sizes[name] :]
    if dead_cards:
        raise InputError(translate("with so many dead cards, too few are left to deal"))
    live = {
        seat: sum(holding.isdisjoint(known) for holding in holdings)
        for seat, holdings in ranges.items()
    }
    if blocked := [hands[seat] for seat, left in live.items() if not left]:
        raise InputError(translate("the known cards leave no hand of the range {!r}", blocked[0]))
    where = [f'in_range(p{game.table.seats.index(seat) + 1}, "{hands[seat]}")' for seat in ranges]
    return _Question(give, where, unknowns, live, lines)


def _restate(
    game: Game,
    hands: Mapping[str, str],
    give: Mapping[str, Sequence[Card]],
    ranges: Mapping[str, frozenset[Holding]],
    dead: Sequence[Card],
) -> Iterator[str]:
    """Yield a line each for the game, each hand, the board and the dead cards."""
    table, sizes = game.table, _place_sizes(game)
    known = {*dead, *(card for cards in give.values() for card in cards)}

    def format_cards(cards: Sequence[Card], size: int) -> str:
        labels = " ".join(map(table.label, cards))
        if not (count := size - len(cards)):
            return labels
        unknown = translate("{} unknown cards" if count > 1 else "{} unknown card", count)
        return translate("{} and {}", labels, unknown) if labels else unknown

    yield translate("Game: {}", table.say(table.title))
    for seat, text in hands.items():
        if seat in ranges:
            count, live = len(ranges[seat]), sum(map(known.isdisjoint, ranges[seat]))
            line = translate(
                "{}: {:,} combinations" if count > 1 else "{}: {:,} combination", text, count
            )
            if live < count:
                line = translate("{}, of which the known cards leave {:,}", line, live)
            yield line
        else:
            yield f"{text}: {format_cards(give[seat], sizes[seat])}"
    if "board" in give:
        yield translate("Board: {}", format_cards(give["board"], sizes["board"]))
    if dead:
        yield translate("Dead: {}", format_cards(dead, len(dead)))


def _parse_cards(deck: Deck, text: str) -> list[Card]:
    words = deck.split(re.sub(r"[][]", " ", text))  # hand histories put cards in brackets
    return [deck.card(code) for word in words for code in deck.spell_out(word)]


def _parse_exact_hand(deck: Deck, text: str, size: int) -> list[Card] | None:
    """Return the cards that a hand names, or None if it is a range. Any others are random."""
    if text.lower() == "random":
        return []
    with suppress(InputError):
        if 0 < len(cards := _parse_cards(deck, text)) <= size:
            return cards
    return None


def _winners_expression(seats: int, has_board: bool) -> str:
    """Return an expression with a bit for each seat that wins or shares the pot."""
    lines = [f"hand_{seat} = poker(p{seat}{', board' * has_board})" for seat in range(1, seats + 1)]
    best = "hand_1"
    for seat in range(2, seats + 1):
        lines.append(f"best_{seat} = hand_{seat} > {best} ? hand_{seat} : {best}")
        best = f"best_{seat}"
    bits = (f"{2**seat} * (hand_{seat + 1} == {best})" for seat in range(seats))
    return "; ".join([*lines, " + ".join(bits)])


def _count_deals(cards: int, unknowns: Iterable[int]) -> int:
    ways = 1
    for size in unknowns:
        ways, cards = ways * comb(cards, size), cards - size
    return ways


def _shares(hands: Sequence[str], counts: Mapping[int, int], sampled: bool) -> tuple[Share, ...]:
    """Return each hand's share, from how often each set of winners (as bits) came up."""
    shares, deals = [], sum(counts.values())
    for seat, hand in enumerate(hands):
        pots = [(1 / bits.bit_count(), times) for bits, times in counts.items() if bits >> seat & 1]
        mean, square = (
            sum(part**power * times for part, times in pots) / deals for power in (1, 2)
        )
        wins = counts.get(1 << seat, 0)
        interval = confidence_interval(mean, deals, square - mean**2) if sampled else None
        shares.append(Share(hand, wins, sum(times for _, times in pots) - wins, mean, interval))
    return tuple(shares)
