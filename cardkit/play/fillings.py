"""Lists the ways to share out some lots of cards among some rooms, by how many go to each."""

from collections.abc import Iterator, Sequence
from operator import sub

from ..support.arithmetic import ways_to_choose

#: For each lot, how many of its cards go to each room.
Filling = tuple[tuple[int, ...], ...]


class TooManyError(Exception):
    """A list would be longer than its limit."""


def _splits(count: int, rooms: Sequence[int], all_room: int) -> Iterator[tuple[int, ...]]:
    """Yield each way to split `count` cards among `rooms`, whose sum is `all_room`."""
    if count in (0, all_room):
        yield tuple(rooms) if count else (0,) * len(rooms)
    elif count < all_room:
        later_room = all_room - rooms[0]
        for first in range(max(count - later_room, 0), min(count, rooms[0]) + 1):
            for later in _splits(count - first, rooms[1:], later_room):
                yield (first, *later)


def fillings(
    lots: Sequence[int], rooms: Sequence[int], limit: int, allowed: Sequence[int] = ()
) -> list[tuple[Filling, int]]:
    """Return each way to fill the rooms from lots of these sizes, and how many layouts it has.

    `allowed` has, for each lot, a bit for each room that may take its cards. By default all may.
    """
    found: list[tuple[Filling, Sequence[int], int]] = [((), rooms, 1)]
    for size, open_rooms in zip(lots, allowed or [-1] * len(lots), strict=True):
        begun, found = found, []
        for filling, left, ways in begun:
            usable = [room * (open_rooms >> index & 1) for index, room in enumerate(left)]
            for counts in _splits(size, usable, sum(usable)):
                still_left = tuple(map(sub, left, counts))
                found.append(((*filling, counts), still_left, ways * ways_to_choose(size, counts)))
                if len(found) > limit:
                    raise TooManyError
    return [(filling, ways) for filling, _, ways in found]
