"""A deal that goes on: draws, discards and shuffles."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, get_args

from ..core.stream import Stream
from ..model.cards import Card
from ..model.deal import Deal, deal_data, hidden_places, is_whole
from ..model.plan import MAX_PLACES, owner_of
from ..model.table import Table, is_place, table_data, viewers_of, with_piles
from ..model.visibility import SeenBy, Visibility
from ..rulefiles.blueprint import Blueprint, require_blueprint
from ..support.errors import InputError, quote, unknown, whole_number
from ..support.words import is_name
from .facts import HandOrder, checked_fact
from .locations import CardLocations
from .moves import Carried, FactSet, Move, PileAdded, Showed, Shuffled, TurnedOver, Witness
from .now import now_of
from .saved import MAX_MOVES, opened, replay, saved
from .state import PlayState

Cards = Card | str | Iterable[Card | str]


class Play:
    """A deal that goes on, with draws, discards and shuffles. You get one from `Deal.play`.

    It moves cards and tracks who has seen them, but does not know which moves the game allows. A
    move that is impossible raises `InputError` and changes nothing. Threads must not share a play.
    """

    def __init__(self, deal: Deal, key: bytes, blueprint: Blueprint | None) -> None:
        if hidden_places(deal):
            raise InputError("a view hides some cards; play the whole deal")
        if not is_whole(deal):
            raise InputError("a play needs all of the cards, and this is a part deal")
        table, data, (record, public) = deal.table, table_data(deal.table), deal_data(deal)
        self._deal, self._key, self._cards = deal, key, table.deck[:]
        self._stock = data.plan.rest if len(table.deck.decks) < 2 else ""
        places = dict(zip(table.places, data.codec.indices(record), strict=True))
        for spare in (self._stock, "discard"):
            if spare and not is_place(table, spare) and len(places) < MAX_PLACES:
                places[spare] = []
        self._locations = CardLocations(table.deck, places, data.plan.bare_ranks)
        self._blueprint, self._order = blueprint, HandOrder(deal, blueprint)
        self._seats = frozenset(table.seats)
        self._state = PlayState(table.piles, data.visibility, dict(deal.facts), public, {}, 0)
        self._moves: list[Move] = []

    @property
    def now(self) -> Deal:
        """The cards as they lie now, as a `Deal`. Send a player only `play.now.view(seat)`."""
        return now_of(self._deal, self._locations, self._state, self._order(self._state))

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
            raise InputError(f"cannot draw {count} from {source}, which has {len(cards)}")
        start = len(cards) - count if bottom else 0
        drawn, positions = tuple(cards[start : start + count]), range(start, start + count)
        return self._carry(source, to, drawn, positions, face_up, under, bottom)

    def move(
        self,
        cards: Cards,
        to: str,
        *,
        source: str | None = None,
        face_up: bool = False,
        under: bool = False,
    ) -> tuple[Card, ...]:
        """Move the cards that you name to the seat or pile `to`, and return them.

        Give a `source` if copies of a card lie in several places. The cards go on top of a pile, or
        beneath it with `under`.
        """
        source, found = self._locations.find(cards, None if source is None else self._place(source))
        positions = tuple(map(self._locations.places[source].index, found))
        return self._carry(source, to, found, positions, face_up, under, False)

    def turn(self, cards: Cards, *, source: str | None = None, face_up: bool = True) -> None:
        """Turn cards face up where they lie, or face down with `face_up=False`."""
        locations, before, face_up = self._locations, self._ready(), bool(face_up)
        place = None if source is None else self._place(source)
        source, found = locations.find(cards, place, not face_up)
        was_up = locations.set_face(found, face_up)
        self._moves.append(TurnedOver(before, source, found, was_up, face_up))
        if face_up and before.shown:
            self._state = before.after_losing(source, self._codes(found, was_up), source, True)
        if not face_up and source in self._seats:
            self._watch(source, source, found, was_up)

    def show(self, cards: Cards, to: str, *, source: str | None = None) -> None:
        """Show cards to the seat `to`. They stay where they are, and appear in that seat's view."""
        locations, before = self._locations, self._ready()
        if (to := self._place(to)) not in self._seats:
            raise InputError(f"{to} is a pile, and cards are shown to a seat")
        source, found = locations.find(
            cards, None if source is None else self._place(source), False
        )
        was_up = tuple(locations.face_up.intersection(found))
        self._moves.append(Showed(before, source, to, found, was_up))
        self._state = before.after_showing(source, to, self._codes(found, was_up))

    def shuffle(self, *piles: str, into: str | None = None, keep: int = 0) -> None:
        """Shuffle some piles together, face down, into the pile `into` and with its own cards.

        By default `into` is the first pile that you list, and with no arguments the stock is
        shuffled. The top `keep` cards of each pile that you list stay where they are.
        """
        locations, before = self._locations, self._ready()
        piles = tuple(dict.fromkeys(map(self._place, piles or [into or "stock"])))
        into = piles[0] if into is None else self._place(into)
        keep = whole_number("keep", keep, 0, len(self._cards))
        starts = {into: 0} | dict.fromkeys(piles, keep)
        taken = {name: array("H", locations.places[name][at:]) for name, at in starts.items()}
        # From a sorted start, nobody can steer a shuffle by arranging the cards that go into it.
        pack = sorted(
            (it for some in taken.values() for it in some), key=locations.codes.__getitem__
        )
        stream = Stream(self._key, before.shuffles + 1, 0, "playing")
        cards = array("H", stream.shuffled(pack, "fisher-yates", 0, 1) if pack else ())
        for name, at in starts.items():
            locations.lift(name, range(at, len(locations.places[name])))
        locations.lay(into, len(locations.places[into]), cards)
        was_up = locations.set_face(cards, False)
        self._moves.append(Shuffled(before, piles, into, keep, taken, cards, was_up))
        self._state = before.after_shuffling(starts)

    def add_pile(self, name: str, *, seen_by: SeenBy = "none") -> None:
        """Add an empty pile, whose cards are seen by `"owner"`, `"others"`, `"all"` or `"none"`.

        A pile with a name such as `p1_tricks` has that seat as its owner.
        """
        places, before, table = self._locations.places, self._ready(), self._widest_table()
        if not is_name(name) or name.casefold() == "public":
            raise InputError(f"{quote(name)} cannot be the name of a pile")
        if is_place(table, name):
            name = table.place(name)
            if name in self._seats or name in before.piles or places[name]:
                raise InputError(f"{name} is there already")
        elif len(places) >= MAX_PLACES:
            raise InputError(f"a play has at most {MAX_PLACES} seats and piles")
        if seen_by not in get_args(SeenBy):
            raise InputError(unknown("seen_by", str(seen_by), get_args(SeenBy)))
        owner = owner_of(name, seen_by, table.seats)
        self._moves.append(PileAdded(before, name, seen_by, name not in places))
        places[name] = []
        visibility = Visibility({**before.visibility.rules, name: (seen_by, owner)})
        self._state = before._replace(piles=(*before.piles, name), visibility=visibility)

    def set_fact(self, name: str, value: Any) -> None:
        """Set a public fact, such as `trump`, and sort the hands again. `None` removes the fact."""
        before = self._ready()
        name, value = checked_fact(self._deal.table, before.facts, name, value)
        facts = {key: it for key, it in {**before.facts, name: value}.items() if it is not None}
        after = before._replace(facts=facts, public=before.public.intersection(facts) | {name})
        self._order.check(name, after)
        self._moves.append(FactSet(before, name, value))
        self._state = after

    def undo(self) -> None:
        """Take back the last move. A shuffle that is made again comes out the same."""
        if not self._moves:
            raise InputError("there is no move to undo")
        move = self._moves.pop()
        move.undo(self._locations)
        self._state = move.before

    def log(self, seat: str, start: int = 0) -> list[dict[str, Any]]:
        """Return a dictionary for each move after the first `start`, as that seat saw the move.

        A card that the seat did not see is `None`.
        """
        witness = Witness(self._locations.codes, viewers_of(self._deal.table, seat))
        start = whole_number("start", start, 0, MAX_MOVES)
        return [move.entry(witness) for move in self._moves[start:]]

    def to_dict(self) -> dict[str, Any]:
        """Return the play as a dictionary that is ready for JSON and that `Game.resume` takes.

        It shows every card, so keep it from the players.
        """
        dealer = Witness(self._locations.codes, None)
        return saved(self._deal, self._key, [move.entry(dealer) for move in self._moves])

    def copy(self) -> "Play":
        """Return an independent copy of the play, whose later shuffles come out the same."""
        twin = object.__new__(Play)
        vars(twin).update(vars(self), _locations=self._locations.copy(), _moves=self._moves.copy())
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Play":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return resume, (require_blueprint(self._blueprint), self.to_dict())

    def __repr__(self) -> str:
        return f"<Play of deal {self._deal.number}, {self._progress()}>"

    def __str__(self) -> str:
        return f"{self.now}\n\n{self._progress().capitalize()}."

    def _repr_html_(self) -> str:
        from ..formats.page import html_fragment

        return html_fragment(self.now, f"{self._progress().capitalize()}.")

    def _progress(self) -> str:
        return f"after {len(self._moves):,} move{'s' * (len(self._moves) != 1)}"

    def _ready(self) -> PlayState:
        if len(self._moves) >= MAX_MOVES:
            raise InputError(f"a play has at most {MAX_MOVES:,} moves")
        return self._state

    def _widest_table(self) -> Table:
        return with_piles(self._deal.table, list(self._locations.places))

    def _place(self, name: str) -> str:
        if type(name) is str and name in self._locations.places:
            return name
        if name == "stock" and self._stock in self._locations.places:  # whatever the game calls it
            return self._stock
        return self._widest_table().place(str(name))

    def _codes(self, cards: Sequence[int], but_for: Sequence[int]) -> list[str]:
        return [self._locations.codes[card] for card in cards if card not in but_for]

    def _carry(
        self,
        source: str,
        to: str,
        cards: tuple[int, ...],
        positions: Sequence[int],
        face_up: bool,
        under: bool,
        bottom: bool,
    ) -> tuple[Card, ...]:
        locations, before, to = self._locations, self._ready(), self._place(to)
        locations.lift(source, positions)
        at = len(locations.places[to]) if under or to in self._seats else 0
        locations.lay(to, at, cards)
        was_up = locations.set_face(cards, face_up)
        self._moves.append(
            Carried(before, source, to, cards, positions, at, was_up, face_up, under, bottom)
        )
        if before.shown:
            self._state = before.after_losing(source, self._codes(cards, was_up), to, face_up)
        if to in self._seats and not face_up and (was_up or source in before.visibility.rules):
            self._watch(to, source, cards, was_up)
        return tuple(map(self._cards.__getitem__, cards))

    def _watch(self, hand: str, source: str, cards: Sequence[int], was_up: Sequence[int]) -> None:
        codes, open = self._codes(cards, ()), self._codes([it for it in cards if it in was_up], ())
        self._state = self._state.after_watching(hand, self._seats, source, codes, open)


def resume(blueprint: Blueprint, content: Mapping[str, Any]) -> Play:
    deal, key, entries = opened(blueprint, content)
    play = Play(deal, key, blueprint)
    moves, dealer = play._moves, Witness(play._locations.codes, None)  # noqa: SLF001
    for number, entry in enumerate(entries, 1):
        try:
            replay(play, entry)
            if moves[-1].entry(dealer) != entry:
                raise InputError("the deal and the moves before it give another result")
        except InputError as error:
            raise InputError(f"move {number:,} of this play is wrong: {error}") from None
    return play
