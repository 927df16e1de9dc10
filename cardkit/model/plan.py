"""The steps of a deal: who gets which cards of the shuffled pack."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import islice
from typing import Literal, get_args

from ..support.errors import InputError, quote, unknown
from ..support.translation import translate
from ..support.words import CHINESE, is_name, plain
from .cards import MAX_CARDS, Deck
from .visibility import SeenBy, Visibility

MAX_PLACES = 256
_MAX_STEPS = 100_000


@dataclass(frozen=True)
class Step:
    """One step of a deal, which moves some cards from the top of the deck to a seat or a pile."""

    #: The name of the seat or pile that gets the cards.
    to: str
    #: How many cards it deals. A step of 0 cards declares a pile that starts empty.
    cards: int = 1
    #: Whether the cards are dealt face up, for everyone to see.
    face_up: bool = False
    #: Whether the card's suit becomes the trump. The step must deal a single card, face up.
    sets_trump: bool = False
    _: KW_ONLY
    #: Whether the card's rank becomes the level, which some games call the wild rank. The step must
    #: deal a single card, face up.
    sets_level: bool = False
    #: The deck that it deals from, if there are several. By default it is the first.
    deck: str = ""
    #: The name by which `Deal.until` knows this step. The steps of one round share a name.
    name: str = ""
    #: Who sees the pile that it deals to: `"owner"`, `"others"`, `"all"` or `"none"`. By default
    #: nobody does. A pile with a name such as `north_reserve` has that seat as its owner.
    seen_by: SeenBy | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.cards, int) or self.cards < 0:
            raise ValueError(f"a step deals a whole number of cards, not {self.cards!r}")
        if not isinstance(self.to, str):
            raise TypeError(f"a step deals to the name of a seat or pile, not to {self.to!r}")
        flags = (self.face_up, self.sets_trump, self.sets_level)
        if any(flag not in (True, False) for flag in flags):
            raise TypeError("face_up, sets_trump and sets_level are true or false")
        if (self.sets_trump or self.sets_level) and (self.cards != 1 or not self.face_up):
            message = translate(
                "only a single face-up card can set the trump"
                if self.sets_trump
                else "only a single face-up card can set the level"
            )
            raise InputError(message, option="steps")
        if not (isinstance(self.deck, str) and isinstance(self.name, str)):
            raise TypeError("a step's deck and name are text")
        if self.seen_by not in (None, *get_args(SeenBy)):
            raise ValueError("a pile is seen by owner, others, all or none")


def go_round(
    seats: Sequence[str], cards: int | Sequence[int], packet: int = 1, face_up: bool = False
) -> list[Step]:
    """Return the steps that deal round the table, `packet` cards at a time.

    `cards` is how many each seat gets in all, as one number or as a number for each seat.
    """
    counts = [cards] * len(seats) if isinstance(cards, int) else cards
    if packet < 1:
        raise ValueError(f"a packet has at least one card, not {packet}")
    if sum(counts) > MAX_CARDS:  # no deck has so many, and the plan's check will say so
        packet = max(counts)
    return [
        Step(seat, min(packet, count - batch), face_up)
        for batch in range(0, max(counts, default=0), packet)
        for seat, count in zip(seats, counts, strict=True)
        if batch < count
    ]


@dataclass(frozen=True)
class Plan:
    """How a game is dealt: its seats, and the steps that give out the cards."""

    #: The names of the seats, in order.
    seats: Sequence[str]
    #: The steps, in order. A step to a name that is not a seat makes a pile of that name.
    steps: Sequence[Step]
    #: The pile that takes the undealt cards, if there are any.
    rest: str = "stock"
    #: The piles that are sorted as hands are. The others keep the order of dealing.
    sorted_piles: Sequence[str] = ()
    #: Whether every step moves one seat on with each deal, as when the deal passes round the table.
    rotate: bool = False
    #: If this is set, the finished hands of deal k are passed on by `(k - 1) * turn_each + turn`
    #: seats, after any condition has been tested.
    turn: int | None = None
    #: Public facts that are the same in every deal. `trump` and `level` affect how hands are
    #: sorted.
    facts: Mapping[str, str | int] = field(default_factory=dict)
    #: The direction in which the seats go round the table, or `"columns"` if they are the columns
    #: of a patience.
    layout: Literal["clockwise", "counterclockwise", "columns"] = "clockwise"
    #: Who sees a hand: `"owner"`, `"others"`, `"all"` or `"none"`. By default its owner does, and
    #: nobody sees into the columns of a patience.
    seen_by: SeenBy | None = None
    #: The facts that stay in a view, if a deal from a file or from `make_deal` has them.
    public_facts: Sequence[str] = ()
    #: The facts that another program may add to a committed deal or leave out without failing
    #: `verify`, such as the result of a board.
    optional_facts: Sequence[str] = ()
    #: A condition for dealing again. A deal that meets it is discarded, and the deck is reshuffled.
    redeal: str = ""
    #: Whether pictures of a deal show cards, tiles or dominoes.
    pieces: Literal["cards", "tiles", "dominoes"] = "cards"
    #: The ranks in the order in which they make runs, lowest first. A `"/"` starts another
    #: sequence.
    sequence: Sequence[str] = ()
    #: The suits that make runs, in a game of tiles. If there are any, a run keeps to one of them,
    #: and a group is made of identical tiles.
    running_suits: Sequence[str] = ()
    #: Whether cards may be written as ranks alone, such as `33445`, in a game that ignores suits.
    bare_ranks: bool = False
    #: How many seats further `turn` passes the hands on with each new deal.
    turn_each: int = 1
    #: Short names for a seat or for several together, such as `{"NS": ["north", "south"]}`.
    nicknames: Mapping[str, Sequence[str]] = field(default_factory=dict)
    #: Whether a deal from a file or from `make_deal` may leave out cards. It may then be an ending
    #: with hands of equal size, or have only two hands.
    part_deals: bool = False
    #: Named steps that are no part of the deal, and that `Play.deal_next` deals later, such as the
    #: rows of a patience.
    later_steps: Sequence[Step] = ()
    #: For each public fact that names a card, the fact that names the seat which holds it. A view's
    #: worlds then keep the card there.
    card_holders: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        lists = "seats steps sorted_piles public_facts optional_facts sequence running_suits"
        for name in (*lists.split(), "later_steps"):
            object.__setattr__(self, name, tuple(islice(getattr(self, name), _MAX_STEPS)))
        if len(self.steps) == _MAX_STEPS:
            raise ValueError(f"a plan has fewer than {_MAX_STEPS:,} steps")
        if not all(isinstance(step, Step) for step in (*self.steps, *self.later_steps)):
            raise TypeError("a plan's steps are cardkit.Step objects")
        if not all(isinstance(k, str) and isinstance(v, str | int) for k, v in self.facts.items()):
            raise TypeError("a plan's facts are texts and whole numbers")
        if not all(isinstance(name, str) for name in (*self.seats, self.rest)):
            raise TypeError("seats and piles are named by text")
        if not all(isinstance(name, str) for name in (*self.sequence, *self.running_suits)):
            raise TypeError("a plan's sequence and running suits are named by text")
        if self.layout not in ("clockwise", "counterclockwise", "columns"):
            raise ValueError("a plan's layout is clockwise, counterclockwise or columns")
        if self.seen_by not in (None, *get_args(SeenBy)):
            raise ValueError("a plan's hands are seen by owner, others, all or none")
        if self.pieces not in ("cards", "tiles", "dominoes"):
            raise ValueError("a plan's pieces are cards, tiles or dominoes")
        if not isinstance(self.redeal, str):
            raise TypeError("a plan's redeal is the text of a condition")
        if not all(seats and set(seats) <= set(self.seats) for seats in self.nicknames.values()):
            # Another plugin has renamed the seats.
            object.__setattr__(self, "nicknames", {})
        if not (isinstance(self.turn, int | None) and isinstance(self.turn_each, int)):
            raise TypeError("a plan's turn is a whole number or None")
        if not self.seats:
            raise InputError(translate("a game needs at least one player"), option="players")

    def seat(self, text: str, option: str = "") -> str:
        """Return the seat that some text names: by its name or nickname, as `p2`, or as `2`.

        If there is no such seat, the `InputError` points at the option that is named in `option`.
        """
        if (seat := seat_named(self, text)) is None:
            raise InputError(unknown("seat", text, self.seats), option=option)
        return seat


@dataclass(frozen=True)
class KindPlan:
    """What a plugin adds to one kind of deal in a lesson."""

    #: One more condition that the kind's deals must meet.
    where: str = ""
    #: If this is set, the kind's finished hands are passed on by so many seats, in place of the
    #: plan's `turn`. Every seat must then be dealt alike.
    turn: int | None = None

    def __post_init__(self) -> None:
        if not (isinstance(self.where, str) and isinstance(self.turn, int | None)):
            raise TypeError("a kind's where is text, and its turn is a whole number or None")


def seat_named(plan: Plan, text: str) -> str | None:
    """Return the seat that a text names in English or Chinese, or None if it names none."""
    prefixes = ("", "p", "player", "player_", CHINESE["player"], CHINESE["player"] + "_")
    numbered = enumerate(plan.seats, 1)
    spellings = {f"{prefix}{number}": seat for number, seat in numbered for prefix in prefixes}
    spellings |= {CHINESE[plain(seat)]: seat for seat in plan.seats if plain(seat) in CHINESE}
    spellings |= {plain(name): seats[0] for name, seats in plan.nicknames.items() if not seats[1:]}
    spellings |= {plain(seat): seat for seat in plan.seats}
    return text if text in plan.seats else spellings.get(plain(text))


def piles_of(plan: Plan, deck: Deck) -> tuple[str, ...]:
    """Check that a plan fits the deck, and return the names of its piles."""
    deck.require(sum(step.cards for step in plan.steps))
    if clashes := set(deck.decks) & set(plan.seats):
        raise InputError(
            translate("the deck {} has the name of a seat", clashes.pop()), option="decks"
        )
    targets = dict.fromkeys(step.to for step in steps_of(plan, deck))
    piles = tuple(name for name in targets if name not in plan.seats)
    if (count := len(plan.seats) + len(piles)) > MAX_PLACES:
        raise InputError(
            translate("{} seats and piles are more than the limit of {}", count, MAX_PLACES),
            option="players",
        )
    for step in plan.later_steps:
        if step.to not in (*plan.seats, *piles):
            raise InputError(
                unknown("seat or pile", step.to, (*plan.seats, *piles)), option="later_steps"
            )
    if plan.later_steps and not plan.later_steps[-1].name:
        raise InputError(
            translate("the last of the later steps needs a name"), option="later_steps"
        )
    seen: set[str] = set()
    for name in (*plan.seats, *piles):
        if not is_name(name):
            raise InputError(
                translate(
                    "{} cannot name a seat or pile; use up to 64 printable characters", quote(name)
                ),
                option="players",
            )
        if name.casefold() in seen:
            raise InputError(
                translate("two seats or piles are named {}", quote(name)), option="players"
            )
        seen.add(name.casefold())
    return piles


def steps_of(plan: Plan, deck: Deck) -> Sequence[Step]:
    """Return the plan's steps, each with its deck, and then steps that put the rest aside."""
    usual, undealt = deck.decks[0], Counter(card.deck for card in deck)
    steps = [step if step.deck or not usual else replace(step, deck=usual) for step in plan.steps]
    for step in steps:
        if step.deck not in undealt:
            raise InputError(unknown("deck", step.deck, filter(None, undealt)), option="steps")
        undealt[step.deck] -= step.cards
    for name, count in undealt.items():
        if count < 0:
            size = sum(card.deck == name for card in deck)
            message = translate(
                "the steps take {} cards from {}, but it has only {}", size - count, name, size
            )
            raise InputError(message, option="steps")
        if name or count:
            steps.append(Step(name or plan.rest, count, deck=name))
    return steps


def step_names(plan: Plan) -> list[str]:
    return list(dict.fromkeys(step.name for step in plan.steps if step.name))


def steps_until(plan: Plan, name: str) -> int:
    """Count the plan's steps up to and including the last one of this name."""
    steps = enumerate(plan.steps, 1)
    named = [at for at, step in steps if step.name and plain(step.name) == plain(name)]
    if not named:
        raise InputError(unknown("step", name, step_names(plan)))
    return named[-1]


def hand_rotation(plan: Plan, number: int) -> int:
    """Return by how many seats the plan's `turn` rotates the hands of a deal."""
    return 0 if plan.turn is None else (number - 1) * plan.turn_each + plan.turn


def total_rotation(plan: Plan, number: int) -> int:
    """Return by how many seats `turn` and `rotate` together rotate the hands of a deal."""
    return hand_rotation(plan, number) + (number - 1 if plan.rotate else 0)


def owner_of(pile: str, seen_by: SeenBy, seats: Sequence[str]) -> str:
    """Return the seat that owns a pile, as north owns `north_reserve`, or "" if none does.

    Raise `InputError` if there is none and `seen_by` needs one.
    """
    owners = [seat for seat in seats if plain(pile).startswith(plain(seat) + "_")]
    if not owners and seen_by in ("owner", "others"):
        message = translate(
            "the pile {} has no owner; call it {}_{}, or choose all or none", pile, seats[0], pile
        )
        raise InputError(message, option="piles")
    return max(owners, key=len, default="")


def visibility_of(plan: Plan) -> Visibility:
    """Work out who sees each place. Refuse a step's seen_by that is for a hand or conflicts."""
    usual: SeenBy = "none" if plan.layout == "columns" else "owner"
    rules = {seat: (plan.seen_by or usual, seat) for seat in plan.seats}
    for step in (*plan.steps, *plan.later_steps):
        if step.seen_by is None:
            continue
        if step.to in plan.seats:
            message = translate(
                "a step's seen_by is for a pile; for the hands, set the option seen_by"
            )
            raise InputError(message, option="steps")
        rule = (step.seen_by, owner_of(step.to, step.seen_by, plan.seats))
        if rules.setdefault(step.to, rule) != rule:
            raise InputError(translate("two steps differ on who sees {}", step.to), option="steps")
    return Visibility(rules)
