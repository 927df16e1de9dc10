"""How often each of some hands or ranges wins."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from math import comb, prod
from typing import Any, NamedTuple

from cardkit import Card, Deck, Game, InputError, NoMatchError, confidence_interval
from cardkit.commands import percent

from .ranges import Holding, parse_range

MOST_HANDS, USUAL_TRIES = 9, 2_000_000
#: As many as `odds` goes through.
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
        players = [{k: v for k, v in vars(it).items() if v is not None} for it in self.players]
        content = {"exact": self.exact, "count": self.count, "players": players}
        return content if self.exact else content | {"seed": self.seed}

    def __str__(self) -> str:
        width = max(len("Hand"), *(len(it.hand) for it in self.players))
        source = "Exact, over {:,} deals" if self.exact else "From a sample of {:,} deals"
        heading = f"{'Hand':{width}}   Equity     Wins     Ties"
        lines = [source.format(self.count), "", heading + "  95% interval" * (not self.exact)]
        for it in self.players:
            shares = (it.equity, it.wins / self.count, it.ties / self.count)
            interval = "  {} to {}".format(*map(percent, it.interval)) if it.interval else ""
            figures = "".join(f"{percent(share):>9}" for share in shares)
            lines.append(f"{it.hand:{width}}{figures}{interval}")
        return "\n".join([*lines, "", *self._question])


class _Question(NamedTuple):
    """What to ask the game."""

    give: dict[str, list[Card]]
    where: list[str]
    #: For each seat and pile that matters, how many of its cards are unknown.
    rooms: dict[str, int]
    #: How many holdings each seat with a range may have.
    ranges: dict[str, int]
    #: How it was understood.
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
    seats, hands = game.table.seats, [" ".join(it.split()) for it in hands]
    if not 2 <= len(hands) <= min(MOST_HANDS, len(seats)):
        raise InputError(f"equity takes 2 to {min(MOST_HANDS, len(seats))} hands, not {len(hands)}")
    question = _question(game, dict(zip(seats, hands, strict=False)), board, dead)
    winners = _winners(len(hands), "board" in question.rooms)
    where = " and ".join(question.where) or "1"
    unknown = len(game.deck) - sum(map(len, question.give.values()))
    free = [room for name, room in question.rooms.items() if name not in question.ranges]
    cases = prod(question.ranges.values()) * _ways(unknown - 2 * len(question.ranges), free)
    how: dict[str, Any] = {"give": question.give, "frequencies": [winners], "jobs": jobs}
    if count is None and cases <= _MOST_CASES:
        odds = game.odds(where, shuffle="direct", count=1, progress=progress, **how)
        if odds.fraction == 0:
            raise InputError("these ranges cannot be dealt together")
        if odds.fraction:
            deals = odds.fraction * _ways(unknown, question.rooms.values())
            counts = {k: int(it * deals) for k, it in odds.frequencies[0].chances.items()}
            return Equity(
                True, int(deals), _shares(hands, counts, sampled=False), None, question.lines
            )
    try:
        tries = USUAL_TRIES if count is None else count
        sample = game.simulate(
            tries, where=where, shuffle="partial", seed=seed, progress=progress, **how
        )
    except NoMatchError as error:
        raise InputError(f"these ranges cannot be dealt together: {error}") from None
    shares = _shares(hands, sample.frequencies[0].counts, sampled=True)
    return Equity(False, sample.matched, shares, sample.seed, question.lines)


@lru_cache(maxsize=16)
def _sizes(game: Game) -> dict[str, int]:
    """How many cards each seat and pile is dealt."""
    if "poker" not in game.parser("").functions:
        raise InputError("this is not a poker game; add poker to the plugins of its rule file")
    deal = game.deal(seed=1, shuffle="direct", where="1", give={})
    return {name: len(cards) for name, cards in {**deal.hands, **deal.piles}.items()}


def _question(game: Game, hands: Mapping[str, str], board: str, dead: str) -> _Question:
    deck, sizes = game.deck, _sizes(game)
    give, ranges = {}, {}
    for seat, text in hands.items():
        if (cards := _named(deck, text, sizes[seat])) is not None:
            give[seat] = cards
        elif sizes[seat] == 2:
            ranges[seat] = parse_range(text, deck)
        else:
            raise InputError(f"cannot read {text!r}; give up to {sizes[seat]} cards, or random")
    shared, out = _cards(deck, board), _cards(deck, dead)
    if len(shared) > sizes.get("board", 0):
        raise InputError(f"this game's board has {sizes.get('board', 0)} cards, not {len(shared)}")
    give |= {"board": shared} if "board" in sizes else {}
    known = Counter([*out, *(card for cards in give.values() for card in cards)])
    for card in (card for card, times in known.items() if times > 1):
        raise InputError(f"{card} is in two places")
    lines = tuple(_restated(game, hands, give, ranges, out))
    rooms = {name: sizes[name] - len(give.get(name, ())) for name in (*give, *ranges)}
    for name in (name for name in sizes if name not in rooms):
        give[name], out = out[: sizes[name]], out[sizes[name] :]
    if out:
        raise InputError("with so many dead cards, too few are left to deal")
    live = {seat: sum(it.isdisjoint(known) for it in own) for seat, own in ranges.items()}
    for seat in (seat for seat, left in live.items() if not left):
        raise InputError(f"the known cards leave no hand of the range {hands[seat]!r}")
    where = [f'in_range(p{game.table.seats.index(it) + 1}, "{hands[it]}")' for it in ranges]
    return _Question(give, where, rooms, live, lines)


def _restated(
    game: Game,
    hands: Mapping[str, str],
    give: Mapping[str, Sequence[Card]],
    ranges: Mapping[str, frozenset[Holding]],
    dead: Sequence[Card],
) -> Iterator[str]:
    """Yield a line each for the game, each hand, the board and the dead cards."""
    table, sizes = game.table, _sizes(game)
    known = {*dead, *(card for cards in give.values() for card in cards)}

    def listed(cards: Sequence[Card], size: int) -> str:
        unknown = size - len(cards)
        parts = [" ".join(map(table.label, cards)), f"{unknown} unknown card{'s' * (unknown > 1)}"]
        return " and ".join(filter(None, parts if unknown else parts[:1]))

    yield f"Game: {table.say(table.title)}"
    for seat, text in hands.items():
        if seat in ranges:
            count, live = len(ranges[seat]), sum(map(known.isdisjoint, ranges[seat]))
            left = f", of which the known cards leave {live:,}" if live < count else ""
            yield f"{text}: {count:,} combination{'s' * (count > 1)}{left}"
        else:
            yield f"{text}: {listed(give[seat], sizes[seat])}"
    if "board" in give:
        yield f"Board: {listed(give['board'], sizes['board'])}"
    if dead:
        yield f"Dead: {listed(dead, len(dead))}"


def _cards(deck: Deck, text: str) -> list[Card]:
    words = deck.split(re.sub(r"[][]", " ", text))  # hand histories put cards in brackets
    return [deck.card(it) for word in words for it in deck.spell_out(word)]


def _named(deck: Deck, text: str, size: int) -> list[Card] | None:
    """The cards of a hand that is no range. Any that are not named are random."""
    if text.lower() == "random":
        return []
    with suppress(InputError):
        if 0 < len(cards := _cards(deck, text)) <= size:
            return cards
    return None


def _winners(seats: int, has_board: bool) -> str:
    """An expression with a bit for each seat that wins or shares the pot."""
    lines = [f"hand_{at} = poker(p{at}{', board' * has_board})" for at in range(1, seats + 1)]
    best = "hand_1"
    for at in range(2, seats + 1):
        lines.append(f"best_{at} = hand_{at} > {best} ? hand_{at} : {best}")
        best = f"best_{at}"
    bits = (f"{2**at} * (hand_{at + 1} == {best})" for at in range(seats))
    return "; ".join([*lines, " + ".join(bits)])


def _ways(cards: int, rooms: Iterable[int]) -> int:
    ways = 1
    for room in rooms:
        ways, cards = ways * comb(cards, room), cards - room
    return ways


def _shares(hands: Sequence[str], counts: Mapping[int, int], sampled: bool) -> tuple[Share, ...]:
    shares, deals = [], sum(counts.values())
    for at, hand in enumerate(hands):
        pots = [(1 / bits.bit_count(), times) for bits, times in counts.items() if bits >> at & 1]
        mean, square = (
            sum(part**power * times for part, times in pots) / deals for power in (1, 2)
        )
        wins = counts.get(1 << at, 0)
        interval = confidence_interval(mean, deals, square - mean**2) if sampled else None
        shares.append(Share(hand, wins, sum(times for _, times in pots) - wins, mean, interval))
    return tuple(shares)
