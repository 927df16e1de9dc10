"""What a row of a condition may ask about in a game: whose cards, and what to count in them."""

import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ..conditions.nodes import is_constant
from ..conditions.parser import new_scope, parse
from ..conditions.tokens import in_quotes
from ..game import Game, blueprint_of
from ..model.cards import SUIT_SYMBOLS, Card
from ..support.errors import InputError
from ..support.translation import language, speaking, translate

#: Stands for the seat in an expression, and for the number in a label. No user's text has it.
_BLANK = "\0"
_RANKS = {"A": "{} aces", "K": "{} kings", "Q": "{} queens", "J": "{} jacks", "T": "{} tens"}
_SUITS = {
    "spades": "{} spades",
    "hearts": "{} hearts",
    "diamonds": "{} diamonds",
    "clubs": "{} clubs",
}
#: The patterns of every game, as a plugin would register them.
_PATTERNS = {
    "longest_suit({})": "{} cards in the longest suit",
    "of_a_kind({})": "{} cards of one rank",
    "groups({}, 2)": "{} pairs or better",
    "groups({}, 3)": "{} sets of three or more",
    "groups({}, 4)": "{} sets of four or more",
    "run({})": "{} cards in a run",
    "suited_run({})": "{} cards in a run of one suit",
    "run({}, 2)": "{} pairs in a run",
    "count({}, RJ BJ)": "{} jokers",
    "count({}, trump)": "{} trumps",
    "count({}, level)": "{} cards of the level or wild rank",
}
#: A game with more piles than this does not offer each of them together with a hand.
_FEW_PILES = 3


class Measure(NamedTuple):
    """Something that a hand has a number of, or else has or has not."""

    expression: str
    label: str
    #: The heading under which it is listed.
    group: str
    #: The names of its values, if they have any.
    value_names: tuple[str, ...] = ()

    @property
    def is_number(self) -> bool:
        return _BLANK in self.label

    @property
    def name(self) -> str:
        """The label with no number."""
        return self.label.replace(_BLANK, "").strip()

    def of(self, place: str) -> str:
        """Return the expression for a seat or pile."""
        return self.expression.replace(_BLANK, place)

    def amount(self, number: str) -> str:
        """Return such words as "2 aces" or "1 ace"."""
        label = self.label
        if number == "1" and language.get() == "en":
            label = re.sub(r"(?<=\0 )(\w+?)(ies|s)\b", _singular, label)
        return label.replace(_BLANK, number)


def _singular(plural: re.Match[str]) -> str:
    return plural[1] + "y" * (plural[2] == "ies")


class Holder(NamedTuple):
    """Whose cards a row is about."""

    label: str
    #: The places to test, as a condition names them, and the word that joins those tests.
    places: tuple[str, ...]
    joined_by: str = "and"


def holders_of(game: Game) -> dict[str, Holder]:
    """Return the seats, sides and piles of a game, by the keys that the form stores."""
    table = game.table
    names = {name: name if name.isidentifier() else in_quotes(name) for name in table.places}
    seats = tuple(names[seat] for seat in table.seats)

    def together(*places: str) -> Holder:
        label = translate(" with ").join(map(table.say, places))
        return Holder(label, (" + ".join(map(names.__getitem__, places)),))

    holders = {f"p{number}": together(seat) for number, seat in enumerate(table.seats, 1)}
    if seats[1:]:
        holders["any"] = Holder(translate("any hand"), seats, "or")
        holders["same"] = Holder(translate("that same hand"), seats, "or")
        holders["every"] = Holder(translate("every hand"), seats)
    sides = (side for side in blueprint_of(game).plan.nicknames.values() if side[1:])
    holders |= {"+".join(side): together(*side) for side in sides}
    holders |= {f"pile {pile}": together(pile) for pile in table.piles}
    for pile in table.piles if len(table.piles) <= _FEW_PILES else ():
        holders[f"p1 with {pile}"] = together(table.seats[0], pile)
    return holders


def measures_of(game: Game) -> dict[str, Measure]:
    """Return what can be counted in a game's hands, by the keys that the form stores."""
    return _measures_of(game, language.get())


@lru_cache(maxsize=4)
def _measures_of(game: Game, lang: str) -> dict[str, Measure]:
    with warnings.catch_warnings(action="ignore"), speaking(lang):
        return dict([*_kinds_of_card(game), *_patterns(game), *_single_cards(game)])


def _word(name: str) -> str:
    """Return the name of some cards for a condition, in quotes unless it is no other word."""
    return (
        name if name in SUIT_SYMBOLS or re.fullmatch("[AKQJT2-9][SHDC]?", name) else in_quotes(name)
    )


def _kinds_of_card(game: Game) -> Iterator[tuple[str, Measure]]:
    """Yield a measure for each rank, suit and tag."""
    table, cards = game.table, list(dict.fromkeys(game.deck))
    is_usual = set(game.deck.suits) <= set(SUIT_SYMBOLS)

    def counting(name: str, chosen: list[Card], label: str, group: str) -> Measure:
        # A rank, a suit and a tag may share a name, and then only the cards' codes are clear.
        with warnings.catch_warnings(record=True, action="always") as doubts:
            is_clear = game.deck.select(name) == set(chosen) and not doubts
        names = [name] if is_clear else map(str, chosen)
        return Measure(f"count({_BLANK}, {', '.join(map(_word, names))})", label, group)

    # A suit that makes no runs, as mahjong's honours, has numbers only in its codes.
    ranked_suits = blueprint_of(game).plan.running_suits or game.deck.suits
    ranked = [card for card in cards if card.suit in ranked_suits]
    for rank in dict.fromkeys(card.rank for card in ranked[::-1]):
        label = (is_usual and _RANKS.get(rank)) or "{} cards of rank {}"
        chosen = [card for card in ranked if card.rank == rank]
        label = translate(label, _BLANK, table.say(rank))
        yield f"rank {rank}", counting(rank, chosen, label, translate("Ranks"))
    for suit in game.deck.suits:
        label = translate(_SUITS.get(suit, "{} cards of the suit {}"), _BLANK, table.say(suit))
        chosen = [card for card in cards if card.suit == suit]
        yield f"suit {suit}", counting(suit, chosen, label, translate("Suits"))
    for tag in game.deck.tags:
        label = translate("{} cards tagged {}", _BLANK, table.say(tag))
        chosen = [card for card in cards if tag in card.tags]
        yield f"tag {tag}", counting(tag, chosen, label, translate("Tags"))


def _patterns(game: Game) -> Iterator[tuple[str, Measure]]:
    """Yield the patterns that make sense in a game: those that compile, and vary by the deal."""
    blueprint = blueprint_of(game)
    own = {text: entry.value for text, entry in blueprint.hooks.entries("patterns").items()}
    scope, usual = new_scope(blueprint), dict(_PATTERNS) if game.deck.suits else {}
    if blueprint.plan.running_suits:  # there it would take a wind for a number
        usual.pop("of_a_kind({})", None)
    for text, label in (own | usual).items():
        with suppress(InputError):
            formula = parse(text.replace("{}", "p1"), "pattern", scope.fork())
            if not is_constant(formula.node):
                names = tuple(translate(name).replace("_", " ") for name in formula.value_names)
                expression, label = text.replace("{}", _BLANK), translate(label, _BLANK)
                yield text, Measure(expression, label, translate("Patterns"), names)


def _single_cards(game: Game) -> Iterator[tuple[str, Measure]]:
    cards = list(dict.fromkeys(game.deck))
    has_copies = len(cards) < len(game.deck)
    for card in cards[::-1] if game.deck.suits else cards:
        name = game.table.label(card)
        label = translate("{} copies of {}", _BLANK, name) if has_copies else name
        expression = f"{'count' if has_copies else 'hascard'}({_BLANK}, {_word(card.code)})"
        yield f"card {card.code}", Measure(expression, label, translate("Cards"))
