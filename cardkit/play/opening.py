"""The position from which a play starts: a deal, or a world in the middle of another play."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, repeat

from ..model.deal import Deal, deal_data, redacted, slots_of
from ..model.table import table_data
from .first_view import first_view_by_codes, first_view_of, has_decks_apart
from .locations import CardLocations
from .memory import Memory, Viewers
from .moves import Move
from .setup import Setup, setup_of
from .shared_list import SharedList
from .state import PlayState, copied_facts
from .steps import progress_of
from .witness import Witness


class Start:
    """All of an opening but the order of its cards. The plays from one view's worlds share it."""

    def __init__(
        self,
        setup: Setup,
        sizes: Sequence[int],
        face_up: set[int],
        state: PlayState,
        number: int = 1,
        shuffle: str | None = None,
    ) -> None:
        """`sizes` has the number of cards in each place of the table."""
        self.setup, self.face_up, self.state = setup, face_up, state
        self.number, self.shuffle = number, shuffle
        names, ends = setup.table.places, list(accumulate(sizes))
        self.slices = dict(zip(names, map(slice, [0, *ends], ends), strict=False))
        self.slices |= dict.fromkeys(setup.spare_piles, slice(0))
        #: Whether it lies in the middle of another play, which may have added piles and facts.
        self.is_midway = False
        #: What some seats remember from before it.
        self.memories: Mapping[Viewers, Memory] = {}


@dataclass(slots=True)
class Opening:
    start: Start
    #: The indices of all the cards, place by place.
    cards: list[int]

    def locations(self) -> CardLocations:
        start, cards, places = self.start, self.cards, {}
        for name, part in start.slices.items():
            places[name] = cards[part]
        return CardLocations(start.setup, places, start.face_up.copy())

    def deal(self) -> Deal:
        start, table, state = self.start, self.start.setup.table, self.start.state
        data, slots = table_data(table), signed(self.cards, start.face_up)
        places = [slots[start.slices[name]] for name in table.places]
        record = data.codec.encode_signed(places, data.upcards.number(state.facts))
        facts = copied_facts(state.facts)
        return Deal(table, record, start.number, None, start.shuffle, facts, state.public)


#: A play's opening and its moves.
History = SharedList[Opening, Move]


def opening_of(deal: Deal) -> Opening:
    setup, data, (record, public) = setup_of(deal.table), table_data(deal.table), deal_data(deal)
    places = data.codec.signed_slots(record)
    slots, sizes = list(chain.from_iterable(places)), list(map(len, places))
    progress = progress_of(
        deal.table, deal.number, dict(zip(deal.table.places, sizes, strict=True))
    )
    state = PlayState(data.visibility, copied_facts(deal.facts), public, progress.stages_dealt)
    face_up = {~slot for slot in slots if slot < 0}
    start = Start(setup, sizes, face_up, state, deal.number, deal.shuffle)
    return Opening(start, [max(slot, ~slot) for slot in slots])


def signed(cards: Sequence[int], face_up: set[int]) -> list[int]:
    """Return some cards as slots, in which a face-up card is `~index`."""
    return [~card if card in face_up else card for card in cards]


def memory_of(history: History, viewers: Viewers) -> Memory:
    """Return what some seats remember. Only their first view and their log go into it."""
    return history.reduced(viewers, _first_memory, _after_moves)


def _first_memory(opening: Opening, viewers: Viewers) -> Memory:
    if viewers in opening.start.memories:
        return opening.start.memories[viewers]
    setup, deal = opening.start.setup, opening.deal()
    view = redacted(deal, opening.start.state.visibility.places_seen(viewers))
    if len(setup.copies) == len(setup.cards):
        first = first_view_of(setup, view)
    else:  # just as `follow` reads it
        first = first_view_by_codes(setup, slots_of(view), view.number, dict(view.facts))
    return Memory.of(first._replace(has_decks_apart=has_decks_apart(setup, deal)))


def _after_moves(memory: Memory, moves: list[Move], viewers: Viewers) -> Memory:
    witness = Witness(moves[0].first.start.setup, viewers)
    return memory.after(map(Move.logged, moves, repeat(witness)))
