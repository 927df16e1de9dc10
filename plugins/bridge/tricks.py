"""A board in the middle of its play: who is to play, what is legal, and who has won what."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from cardkit import InputError, translate

from .solver import Position
from .vocabulary import CODES, RANKS, SEATS, SYMBOLS, seat_after, steps_between


def format_card(code: str) -> str:
    """Return a card as bridge players write it, such as ♦K."""
    return SYMBOLS[code[1]] + code[0]


def height(code: str) -> int:
    """Return a card's rank as a number, from 2 for a two to 14 for an ace."""
    return 14 - RANKS.index(code[0])


@dataclass(frozen=True)
class CardPlay:
    """The state of the play. Cards are codes such as KD. Make one with `start`."""

    #: The cards that each seat has left, from the ace of spades down.
    hands: Mapping[str, tuple[str, ...]]
    declarer: str
    strain: str
    #: Who leads to this trick, and the cards that have been played to it.
    leader: str
    trick: tuple[str, ...] = ()
    #: The finished tricks that declarer's side has won.
    won: int = 0

    @classmethod
    def start(cls, hands: Mapping[str, Iterable[object]], declarer: str, strain: str) -> "CardPlay":
        """Return the state before the opening lead. The hands may hold cards or their codes."""
        held = {seat: tuple(sorted(map(str, hands[seat]), key=CODES.index)) for seat in SEATS}
        return cls(held, declarer, strain, seat_after(declarer))

    @property
    def seat(self) -> str:
        """The seat that is to play."""
        return seat_after(self.leader, len(self.trick))

    @property
    def trump(self) -> str:
        """The letter of the trump suit, or N in notrump."""
        return self.strain[0].upper()

    @property
    def is_declarers_turn(self) -> bool:
        """Whether declarer or dummy is to play."""
        return steps_between(self.declarer, self.seat) % 2 == 0

    @property
    def tricks_left(self) -> int:
        """How many tricks are not finished."""
        return len(self.hands[self.seat])

    @property
    def legal(self) -> tuple[str, ...]:
        """The cards that may be played now."""
        hand, led = self.hands[self.seat], self.trick and self.trick[0][1]
        return (led and tuple([code for code in hand if code[1] == led])) or hand

    @property
    def position(self) -> Position:
        """The same state as the solver takes it."""
        hands = (
            ".".join("".join(code[0] for code in hand if code[1] == suit) for suit in SYMBOLS)
            for hand in map(self.hands.__getitem__, SEATS)
        )
        return Position("N:" + " ".join(hands), self.strain, self.leader, self.trick)

    def choices(self) -> list[list[str]]:
        """Return the legal cards in groups of equals, between which no card is left."""
        left = {*self.trick, *(code for hand in self.hands.values() for code in hand)}
        suits = {code: code[1] for code in self.legal}
        runs = groupby((code for code in CODES if code in left), suits.get)
        return [list(equals) for suit, equals in runs if suit]

    def winner_of(self, trick: Sequence[str]) -> str:
        """Return the card that is winning a trick."""
        trumps = [code for code in trick if code[1] == self.trump]
        return min(trumps or [code for code in trick if code[1] == trick[0][1]], key=CODES.index)

    def after(self, code: str) -> "CardPlay":
        """Return the state after one more card, or raise `InputError` if it is not legal."""
        hand = self.hands[seat := self.seat]
        follows = not self.trick or code[1] == self.trick[0][1]
        if code not in (hand if follows else self.legal):
            fault = "{} must follow suit, and cannot play {}"
            fault = fault if code in hand else "{} does not hold {}"
            raise InputError(translate(fault, translate(seat.capitalize()), format_card(code)))
        at = hand.index(code)
        hands = {**self.hands, seat: hand[:at] + hand[at + 1 :]}
        trick = (*self.trick, code)
        if len(trick) < 4:
            return CardPlay(hands, self.declarer, self.strain, self.leader, trick, self.won)
        winner = seat_after(self.leader, trick.index(self.winner_of(trick)))
        won = self.won + (steps_between(self.declarer, winner) % 2 == 0)
        return CardPlay(hands, self.declarer, self.strain, winner, (), won)

    def declarers_total(self, taken: int) -> int:
        """Return declarer's tricks in all, if the side to play takes `taken` of those left."""
        return self.won + (taken if self.is_declarers_turn else self.tricks_left - taken)

    def needed_for(self, total: int) -> int:
        """Return how many of the tricks left the side to play takes, if declarer gets `total`."""
        return total - self.won if self.is_declarers_turn else self.tricks_left - total + self.won
