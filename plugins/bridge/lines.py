"""Lines of play, in which each step is a card or a rule that picks one.

top of a sequence, low, low, AD, high trump
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from cardkit import InputError, translate

from .tricks import CardPlay, height
from .vocabulary import CODES, POINTS, SUITS, SYMBOLS, normalise_typed

#: A player's cards in one suit, from the top.
Suit = Sequence[str]
#: Picks a card from a suit, or gives None if the rule does not fit that suit.
Rule = Callable[[CardPlay, Suit], str | None]
_TRUMPS = "trumps"
_MOST_STEPS = 52


def _touching(suit: Suit) -> int:
    """Return how many cards at the top of a suit follow each other in rank."""
    return sum(height(code) == height(suit[0]) - at for at, code in enumerate(suit))


def _top_of_a_sequence(play: CardPlay, suit: Suit) -> str | None:
    needed = 3 if play.strain == "notrump" else 2
    return suit[0] if len(suit) > 2 and height(suit[0]) > 9 and _touching(suit) >= needed else None


def _high(play: CardPlay, suit: Suit) -> str:
    """Return the top card on lead, and otherwise the lowest card that is as good."""
    return suit[_touching(suit) - 1] if play.trick else suit[0]


def _cover(play: CardPlay, suit: Suit) -> str:
    """Return the cheapest card that beats the trick so far, or else the lowest."""
    winners = [code for code in suit if play.winner_of([*play.trick, code]) == code]
    return (winners or suit)[-1]


RULES: dict[str, Rule] = {
    "top of a sequence": _top_of_a_sequence,
    "fourth best": lambda play, suit: suit[3] if len(suit) > 3 else None,
    "singleton": lambda play, suit: suit[0] if len(suit) == 1 else None,
    "top of a doubleton": lambda play, suit: suit[0] if len(suit) == 2 else None,
    "top of nothing": lambda play, suit: suit[0] if suit[2:] and height(suit[0]) < 10 else None,
    "low": lambda play, suit: suit[-1],
    "high": _high,
    "cover": _cover,
    "ruff": lambda play, suit: suit[-1] if play.trick and play.trick[0][1] != play.trump else None,
}
#: Other ways to say the rules, without any "a" or "the".
_SYNONYMS = {
    "top of sequence": "top of a sequence",
    "top of doubleton": "top of a doubleton",
    "doubleton": "top of a doubleton",
    **dict.fromkeys(("fourth highest", "4th best", "4th highest"), "fourth best"),
    **dict.fromkeys(("", "x", "small", "lowest", "duck"), "low"),
    **dict.fromkeys(("top", "highest"), "high"),
}
_RANKS = {"ace": "A", "king": "K", "queen": "Q", "jack": "J", "ten": "T"}
_SUIT_WORDS = {"trump": _TRUMPS} | {suit[:-1]: suit[0].upper() for suit in SUITS}
_PHRASE = re.compile(rf"(.*?) ?(?:\b(?:in |of )?({'|'.join(_SUIT_WORDS)})s?)?")


class Step(NamedTuple):
    """One card of a line: a rule with any suit that it must be in, or else a card's code.

    A rank alone stands for that card of the suit that was led.
    """

    rule: str
    suit: str = ""

    def __str__(self) -> str:
        suits = {letter: word for word, letter in _SUIT_WORDS.items()}
        return f"{self.rule} {suits.get(self.suit, '')}".strip()

    def card_in(self, play: CardPlay) -> str | None:
        """Return the legal card that this step picks, or None if there is none.

        If several suits fit, the longest is taken, and of those the one with the most points. A
        player who has the choice keeps trumps unless the step names them.
        """
        if self.rule not in RULES:
            code = self.rule if self.rule in CODES else self.rule + "".join(play.trick[:1])[1:]
            return code if code in play.legal else None
        suits = {suit: [code for code in play.legal if code[1] == suit] for suit in SYMBOLS}
        if self.suit:
            fitting = [suits.get(play.trump if self.suit == _TRUMPS else self.suit, [])]
        else:
            sides = [cards for suit, cards in suits.items() if cards and suit != play.trump]
            fitting = sides or [list(play.legal)]
        fitting.sort(key=lambda suit: (-len(suit), -sum(POINTS.get(code[0], 0) for code in suit)))
        return next(filter(None, (RULES[self.rule](play, suit) for suit in fitting if suit)), None)


def read_card(word: str) -> str | None:
    """Return the code of a card that is written with its suit first or last, or else None."""
    typed = normalise_typed(word).strip().replace("10", "T")
    return next((code for code in (typed, typed[::-1]) if code in CODES), None)


def _read_word(word: str) -> Step | None:
    """Read a card, a rank, an x with a suit, or a rule of one word."""
    if code := read_card(word) or (read_card(f"{word}S") or "")[:1]:
        return Step(code)
    if found := re.fullmatch("X([SHDC])|([SHDC])X", normalise_typed(word)):
        return Step("low", found[1] or found[2])
    return None if word.lower().removesuffix("s") in _SUIT_WORDS else _read_phrase(word)


def _read_phrase(text: str) -> Step | None:
    words = [word for word in re.split(r"[\s_-]+", text.lower()) if word not in ("", "a", "the")]
    found = _PHRASE.fullmatch(" ".join(words))
    if found and found[2] and (code := read_card(_RANKS.get(found[1], found[1]) + found[2][0])):
        return Step(code)
    if not (words and found and (rule := _SYNONYMS.get(found[1], found[1])) in RULES):
        return None
    return Step(rule, _TRUMPS if rule == "ruff" else _SUIT_WORDS.get(found[2], ""))


def _read_steps(part: str) -> Iterator[Step]:
    """Yield the steps between two commas: one phrase, or several words that are each a step."""
    if step := _read_phrase(part):
        yield step
        return
    for word in re.findall(r"[^\s-]+", part):
        if not (step := _read_word(word)):
            message = translate(
                "cannot read {!r} in {!r}. Write cards as KD or ♦K, and put commas round these "
                "rules: {}",
                word[:20],
                part.strip()[:40],
                ", ".join(RULES),
            )
            raise InputError(message)
        yield step


@lru_cache(maxsize=256)
def read_line(text: str) -> tuple[Step, ...]:
    """Return the steps of a line, or raise `InputError` if one cannot be read."""
    if len(text) > 40 * _MOST_STEPS:
        raise InputError(translate("it is too long"))
    # A trick's number is passed over, and a suit's sign goes with the rank after it.
    text = re.sub(r"(?<!\S)(?:\d\d?\.(?!\S)|([♠♥♦♣])\ufe0f? +(?=\w))", r"\1", text)
    steps = tuple(step for part in re.split("[,，;\n]", text) for step in _read_steps(part))
    if len(steps) > _MOST_STEPS:
        raise InputError(translate("a line has at most {} cards", _MOST_STEPS))
    return steps


def play_line(play: CardPlay, steps: Sequence[Step]) -> tuple[list[str], CardPlay]:
    """Return the cards of a line and the state after them, stopping at a step that fits no card."""
    cards = []
    for step in steps:
        if not (code := step.card_in(play)):
            break
        cards.append(code)
        play = play.after(code)
    return cards, play
