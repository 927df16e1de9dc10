"""Says why a position cannot be: some cards may go only to places with too little room."""

from collections import Counter

from ..model.table import Table
from ..support.errors import InputError, abridge
from ..support.translation import translate
from .position import Position


def refuse_if_crowded(table: Table, position: Position) -> None:
    """Raise an `InputError` if some cards have too little room.

    It seats the cards class by class, moving earlier ones aside, until one finds no room.
    """
    classes, room = position.classes(), list(position.rooms)
    seated: list[Counter[int]] = [Counter() for _ in room]
    for kind, cards in classes.items():
        for _ in cards:
            if (full := _seat(kind, room, seated)) is not None:
                stuck = [card for other in classes if not other & ~full for card in classes[other]]
                raise InputError(_explanation(table, position, full, sorted(stuck)))


def _seat(kind: int, room: list[int], seated: list[Counter[int]]) -> int | None:
    """Seat one card and return None, or else return a bit for each place that was tried.

    `kind` is the card's class: a bit for each place that allows it.
    Seating it updates `room` and `seated`.
    """
    # For each place reached: the class that would move in, and the place that it would leave.
    moves: dict[int, tuple[int, int | None]] = {}
    waiting: list[tuple[int, int | None]] = [(kind, None)]
    tried = 0
    for mover, source in waiting:
        while fresh := mover & ~tried:
            place = fresh.bit_length() - 1
            tried, moves[place] = tried | 1 << place, (mover, source)
            if room[place]:
                room[place] -= 1
                _move(place, moves, seated)
                return None
            waiting += [(other, place) for other in +seated[place]]
    return tried


def _move(place: int, moves: dict[int, tuple[int, int | None]], seated: list[Counter[int]]) -> None:
    """Update `seated` with the chain of moves that ends in `place`."""
    while True:
        mover, source = moves[place]
        seated[place][mover] += 1
        if source is None:
            return
        seated[source][mover] -= 1
        place = source


def _explanation(table: Table, position: Position, places: int, cards: list[int]) -> str:
    """Return the message that `cards` do not fit in `places`, which has a bit for each place."""
    listed = abridge([table.deck[card].code for card in cards], 20)
    full = [at for at in range(len(table.places)) if places >> at & 1]
    if not full:
        return translate("no seat or pile that has room may hold {}", listed)
    names = abridge([table.places[at] for at in full], 12, translate(" and "))
    room = sum(position.rooms[at] for at in full)
    return translate(
        "only {} may hold these {} cards, and there is room there for {}: {}",
        names,
        len(cards),
        room,
        listed,
    )
