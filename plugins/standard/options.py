"""The options of `standard`."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from cardkit import CardkitWarning, DeckList, InputError, option

MAX_CARDS = 4096
Words = tuple[str, ...]
SeenBy = Literal["owner", "others", "all", "none"]
_RANKS, _SUITS = tuple("AKQJT98765432"), ("spades", "hearts", "diamonds", "clubs")


def warn(message: str) -> None:
    warnings.warn(message, CardkitWarning, stacklevel=2)


@contextmanager
def blame_option(name: str) -> Iterator[None]:
    """Point any error in the block at the line of an option, or of a part such as `tags/land`."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name.replace('/', ': ')}: {error.message}", option=name) from None


@dataclass(frozen=True)
class Block:
    ranks: Words = option((), "Ranks, highest first; with no suits, the names of single cards")
    suits: Words = option((), "Suits")
    copies: int = option(1, "Copies of each card", minimum=1, maximum=MAX_CARDS)


@dataclass(frozen=True)
class Pile:
    cards: int = option(1, "How many cards", minimum=0)
    face_up: bool = option(False, "Whether everyone sees them")
    sets_trump: bool = option(False, "Whether the card's suit is trump")
    sets_level: bool = option(False, "Whether the card's rank is the level, or wild")
    from_: str | None = option(None, "The deck that they come from; by default the first")
    seen_by: SeenBy | None = option(None, "Who sees the pile; by default nobody")


@dataclass(frozen=True)
class Round:
    to: str | None = option(None, "A pile, a seat, `first` or `last`; by default every seat")
    cards: int | tuple[int, ...] = option(1, "How many, or how many for each seat", minimum=0)
    packet: int | None = option(None, "Cards at a time", minimum=1)
    face_up: bool = option(False, "Whether everyone sees them")
    sets_trump: bool = option(False, "Whether the card's suit is trump")
    sets_level: bool = option(False, "Whether the card's rank is the level, or wild")
    from_: str | None = option(None, "The deck that they come from; by default the first")
    seen_by: SeenBy | None = option(None, "Who sees the pile that they go to")
    name: str | None = option(None, "What --until calls this step")


@dataclass(frozen=True, kw_only=True)
class DeckOptions:
    packs: int = option(1, "Copies of the pack", minimum=1, maximum=MAX_CARDS)
    ranks: Words = option(_RANKS, "The ranks of a pack, highest first")
    suits: Words = option(_SUITS, "The suits; `coins=D` picks a suit's letter")
    list: DeckList | None = option(
        None,
        "A deck list or its file, in place of ranks and suits",
        example="{Mountain: 20, Shock: 4}",
    )
    add: tuple[Block, ...] = option(
        (), "More cards: blocks of ranks, suits and copies", example="[{ranks: [X], copies: 2}]"
    )
    remove: Words = option(
        (), "Cards (one copy each time), ranks, suits or tags to leave out", example="2C 2D"
    )
    tags: Mapping[str, str | Words] = option(
        {}, "Names for sets of cards", example="{honour: [A, K, Q]}"
    )
    labels: Mapping[str, str] = option(
        {}, "How cards are printed, with {rank} and {suit}", example="{AS: Spadille}"
    )
    colours: Mapping[str, str] = option(
        {}, "The colours of cards, such as green or '#1a7f37'", example="{spades: green}"
    )


@dataclass(frozen=True)
class Options(DeckOptions):
    decks: Mapping[str, DeckOptions] = option(
        {},
        "Several decks, each with the options above",
        example="{red: {packs: 1}, blue: {packs: 1}}",
    )
    pieces: Literal["cards", "tiles", "dominoes"] = option("cards", "What a picture draws")
    sequence: Words = option(
        (), "The ranks that make runs, lowest first; by default all of them", example="A 2 3 4 5"
    )
    bare_ranks: bool = option(False, "Let cards be written as ranks alone, such as 33445")

    players: int | Words = option(4, "How many players, or their names", minimum=1, maximum=256)
    cards: int | Literal["all", "even"] | None = option(
        None, "Cards in a hand: a number, `all`, or `even` (the default)", minimum=0, example="5"
    )
    packet: int = option(1, "Cards dealt at a time", minimum=1)
    first: int | str = option(1, "Who gets the first card: a seat's number or name", minimum=1)
    rotate: bool = option(False, "Move the first card one seat on with each deal")
    direction: Literal["clockwise", "counterclockwise"] = option(
        "clockwise", "Which way the seats run round the table"
    )
    columns: int | None = option(
        None,
        "For a patience: deal to so many columns, not to players",
        minimum=1,
        maximum=256,
        example="7",
    )
    piles: Mapping[str, int | Pile] = option(
        {}, "Piles dealt last, with their sizes", minimum=0, example="{kitty: 3}"
    )
    steps: tuple[Round, ...] = option(
        (),
        "The deal step by step, where one round is too simple",
        example="[{cards: 3}, {to: kitty}]",
    )
    hands_step: str | None = option(
        None, "What --until calls the deal of the hands by `cards`", example="hole"
    )
    later_steps: tuple[Round, ...] = option(
        (), "Named steps that only a play deals, one by one", example="[{name: draw}]"
    )
    seen_by: SeenBy | None = option(None, "Who sees a hand; by default its owner")
    rest: str = option("stock", "The name of the undealt cards")

    sort: Literal["suit", "rank", "dealt"] = option("suit", "What a hand is sorted by")
    sort_first: Words = option(
        ("level of trump", "level", "trump"), "Cards that come first, such as `J of trump`"
    )
    sort_by: Words = option(
        (), "Columns of the deck list that a hand is sorted by, lowest first", example="cost"
    )
    suit_order: Words = option(
        (), "The order of suits in a hand, if not that of `suits`", example="hearts spades"
    )
    rank_order: Words = option(
        (), "The order of ranks in a hand, if not that of `ranks`", example="2 A K Q J"
    )
    alternate_colours: bool = option(False, "Keep red and black suits apart, whatever is trump")
    sort_piles: Words = option((), "Piles that are sorted as hands are", example="kitty")
    trump: str | None = option(None, "The trump suit", example="hearts")
    level: str | None = option(
        None, "The rank that is being played, in climbing games", example="7"
    )
