"""Bridge: the deal, the `dealer` language, and the files that clubs use."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from cardkit import (
    Card,
    Deck,
    InputError,
    Output,
    Plan,
    Registry,
    Table,
    go_round,
    hookimpl,
    option,
)

from .vocabulary import NICKNAMES, OPTIONAL_FACTS, PUBLIC_FACTS, RANKS, SEATS, SUITS

if TYPE_CHECKING:
    from .beginners_course import course
    from .handing_out import handouts
    from .play_analysis import analyse
    from .questions import compare, lead
    from .set_statistics import stats
    from .sets import convert

__all__ = ["analyse", "compare", "convert", "course", "handouts", "lead", "stats"]
_MODULE_OF = {
    "analyse": "play_analysis",
    "compare": "questions",
    "convert": "sets",
    "course": "beginners_course",
    "handouts": "handing_out",
    "lead": "questions",
    "stats": "set_statistics",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULE_OF[name]}", __name__), name)


# These import what they register, so that a plain deal loads none of it.
def _functions() -> Mapping[str, Any]:
    from .functions import FUNCTIONS

    return FUNCTIONS


def _notations() -> Mapping[str, Any]:
    from .hands import hand_notation

    return {"holding": hand_notation}


def _tokens() -> Mapping[str, Any]:
    from .functions import TOKENS

    return TOKENS


_PATTERNS = {
    "hcp({})": "{} points",
    "controls({})": "{} controls",
    "losers({})": "{} losers",
    "hand_pattern({})": "{} as its shape",
    "balanced({})": "a balanced hand",
    "shape({}, any 0xxx)": "a void",
    "shape({}, any 1xxx)": "a singleton",
    "shape({}, any 4333)": "a 4-3-3-3 shape",
    "shape({}, any 4441)": "a 4-4-4-1 shape",
    "stopper({}, spades)": "a stopper in spades",
    "stopper({}, hearts)": "a stopper in hearts",
    "stopper({}, diamonds)": "a stopper in diamonds",
    "stopper({}, clubs)": "a stopper in clubs",
}
_FORMATS = {
    "pbn": "pbn_writer:Pbn",
    "lin": "lin:Lin",
    "links": "lin:Links",
    "dup": "machines:Dup",
    "bri": "machines:Bri",
    "dge": "machines:Dge",
    "dlm": "dlm:Dlm",
    "record": "record:HandRecord",
    "handout": "handout:Handout",
}


def _open_format(path: str, table: Table, output: Output) -> Any:
    """Import a format class from `files`, and make its writer."""
    from pkgutil import resolve_name

    return resolve_name(f"{__name__}.files.{path}")(table, output)


def _readers() -> Mapping[str, Any]:
    from .files.readers import READERS

    return READERS


def _commands() -> Mapping[str, Any]:
    from .commands import bridge

    return {"bridge": bridge}


def _questions() -> Mapping[str, Any]:
    from .page.questions import QUESTIONS

    return QUESTIONS


def _screens() -> Mapping[str, Any]:
    from .page import screen
    from .page.one_board import screen as one_board

    return {"boards": screen.SCREEN, "board": one_board.SCREEN}


@dataclass(frozen=True)
class Bridge:
    """Thirteen cards each to north, east, south and west, one at a time."""

    suit_order: tuple[str, ...] = option(
        SUITS, "The order of suits in a hand", example="hearts spades"
    )

    @hookimpl
    def cardkit_plan_deal(self) -> Plan:
        return Plan(
            SEATS,
            go_round(SEATS, 13),
            public_facts=PUBLIC_FACTS,
            optional_facts=OPTIONAL_FACTS,
            nicknames=NICKNAMES,
            part_deals=True,
        )

    @hookimpl
    def cardkit_sort_key(self, deck: Deck) -> Callable[[Card], tuple[int, int]]:
        try:
            chosen = [deck.suit(word) for word in self.suit_order]
        except InputError as error:
            raise InputError(error.message, option="suit_order") from None
        suits, ranks = [*chosen, *SUITS, *deck.suits, ""], [*RANKS, *deck.ranks]
        return lambda card: (suits.index(card.suit), ranks.index(card.rank))

    @hookimpl
    def cardkit_register(self, registry: Registry) -> None:
        registry.add("functions", _functions)
        registry.add("tokens", _tokens)
        registry.add(
            "formats", {name: partial(_open_format, path) for name, path in _FORMATS.items()}
        )
        registry.add("readers", _readers)
        registry.add("commands", _commands)
        registry.add("notations", _notations)
        registry.add("questions", _questions)
        registry.add("screens", _screens)
        registry.add("patterns", _PATTERNS)
