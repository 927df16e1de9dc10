"""Reads the hands, the board and the dead cards of a question of equity."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import comb, gcd, lcm

from cardkit import Card, Deck, Game, InputError, translate

from .kinds import Holding, name_of
from .patterns import Pattern, holdings_of, parse_patterns
from .ranges import RANDOM_WORDS, Range, parse_range
from .results import format_count
from .weights import warn

_STUD_HAND = 7


@dataclass(frozen=True)
class Player:
    """One seat's hand: some named cards, a range of two-card hands, or patterns for larger ones."""

    game: Game
    #: The seat, as `p1` or the like.
    seat: str
    text: str
    size: int
    cards: Sequence[Card] = ()
    range: Range | None = None
    patterns: Sequence[Pattern] = ()

    @property
    def is_range(self) -> bool:
        return bool(self.range or self.patterns)

    @cached_property
    def levels(self) -> dict[Fraction, str]:
        """For each weight in its range, from the highest, the hands that have at least that."""
        items = [(pattern.weight, pattern.text) for pattern in self.patterns]
        items += [(weight, name_of(holding)) for holding, weight in (self.range or {}).items()]
        return {
            least: ",".join(text for weight, text in items if weight >= least)
            for least in sorted({weight for weight, _ in items}, reverse=True)
        }

    @cached_property
    def weights(self) -> set[Fraction]:
        return {pattern.weight for pattern in self.patterns} | set((self.range or {}).values())

    def tests(self) -> Iterator[tuple[str, Fraction]]:
        """Yield conditions and shares. A hand's weight is the sum of those that it meets."""
        weights = [*self.levels, Fraction(0)]
        for (weight, hands), lower in zip(self.levels.items(), weights[1:], strict=True):
            yield f'in_range({self.seat}, "{hands}")', weight - lower

    @cached_property
    def combinations(self) -> Fraction:
        """The weight of all its hands, before other cards are removed."""
        deck, named = len(self.game.deck), len(self.cards)
        if self.range:
            return sum(
                (weight * count for weight, count in Counter(self.range.values()).items()),
                Fraction(0),
            )
        if not self.patterns:
            return Fraction(comb(deck - named, self.size - named))
        shares = (
            share * Fraction(self.game.odds(test).fraction or 0) for test, share in self.tests()
        )
        return sum(shares, Fraction(0)) * comb(deck, self.size)

    def holdings(self, are_whole: bool) -> tuple[dict[Holding, int], Fraction] | None:
        """Return its holdings with whole-number weights, and what a weight of 1 stands for.

        Unless they `are_whole`, they may leave some cards open. This gives None for too many.
        """
        named = [
            Pattern(
                "", frozenset(self.cards), Counter(card.rank for card in self.cards), Fraction(1)
            )
        ]
        weights = self.range or holdings_of(
            self.patterns or named, self.game.deck, self.size * are_whole
        )
        if weights is None:
            return None
        distinct = self.weights or {Fraction(1)}
        unit = Fraction(
            gcd(*(weight.numerator for weight in distinct)),
            lcm(*(weight.denominator for weight in distinct)),
        )
        whole = {weight: int(weight / unit) for weight in distinct}
        if len(whole) == 1:
            return dict.fromkeys(weights, 1), unit
        return {holding: whole[weight] for holding, weight in weights.items()}, unit


class Question:
    """The players and the known cards. `give` has the board, and the dead cards in idle places."""

    def __init__(self, game: Game, hands: Sequence[str], board: str, dead: str) -> None:
        self.game, deck, sizes = game, game.deck, _place_sizes(game)
        seats = dict(zip(game.table.seats, hands, strict=False))
        self.players = [
            _read_player(game, f"p{number}", text, sizes[seat])
            for number, (seat, text) in enumerate(seats.items(), 1)
        ]
        self.board, self.dead = _parse_cards(deck, board), _parse_cards(deck, dead)
        self.board_size = sizes.get("board", 0)
        if len(self.board) > self.board_size:
            message = "this game's board has {} cards, not {}"
            raise InputError(translate(message, self.board_size, len(self.board)))
        known = Counter(
            [*self.dead, *self.board, *(card for player in self.players for card in player.cards)]
        )
        if repeated := [card for card, times in known.items() if times > 1]:
            raise InputError(translate("{} is in two places", repeated[0]))
        self.known = frozenset(known)
        self.give, left = {"board": self.board} if "board" in sizes else {}, self.dead
        for name in sizes:
            if name not in seats and name != "board":
                self.give[name], left = left[: sizes[name]], left[sizes[name] :]
        if left:
            raise InputError(translate("with so many dead cards, too few are left to deal"))
        #: How many hands of each range of two cards are left by the known cards.
        self.live = {
            player.seat: sum(map(self.known.isdisjoint, player.range))
            for player in self.players
            if player.range
        }
        if blocked := [player.text for player in self.players if self.live.get(player.seat) == 0]:
            raise InputError(
                translate("the known cards leave no hand of the range {!r}", blocked[0])
            )
        self.has_low = "poker_low" in _functions(game)

    @property
    def all_given(self) -> dict[str, Sequence[Card]]:
        """`give`, together with the cards that the players name."""
        return {
            player.seat: player.cards for player in self.players if not player.is_range
        } | self.give

    def deals(self, are_ranges_listed: bool) -> int:
        """Return the ways to deal the unknown cards, keeping two-card hands in range or not."""
        ways, cards = 1, len(self.game.deck) - len(self.known)
        for player in self.players:
            room = player.size - len(player.cards)
            ways *= self.live[player.seat] if player.range and are_ranges_listed else 1
            cards -= room if player.range and are_ranges_listed else 0
        for player in self.players:
            if not (player.range and are_ranges_listed):
                ways, cards = (
                    ways * comb(cards, room := player.size - len(player.cards)),
                    cards - room,
                )
        return ways * comb(cards, self.board_size - len(self.board))

    def lines(self) -> Iterator[str]:
        """Yield a line each for the game, each hand, the board and the dead cards."""
        table = self.game.table
        yield translate("Game: {}", table.say(table.title))
        for player in self.players:
            if player.is_range:
                yield self._describe_range(player)
            else:
                yield f"{player.text}: {self._describe_cards(player.cards, player.size)}"
        if self.board_size:
            yield translate("Board: {}", self._describe_cards(self.board, self.board_size))
        if self.dead:
            yield translate("Dead: {}", self._describe_cards(self.dead, len(self.dead)))

    def _describe_cards(self, cards: Sequence[Card], size: int) -> str:
        labels = " ".join(map(self.game.table.label, cards))
        if not (count := size - len(cards)):
            return labels
        unknown = translate("{} unknown cards" if count > 1 else "{} unknown card", count)
        return translate("{} and {}", labels, unknown) if labels else unknown

    def _describe_range(self, player: Player) -> str:
        count = player.combinations
        line = translate(
            "{}: {} combination" if count == 1 else "{}: {} combinations",
            player.text,
            format_count(count),
        )
        if player.patterns[1:]:
            message = "{}, which are all hands of {} cards that fit any one of these {} choices"
            return translate(message, line, player.size, len(player.patterns))
        if player.patterns:
            return translate(
                "{}, which are all hands of {} cards that have these", line, player.size
            )
        weights = player.range or {}
        if self.live[player.seat] < len(weights):
            live = Counter(
                weight for holding, weight in weights.items() if self.known.isdisjoint(holding)
            )
            left = format_count(sum(weight * count for weight, count in live.items()))
            line = translate("{}, of which the known cards leave {}", line, left)
        if re.search(r"(?<![:@.\d])[\d.]+%(?! ?\()", player.text):
            line = translate(
                "{}; a percentage takes the hands that do best against a random one", line
            )
        return line


@lru_cache(maxsize=16)
def _functions(game: Game) -> frozenset[str]:
    return frozenset(game.parser("").functions)


@lru_cache(maxsize=16)
def _place_sizes(game: Game) -> Mapping[str, int]:
    """Return how many cards each seat and pile is dealt."""
    if "poker" not in _functions(game):
        raise InputError(
            translate("this is not a poker game; add poker to the plugins of its rule file")
        )
    deal = game.deal(seed=1, shuffle="direct", where="1", give={})
    return {name: len(cards) for name, cards in {**deal.hands, **deal.piles}.items()}


def _read_player(game: Game, seat: str, text: str, size: int) -> Player:
    """Read a hand as cards if it is a list of them, of which any that are missing are random."""
    if text.lower() in RANDOM_WORDS:
        return Player(game, seat, text, size)
    with suppress(InputError):
        if 0 < len(cards := _parse_cards(game.deck, text)) <= size:
            if size > 3 and len(groups := text.split(",")) > 1 and len(cards) > len(groups):
                warn(
                    translate(
                        "{} is read as one hand; for a choice of hands, add x's, as in AsKsxx", text
                    )
                )
            return Player(game, seat, text, size, cards)
    if size == 2:
        return Player(game, seat, text, size, range=parse_range(text, game.deck))
    patterns = parse_patterns(text, game.deck, size)
    if size == _STUD_HAND and "x" not in text.lower() and any(not each.cards for each in patterns):
        message = "{} may be any of the seven cards; for the first cards, add suits, as in As2d3c"
        warn(translate(message, text[:40]))
    return Player(game, seat, text, size, patterns=patterns)


def _parse_cards(deck: Deck, text: str) -> list[Card]:
    words = deck.split(re.sub(r"[][]", " ", text))  # hand histories put cards in brackets
    return [deck.card(code) for word in words for code in deck.spell_out(word)]
