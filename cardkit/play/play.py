"""A deal that goes on: draws, discards and shuffles."""

from array import array
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any, get_args

from ..core.stream import Stream, fair_shuffle
from ..model.cards import Card
from ..model.deal import Deal, hidden_places, is_whole
from ..model.plan import MAX_PLACES, Step
from ..model.table import Table, is_place, with_piles
from ..model.visibility import SeenBy
from ..rulefiles.blueprint import Blueprint, require_blueprint
from ..support.errors import InputError, quote, unknown, whole_number
from ..support.translation import translate
from ..support.words import is_name
from .facts import ABOUT_THE_DECK, HandOrder, checked_fact
from .following import restore_memory
from .locations import Cards, Positions
from .memory import viewers_named
from .moves import Carried, FactSet, Move, PileAdded, Showed, Shuffled, TurnedOver
from .now import Now
from .opening import History, Opening, opening_of
from .saved import MAX_MOVES, opened, replay, saved
from .shared_list import SharedList
from .state import PlayState
from .steps import stages_of
from .witness import Witness


class Play:
    """A deal that goes on, with draws, discards and shuffles. You get one from `Deal.play`.

    It moves cards and tracks who has seen them, but does not know which moves the game allows. A
    move that is impossible raises `InputError` and changes nothing. Threads must not share a play.
    """

    def __init__(
        self, opening: Opening, key: bytes, order: HandOrder, blueprint: Blueprint | None
    ) -> None:
        self._setup, self._state = opening.start.setup, opening.start.state
        self._history: History = SharedList(opening)
        self._locations = opening.locations()
        self._key, self._order, self._blueprint = key, order, blueprint

    @property
    def now(self) -> Deal:
        """The cards as they lie now, as a `Deal`. Send a player only `play.now.view(seat)`."""
        return Now(self._history, self._locations, self._state, self._order.ranks(self._state))

    def count(self, place: str) -> int:
        """Return how many cards a seat or pile holds now."""
        return len(self._locations.places[self._place(place)])

    def draw(
        self,
        to: str,
        count: int = 1,
        *,
        source: str = "stock",
        face_up: bool = False,
        bottom: bool = False,
        under: bool = False,
    ) -> tuple[Card, ...]:
        """Move `count` cards from the top of `source` to the seat or pile `to`, and return them.

        With `bottom`, they come from the bottom of the source. They keep their order, and go on top
        of a pile, or beneath it with `under`.
        """
        cards = self._locations.places[source := self._place(source)]
        if type(count) is not int or count < 0:
            count = whole_number("count", count, 0, 2**63)
        if count > len(cards):
            raise InputError(
                translate("cannot draw {} from {}, which has {}", count, source, len(cards))
            )
        start = len(cards) - count if bottom else 0
        drawn, positions = tuple(cards[start : start + count]), range(start, start + count)
        return self._carry(source, to, drawn, positions, (), face_up, under, bottom)

    def move(
        self,
        cards: Cards,
        to: str,
        *,
        source: str | None = None,
        face_up: bool = False,
        under: bool = False,
        at: Positions = None,
    ) -> tuple[Card, ...]:
        """Move the cards that you name to the seat or pile `to`, and return them.

        Give a `source` if copies of a card lie in several places. The cards go on top of a pile, or
        beneath it with `under`. Where a pile or an unsorted hand has several copies of a card, `at`
        gives the position of each card that is meant, from 0.
        """
        source, found, positions = self._locations.find(
            cards, None if source is None else self._place(source), True, at
        )
        is_plain = face_up or source in self._setup.sorted_places
        run_starts = () if is_plain else self._locations.run_starts(source, positions)
        moved = self._carry(source, to, found, positions, run_starts, face_up, under, False)
        if at is not None and isinstance(self._history, Carried):
            self._history.is_placed = True
        return moved

    def deal_next(self) -> str:
        """Deal the plan's next named step, such as the flop with its burn, and return its name.

        The cards lie just as they would in the whole deal. One `undo` takes back the whole step.
        """
        before, history = self._state, self._history
        stages = stages_of(self._setup.table, history.first.start.number)
        if before.stages_dealt == len(stages):
            raise InputError(
                translate("every named step has been dealt; to stop earlier, use `deal.until`")
                if stages
                else translate("this game has no named steps to deal")
            )
        name, steps = stages[before.stages_dealt]
        self._state = before._replace(step=name)
        try:
            for step in steps:
                self._deal_step(step)
        except InputError:
            while self._history is not history:
                self._undo_one()
            self._state = before
            raise
        self._state = self._state._replace(step="", stages_dealt=before.stages_dealt + 1)
        return name

    def turn(
        self, cards: Cards, *, source: str | None = None, face_up: bool = True, at: Positions = None
    ) -> None:
        """Turn cards face up where they lie, or face down with `face_up=False`."""
        before, face_up = self._ready(), bool(face_up)
        source, found, positions = self._locations.find(
            cards, None if source is None else self._place(source), not face_up, at
        )
        was_up = self._locations.set_face(found, face_up)
        self._history = self._history.plus(
            TurnedOver(before, source, found, positions, at is not None, was_up, face_up)
        )

    def show(
        self, cards: Cards, to: str, *, source: str | None = None, at: Positions = None
    ) -> None:
        """Show cards to the seat `to`. They stay where they are, and appear in that seat's view."""
        before = self._ready()
        if (to := self._place(to)) not in self._setup.seats:
            raise InputError(translate("{} is a pile, and cards are shown to a seat", to))
        source, found, positions = self._locations.find(
            cards, None if source is None else self._place(source), False, at
        )
        was_up = tuple(self._locations.face_up.intersection(found))
        self._history = self._history.plus(
            Showed(before, source, found, positions, at is not None, was_up, to)
        )

    def shuffle(self, *piles: str, into: str | None = None, keep: int = 0) -> None:
        """Shuffle some piles together, face down, into the pile `into` and with its own cards.

        By default `into` is the first pile that you list, and with no arguments the stock is
        shuffled. The top `keep` cards of each pile that you list stay where they are.
        """
        locations, before = self._locations, self._ready()
        piles = tuple(dict.fromkeys(map(self._place, piles or [into or "stock"])))
        into = piles[0] if into is None else self._place(into)
        keep = whole_number("keep", keep, 0, len(self._setup.cards))
        starts = {into: 0} | dict.fromkeys(piles, keep)
        taken = {name: array("H", locations.places[name][start:]) for name, start in starts.items()}
        # From a sorted start, nobody can steer a shuffle by arranging the cards that go into it.
        pack = sorted(chain.from_iterable(taken.values()), key=self._setup.codes.__getitem__)
        stream = Stream(self._key, before.shuffles + 1, 0, "playing")
        cards = array("H", fair_shuffle(stream, pack))
        for name, start in starts.items():
            locations.lift(name, range(start, len(locations.places[name])))
        locations.lay(into, len(locations.places[into]), cards)
        was_up = locations.set_face(cards, False)
        self._history = self._history.plus(
            Shuffled(before, piles, into, keep, taken, cards, was_up)
        )
        self._state = before._replace(shuffles=before.shuffles + 1)

    def add_pile(self, name: str, *, seen_by: SeenBy = "none") -> None:
        """Add an empty pile, whose cards are seen by `"owner"`, `"others"`, `"all"` or `"none"`.

        A pile with a name such as `p1_tricks` has that seat as its owner.
        """
        places, before, table = self._locations.places, self._ready(), self._widest_table()
        if not is_name(name) or name.casefold() == "public":
            raise InputError(translate("{} cannot be the name of a pile", quote(name)))
        if is_place(table, name):
            name = table.place(name)
            if name not in self._setup.spare_piles or name in before.added_piles or places[name]:
                raise InputError(translate("{} is there already", name))
        elif len(places) >= MAX_PLACES:
            raise InputError(translate("a play has at most {} seats and piles", MAX_PLACES))
        if seen_by not in get_args(SeenBy):
            raise InputError(unknown("seen_by", str(seen_by), get_args(SeenBy)))
        self._state = before.with_pile(table, name, seen_by)
        self._history = self._history.plus(PileAdded(before, name, seen_by, name not in places))
        places[name] = []

    def set_fact(self, name: str, value: Any) -> None:
        """Set a public fact, such as `trump`, and sort the hands again. `None` removes the fact."""
        before = self._ready()
        name, value = checked_fact(self._setup.table, before.facts, name, value)
        self._order.check(name, after := before.with_fact(name, value))
        self._history, self._state = self._history.plus(FactSet(before, name, value)), after

    def undo(self) -> None:
        """Take back the last move. A shuffle that is made again comes out the same."""
        self._undo_one()
        if step := self._state.step:
            while isinstance(self._history, Move) and self._history.before.step == step:
                self._undo_one()
            self._state = self._state._replace(step="")

    def log(self, seat: str, start: int = 0) -> list[dict[str, Any]]:
        """Return a dictionary for each move after the first `start`, as that seat saw the move.

        A card that the seat did not see is `None`.
        """
        witness = Witness(self._setup, viewers_named(self._setup, self._setup.table, seat))
        moves = self._history.items(whole_number("start", start, 0, MAX_MOVES))
        return [move.logged(witness) for move in moves]

    def to_dict(self) -> dict[str, Any]:
        """Return the play as a dictionary that is ready for JSON and that `Game.resume` takes.

        It shows every card, so keep it from the players.
        """
        return saved(self._history.first, self._key, self._entries(0))

    def copy(self) -> "Play":
        """Return an independent copy of the play, whose later shuffles come out the same."""
        twin = object.__new__(Play)
        vars(twin).update(vars(self), _locations=self._locations.copy())
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Play":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return resume, (require_blueprint(self._blueprint), self.to_dict())

    def __repr__(self) -> str:
        return f"<Play of deal {self._history.first.start.number}, {self._progress()}>"

    def __str__(self) -> str:
        return f"{self.now}\n\n{self._progress().capitalize()}."

    def _repr_html_(self) -> str:
        from ..formats.page import html_fragment

        return html_fragment(self.now, f"{self._progress().capitalize()}.")

    def _progress(self) -> str:
        return f"after {self._history.length:,} move{'s' * (self._history.length != 1)}"

    def _ready(self) -> PlayState:
        """Return the state before a move, if there is room for one more."""
        if self._history.length >= MAX_MOVES:
            raise InputError(translate("a play has at most {:,} moves", MAX_MOVES))
        return self._state

    def _undo_one(self) -> None:
        if not isinstance(move := self._history, Move):
            raise InputError(translate("there is no move to undo"))
        move.undo(self._locations)
        self._history, self._state = move.earlier, move.before

    def _entries(self, start: int) -> list[dict[str, Any]]:
        """Return the moves after the first `start`, with no card hidden."""
        dealer = Witness(self._setup, None)
        return [move.logged(dealer) for move in self._history.items(start)]

    def _widest_table(self) -> Table:
        return with_piles(self._setup.table, list(self._locations.places))

    def _place(self, name: str) -> str:
        if type(name) is str and name in self._locations.places:
            return name
        if name == "stock" and self._setup.stock in self._locations.places:
            return self._setup.stock  # whatever the game calls it
        return self._widest_table().place(str(name))

    def _deal_step(self, step: Step) -> None:
        stock = step.deck or self._setup.table.deck.decks[0] or "stock"
        cards = self.draw(step.to, step.cards, source=stock, face_up=step.face_up, under=True)
        if step.sets_trump and cards[0].suit:
            self.set_fact("trump", cards[0].suit)
        if step.sets_level and (cards[0].suit or not self._setup.table.deck.suits):
            self.set_fact("level", cards[0].rank)

    def _carry(
        self,
        source: str,
        to: str,
        cards: tuple[int, ...],
        positions: Sequence[int],
        run_starts: Sequence[int],
        face_up: bool,
        under: bool,
        bottom: bool,
    ) -> tuple[Card, ...]:
        """Move cards from `positions` of `source` to `to`, record the move, and return them."""
        locations, before, to = self._locations, self._ready(), self._place(to)
        locations.lift(source, positions)
        landed_at = len(locations.places[to]) if under or to in self._setup.seats else 0
        locations.lay(to, landed_at, cards)
        was_up = locations.set_face(cards, face_up)
        self._history = self._history.plus(
            Carried(
                before,
                source,
                to,
                cards,
                positions,
                run_starts,
                landed_at,
                was_up,
                face_up,
                under,
                bottom,
            )
        )
        deck = self._setup.cards
        return (deck[cards[0]],) if len(cards) == 1 else tuple(map(deck.__getitem__, cards))


def play_of(deal: Deal, key: bytes, blueprint: Blueprint | None) -> Play:
    """Return a play that goes on from a whole deal, with this key for its shuffles."""
    if hidden_places(deal):
        raise InputError(translate("a view hides some cards; play the whole deal"))
    if not is_whole(deal):
        raise InputError(translate("a play needs all of the cards, and this is a part deal"))
    opening = opening_of(deal)
    return Play(
        opening, key, HandOrder(opening.start.setup, opening.start.state, blueprint), blueprint
    )


def resume(blueprint: Blueprint, content: Mapping[str, Any]) -> Play:
    """Return the play that was saved, by making each of its moves again."""
    opening, key, entries = opened(blueprint, content)
    start, made = opening.start, 0
    if "memory" in content.get("midway", ()):
        restore_memory(blueprint, opening, content["midway"]["memory"])
    # The game may have been loaded with another trump, which its table then sorts by.
    facts, planned = start.state.facts, blueprint.plan.facts
    sorts_alike = all(facts.get(name) == planned.get(name) for name in ABOUT_THE_DECK)
    dealt = start.state if sorts_alike and not start.is_midway else None
    order = HandOrder(start.setup, dealt, blueprint)
    play = Play(opening, key, order, blueprint)
    while made < len(entries):
        try:
            replay(play, entries[made])
            again = play._entries(made)  # noqa: SLF001
            if again != entries[made : made + len(again)]:
                raise InputError(translate("the deal and the moves before it give another result"))
        except InputError as error:
            message = translate("move {:,} of this play is wrong: {}", made + 1, error)
            raise InputError(message) from None
        made += len(again)
    return play
