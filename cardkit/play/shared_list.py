"""A list that is never changed, so that a play, its copies and its views can all share one."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Generic, TypeVar

First = TypeVar("First")
Item = TypeVar("Item", bound="SharedList[Any, Any]")
Key = TypeVar("Key", bound=Hashable)
State = TypeVar("State")
#: One answer is kept in every so many items, so that going back by a few costs little.
_CHECKPOINT = 8


class SharedList(Generic[First, Item]):
    """Something to start from, and the items that came after it, linked from the last.

    An item is of a subclass, and stands for the list that ends with it. That makes one object for
    each move of a play and not two, which the garbage collector would have to visit.
    """

    __slots__ = ("earlier", "first", "length", "remembered")
    earlier: "SharedList[First, Item]"

    def __init__(self, first: First) -> None:
        self.first, self.length = first, 0
        #: What `reduced` has worked out for the items up to here.
        self.remembered: dict[Hashable, Any] | None = None

    def plus(self, item: Item) -> Item:
        """Link `item` after this one by overwriting its links and length, and return it."""
        item.first, item.earlier = self.first, self
        item.length, item.remembered = self.length + 1, None
        return item

    def items(self, start: int = 0) -> list[Item]:
        """Return the items after the first `start`."""
        link: Any = self
        items = []
        while link.length > start:
            items.append(link)
            link = link.earlier
        return items[::-1]

    def reduced(
        self,
        key: Key,
        begin: Callable[[First, Key], State],
        advance: Callable[[State, list[Item], Key], State],
        is_bulky: Callable[[State], bool] | None = None,
    ) -> State:
        """Return what the items lead to, going on from the last answer that has the same key.

        An answer that `is_bulky` is never kept as a checkpoint.
        """
        link = self
        while (state := link.remembered and link.remembered.get(key)) is None and link.length:
            link = link.earlier
        if not state:
            link.remembered = {**(link.remembered or {}), key: (state := begin(self.first, key))}
        if link is not self:
            is_checkpoint = link.length // _CHECKPOINT != self.length // _CHECKPOINT
            if link.length and (not is_checkpoint or (is_bulky and is_bulky(state))):
                link.remembered = _without(link.remembered, key)
            state = advance(state, self.items(link.length), key)
            self.remembered = {**self.remembered, key: state} if self.remembered else {key: state}
        return state

    def __reduce__(self) -> tuple[Any, ...]:
        # Flat, since pickle would recurse through the links.
        return _list_of, (self.first, [_unlinked(item) for item in self.items()])


def _without(answers: dict[Hashable, Any] | None, key: Hashable) -> dict[Hashable, Any] | None:
    """Return a copy of `answers` without `key`, or None if there is at most one answer."""
    if not answers or len(answers) == 1:
        return None
    return {other: answer for other, answer in answers.items() if other != key}


def _unlinked(item: Any) -> tuple[type, list[Any]]:
    return type(item), [getattr(item, name) for name in item.__match_args__]


def _list_of(first: First, items: Iterable[tuple[type, list[Any]]]) -> SharedList[First, Any]:
    shared = SharedList[First, Any](first)
    for cls, fields in items:
        shared = shared.plus(cls(*fields))
    return shared
