"""Judges an auction by the simple rules that beginners are taught. It uses nothing of cardkit.

A bid or a double must be in `PROMISES`, and the hand must have what that row says. A pass is wrong
if the hand has an opening bid, a clear overcall, double, raise or reopening, or enough for game.
"""

import re
from typing import NamedTuple

SUITS, STRAINS = "SHDC", "CDHSN"
SEATS = ("north", "east", "south", "west")

#: Each row has the auction from its first bid, and then what its last call promises. M is a major,
#: m a minor and s any suit. `12-14` is points. `5+` is the length of the suit that is bid, and
#: `H4+` or `H0-3` that of a named suit. Any other word is a function in `TESTS`. The first row that
#: fits counts, and Acol's rows come before these.
PROMISES = r"""
1N: 15-17 balanced
1M: 12-21 5+ longest no_notrump
1m: 12-21 3+ S0-4 H0-4 longer_minor no_notrump
2C: 22-37
2M: 6-10 6+ good
2N: 20-21 balanced
3s: 6-10 7+ good
4M: 6-10 8+ good

1N P P: 0-7 S0-4 H0-4
1N P 2C: 8-37 a_major
1N P 2C P 2D: S0-3 H0-3
1N P 2C P 2H: 4+
1N P 2C P 2S: 4+ H0-3
1N P 2C P 2H P 2N: 8-9 H0-3 S4+
1N P 2C P 2H P 3N: 10-15 H0-3 S4+
1N P 2C P 2S P 3N: 10-15 S0-3
1N P 2C P 2D P 2N: 8-9
1N P 2C P 2D P 3N: 10-15
1N P 2C P 2(M) P 3\1: 8-9 4+
1N P 2C P 2(M) P 4\1: 10-15 4+
1N P 2C P 2H P 3N P 4S: 4+
1N P 2C P 2H P 3N P P: S0-3
1N P 2C P 2s P (2N P 3N|3M P 4M): 16-17
1N P 2C P 2s P (2N|3M) P P: 15-16
1N P 2D: H5+
1N P 2H: S5+
1N P (2D P 2H|2H P 2S): 2+
1N P 2s P 2M P P: 0-7
1N P 2[DH] P 2M P 2N: 8-9
1N P 2[DH] P 2M P 2N P P: 15-15
1N P 2[DH] P 2M P 2N P 4M: 16-17 3+
1N P 2[DH] P 2M P 3N: 10-15
1N P 2[DH] P 2M P 3N P 4M: 3+
1N P 2[DH] P 2M P 4M: 10-15 6+
1N P 2N: 8-9 S0-3 H0-3
1N P 2N P 3N: 16-17
1N P 3N: 10-15 S0-3 H0-3
1N P 4N: 16-17 balanced
1N P 4N P 6N: 17-17
1N P 4N P P: 15-15
1N P 6N: 18-19 balanced
2N P 3N: 5-10 S0-3 H0-3

1s P P: 0-5
1(M) P 2\1: 6-10 3+
1(m) P 2\1: 6-10 4+ S0-3 H0-3
1(s) P 2\1 P P: 12-15
1(M) P 2\1 P 4\1: 18-21
1(M) P 3\1: 10-12 4+
1(M) P 3\1 P P: 12-13
1(M) P 3\1 P 4\1: 14-21
1(M) P 3\1 P 4N: 17-21
1M P 3M P 4N P 5D: one_ace
1M P 3M P 4N P 5D P 5M: one_ace
1M P 3M P 4N P 5D P 6M: two_aces
1(M) P 4\1: 0-9 5+ shortage
1H P 2N: 13-37 H4+
1H P 2N P 4H: 12-14 no_shortage
1s P 1s: 6-37 4+ longest
1m P 1N: 6-10 S0-3 H0-3
1H P 1N: 6-10 S0-3 H0-2
1S P 2m: 10-37 4+ longest
1S P 2m P 2H: 12-18 4+ S5+
1S P 2m P 2H P 4H: 13-16 4+
1s P 1s P 1N: 12-14 balanced no_fit
1s P 1s P 1N P P: 6-10
1s P 1s P 2N: 18-19 balanced no_fit
1s P 1s P 2N P 3N: 7-13
1s P 1(s) P 2\1: 12-15 4+
1s P 1(s) P 2\1 P P: 6-10
1s P 1(s) P 3\1: 16-18 4+
1s P 1(s) P 3\1 P 4\1: 8-14
1(s) P 1s P 2\1: 12-15 6+ no_fit
1(s) P 1s P 3\1: 16-18 6+ no_fit
1(s) P 1s P 3\1 P 4\1: 8-14 2+
1H P 1S P 2m: 12-18 4+ H5+ no_fit
1H P 1S P 2m P 2H: 6-10 2+

2C P 2D: 0-7
2C P 2H: 8-37 5+ good
2C P 2H P 3H: 3+
2C P 2H P 3H P 4H: 8-11
2C P 2H P 3H P 4H P 6H: 22-37 two_aces
2C P 2D P 2N: 22-24 balanced
2C P 2D P 2N P 3N: 3-7 S0-3 H0-3
2C P 2D P 2N P 3C: 3-7 a_major
2C P 2D P 2N P 3C P 3H: 4+
2C P 2D P 2N P 3C P 3H P 4H: 4+
2C P 2D P 2S: 5+ longest
2C P 2D P 2S P 4S: 0-7 3+ no_shortage
2(M) P 3\1: 0-13 3+
2(M) P 4\1: 15-37 2+
2M P 2N: 15-37
2(M) P 2N P 3\1: 6-8
2M P 2N P 3C: 9-10 feature
2M P 2N P 3C P 4M: 15-37 2+
2M P P: 0-14
3(M) P 4\1: 2+
3m P 3N: 16-37

1s 1N: 15-18 balanced stopper
1s 1N P 3N: 10-15 S0-3 H0-3
1s 1s: 8-16 5+
1s 2s: 10-16 5+ good
1s 1(s) P 2\1: 6-10 3+
1(s) 1s P 2\1: 10-37 support
1s 1(s) P 2s P 2\1: 8-11
1s 1(s) P 2s P 4\1: 14-16
1s X: 11-37 takeout
1s X P 1N: 6-10 stopper S0-3 H0-3
1(s) X P 1s: 0-8 4+
1[SH] X P 2[DC]: 0-8 4+
1S X P 2H: 0-8 4+
1[CDH] X P 2M: 9-11 4+
1s X P 2(M) P 4\1: 14-37 4+
1s X P 4M: 12-37 5+
1m 1S X: 6-37 H4+
1C 1D X: 6-37 H4+ S4+
1s 1s X P (1S|2H): 12-14 4+
1s 1s X P 2H P 4H: 12-37 4+
1s 1s X P 1N: 12-14 balanced stopper H0-3
1(s) 1s X P 2\1: 12-15 6+ H0-3
"""
ACOL = r"""
1N: 12-14 balanced
1s: 12-19 4+ longest no_notrump
2N: 20-22 balanced
1N P P: 0-10 S0-4 H0-4
1N P 2N: 11-12 S0-3 H0-3
1N P 2N P 3N: 14-14
1N P 3N: 13-18 S0-3 H0-3
1(M) P 2\1: 6-9 acol_support
1(m) P 2\1: 6-9 4+ S0-3 H0-3
1H P 1N: 6-9 S0-3 H0-3
1s P 1s P 1N: 15-16 balanced no_fit
1s P 1s P 1N P P: 6-8
1s P 1s P 2N: 17-18 balanced no_fit
1s P 1s P 2N P 3N: 7-13
"""


class Hand(NamedTuple):
    """The ranks that a player holds in each suit, by its letter."""

    suits: dict[str, str]

    @property
    def points(self):
        return sum("JQKA".find(rank) + 1 for rank in "".join(self.suits.values()))

    @property
    def shape(self):
        return sorted(map(len, self.suits.values()), reverse=True)

    @property
    def is_balanced(self):
        return self.shape[3] >= 2 and self.shape[2] >= 3

    def length(self, suit):
        return len(self.suits.get(suit, ""))

    def count(self, suit, ranks):
        return len(set(self.suits[suit]) & set(ranks))

    def is_good(self, suit):
        return self.count(suit, "AKQ") >= 2 or self.count(suit, "AKQJT") >= 3


class Turn(NamedTuple):
    """A player's turn to call."""

    hand: Hand
    before: list[str]
    call: str
    is_acol: bool

    def bids(self, back):
        """Return the calls but passes of the player so many seats back; 4 is the player."""
        return [call for call in self.before[::-1][back - 1 :: 4][::-1] if call != "P"]

    @property
    def their_suits(self):
        return {call[1:] for call in self.bids(1) + self.bids(3)} & set(SUITS)

    @property
    def partners_suit(self):
        return self.bids(2)[-1][1]

    def level_for(self, strain):
        """Return the lowest level at which a strain can be bid."""
        last = [call for call in self.before if call[0].isdigit()][-1]
        return int(last[0]) + (STRAINS.index(strain) <= STRAINS.index(last[1]))


def _is_notrump_opening(hand, turn):
    low, high = (12, 14) if turn.is_acol else (15, 17)
    has_major = max(map(hand.length, "SH")) > 4
    return hand.is_balanced and low <= hand.points <= high and not has_major


def _has_takeout_shape(hand, turn):
    return all((hand.length(suit) < 3) == (suit in turn.their_suits) for suit in SUITS)


def _aces(hand):
    return sum(hand.count(suit, "A") for suit in SUITS)


TESTS = {
    "balanced": lambda hand, turn: hand.is_balanced,
    "no_notrump": lambda hand, turn: not _is_notrump_opening(hand, turn),
    "longest": lambda hand, turn: hand.length(turn.call[1]) == hand.shape[0],
    "longer_minor": lambda hand, turn: hand.length(turn.call[1]) == max(map(hand.length, "DC")),
    "good": lambda hand, turn: hand.is_good(turn.call[1]),
    "feature": lambda hand, turn: hand.count(turn.call[1], "AK") > 0,
    "a_major": lambda hand, turn: 4 in map(hand.length, "SH"),
    "shortage": lambda hand, turn: hand.shape[3] < 2,
    "no_shortage": lambda hand, turn: hand.shape[3] > 1,
    "no_fit": lambda hand, turn: hand.length(turn.partners_suit) < 4,
    "support": lambda hand, turn: hand.length(turn.partners_suit) >= 3,
    "acol_support": lambda hand, turn: hand.length(turn.call[1]) + (hand.shape[3] < 3) >= 4,
    "takeout": _has_takeout_shape,
    "stopper": lambda hand, turn: all(
        hand.count(suit, "AKQJ"[: hand.length(suit)]) for suit in turn.their_suits
    ),
    "one_ace": lambda hand, turn: _aces(hand) == 1,
    "two_aces": lambda hand, turn: _aces(hand) >= 2,
}


def _rows(table):
    for auction, promise in (line.split(": ") for line in table.splitlines() if line):
        for letter, suits in {"M": "[HS]", "m": "[CD]", "s": "[CDHS]"}.items():
            auction = auction.replace(letter, suits)
        yield re.compile(auction), promise.split()


_ROWS = {False: list(_rows(PROMISES)), True: list(_rows(ACOL + PROMISES))}


def promise_of(calls, is_acol):
    """Return the words of the promise of the last call, or None if no row has it."""
    auction = re.sub("^(P )+", "", " ".join(calls))
    return next((words for row, words in _ROWS[is_acol] if row.fullmatch(auction)), None)


def _keeps(word, turn):
    if word in TESTS:
        return TESTS[word](turn.hand, turn)
    suit, low, high = re.fullmatch(r"([SHDC]?)(\d+)(?:\+|-(\d+))", word).groups()
    value = turn.hand.length(suit or turn.call[1]) if suit or not high else turn.hand.points
    return int(low) <= value <= int(high or 13)


def _has_opening(hand):
    """A long strong suit is a pre-empt, unless there is a four-card major beside it."""
    long_suit = any(hand.length(suit) >= 6 and hand.count(suit, "AKQ") >= 2 for suit in "SHD")
    has_major = 4 in map(hand.length, "SH")
    return hand.points >= 12 or (long_suit and hand.points >= 6 and not has_major)


#: For each level: the points that make an overcall clear in a good suit of five cards, or of six.
_OVERCALLS = {1: (8, 8), 2: (11, 10), 3: (15, 12)}


def _has_overcall(turn):
    hand, is_over_notrump = turn.hand, "1N" in turn.bids(1)[:1] + turn.bids(3)[:1]
    for suit in set(SUITS) - turn.their_suits:
        if (
            hand.length(suit) >= 5 + is_over_notrump
            and (level := turn.level_for(suit)) in _OVERCALLS
        ):
            needed = _OVERCALLS[level][hand.length(suit) > 5]
            if hand.points >= (needed if hand.is_good(suit) else needed + 4):
                return True
    return hand.points >= 16 and turn.level_for("N") <= 2


def _has_double(turn):
    """A singleton in their suit counts for a point."""
    points = turn.hand.points + any(turn.hand.length(suit) < 2 for suit in turn.their_suits)
    needed = {1: 12, 2: 13, 3: 15}.get(turn.level_for("N"), 40)
    return bool(turn.their_suits) and _has_takeout_shape(turn.hand, turn) and points >= needed


def _has_raise(turn):
    first = turn.bids(2)[0]
    if first[1:] not in list(SUITS) or first == "2C":
        return False
    is_opening = next(call for call in turn.before if call != "P") == first
    is_four_cards = is_opening and first[0] == "1" and (turn.is_acol or first[1] in "CD")
    spare = turn.hand.length(first[1]) - (4 if is_four_cards else 3)
    needed = {2: 6, 3: 7 if spare else 10}.get(turn.level_for(first[1]), 40)
    return spare >= 0 and turn.hand.points >= needed


def _has_reopening(turn):
    """An opener who is short in their suit, and has an unbid major, does not sell out cheaply."""
    hand, unbid = turn.hand, set("SH") - turn.their_suits - {turn.bids(4)[0][1:]}
    is_last = turn.before[-2:] == ["P", "P"] and turn.before[-4] == turn.bids(4)[0]
    is_short = all(hand.length(suit) < 3 for suit in turn.their_suits)
    has_major = any(hand.length(suit) > 3 and turn.level_for(suit) < 3 for suit in unbid)
    return is_last and is_short and has_major and not turn.bids(2)


def _misses_game(turn):
    """Partner's fewest points and the player's own come to 26, and the side is below game."""
    ends = range(len(turn.before) - 1, 0, -4)
    words = [word for end in ends for word in promise_of(turn.before[:end], turn.is_acol) or ()]
    shown = max((int(word.split("-")[0]) for word in words if re.match(r"\d+-", word)), default=0)
    last = [call for call in turn.before if call[0].isdigit()][-1]
    return shown + turn.hand.points >= 26 and int(last[0]) < 4 and last != "3N"


def _fault_of_pass(turn):
    if set(turn.before) <= {"P"}:
        return _has_opening(turn.hand) and "an opening bid"
    if not (turn.bids(2) or turn.bids(4)):
        return (_has_overcall(turn) and "an overcall") or (_has_double(turn) and "a double")
    if not turn.bids(4) and _has_raise(turn):
        return "a raise"
    if turn.bids(4) and _has_reopening(turn):
        return "a reopening"
    return _misses_game(turn) and "a game"


def faults(hands, dealer, auction, is_acol=False):
    """Yield a phrase for each wrong call. `hands` has each seat's cards, as codes such as KD."""
    calls = re.sub(r'"[^"]*"', "", auction).replace("Pass", "P").replace("NT", "N").split()
    for at, call in enumerate(calls):
        codes = list(map(str, hands[SEATS[(SEATS.index(dealer) + at) % 4]]))
        hand = Hand({suit: "".join(code[0] for code in codes if code[1] == suit) for suit in SUITS})
        turn, where = Turn(hand, calls[:at], call, is_acol), " ".join(calls[: at + 1])
        promise = promise_of(calls[: at + 1], is_acol)
        if call != "P" and promise is None:
            yield f"{where}: no rule"
        yield from (f"{where}: lacks {word}" for word in promise or () if not _keeps(word, turn))
        if call == "P" and (missed := _fault_of_pass(turn)):
            yield f"{where}: has {missed}"
