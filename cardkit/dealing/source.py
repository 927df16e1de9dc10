"""Makes the deal at any address: a deal's number and an attempt."""

from array import array
from collections.abc import Sequence
from functools import cached_property, partial
from hashlib import sha256
from itertools import islice
from typing import Protocol

from ..core import native
from ..model.batch import Batch
from ..model.draft import Draft
from ..model.randomness import Random, Seed, hook_random
from ..plugging.registry import blaming
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError, PluginError
from .given import Given
from .methods import Method
from .routes import free_cards, layouts_of

MAX_REDEALS = 1000


class Stack(Protocol):
    """Draws how many cards of each class some seats get."""

    classes: Sequence[Sequence[int]]
    seats: Sequence[int]

    def draw(self, random: Random) -> bytes: ...


class Source:
    def __init__(
        self,
        blueprint: Blueprint,
        method: Method,
        given: Given,
        stack: Stack | None = None,
        as_dealt: bool = False,
    ) -> None:
        """With `as_dealt`, nothing is sorted and the first seat never rotates."""
        self.blueprint, self.method, self._stack = blueprint, method, stack
        self._name = method.name
        self.free_cards = free_cards(blueprint, given)
        self.layouts = layouts_of(blueprint, given)[: 1 if as_dealt else None]
        links = [] if method.in_python or self._name in ("direct", "stacked") else method.links
        self.dealer = native.Dealer(
            generator=method.generator,
            free_cards=self.free_cards,
            layouts=self.layouts,
            shuffles=[(link.name, link.parameter, link.repeats) for link in links],
            sorted_places=blueprint.sorted_places,
            # Hooks see the order of dealing, and their result is sorted afterwards.
            orders=[
                [] if as_dealt or blueprint.moves_cards else order for order in blueprint.orders
            ],
            order_of=blueprint.order_of,
        )
        #: Whether C can deal and test without Python.
        self.is_native = not (method.in_python or stack or blueprint.moves_cards)
        cards, places = len(blueprint.deck), len(blueprint.table.places)
        #: Roughly, in nanoseconds for each try.
        self.cost = 1 + cards * (places // 8 + 1 + 10 * sum(link.repeats for link in links))

    def deal(self, seed: Seed, numbers: Sequence[int], attempts: Sequence[int] | None) -> Batch:
        if (seeds := self.method.seeds) and self.method.in_python and numbers:
            last = int(seed.text or 0) + numbers[-1] - 1
            if last not in seeds:
                raise InputError(f"{self._name} has no deal {last}; its last is {seeds[-1]}")
        records = self.records(seed.key, numbers, attempts)
        if self.blueprint.moves_cards:
            size, dealt, records = self.blueprint.table._record_size, records, array("H")
            for row, number in enumerate(numbers):
                record = dealt[row * size : (row + 1) * size]
                records.extend(
                    self._finish(seed.key, number, attempts[row] if attempts else 0, record)
                )
        annotate = partial(self.blueprint.annotate, self.method.generator, ())
        table = self.blueprint.table
        return Batch(table, numbers, seed.text, self._name, records, annotate, seed.key, attempts)

    def records(
        self, key: bytes, numbers: Sequence[int], attempts: Sequence[int] | None
    ) -> "array[int]":
        if not (self._stack or self.method.in_python):
            return self.dealer.deal(key, numbers, attempts)
        addresses = zip(numbers, attempts or [0] * len(numbers), strict=True)
        if stack := self._stack:
            quotas = b"".join(
                stack.draw(Random(native.Stream(key, *address, "stacking")))
                for address in addresses
            )
            packs = self.dealer.stack(key, numbers, attempts, stack.classes, stack.seats, quotas)
        else:
            packs = array("H", (card for it in addresses for card in self._shuffled(key, *it)))
        return self.dealer.deal_packs(numbers, packs)

    def _shuffled(self, key: bytes, number: int, attempt: int) -> list[int]:
        stream = native.Stream(key, number, attempt, "shuffling", self.method.generator)
        pack = self.free_cards
        for link in self.method.links:
            if link.entry.value is None:
                pack = stream.shuffled(pack, link.name, link.parameter, link.repeats)
                continue
            with blaming(link.entry.plugin, f"its shuffle {link.name}"):
                for _ in range(link.repeats):
                    result = link.entry.value.function(list(pack), Random(stream))
                    pack = array("H", islice(result, len(pack) + 1)).tolist()
                    if sorted(pack) != self.free_cards:
                        raise ValueError("it lost or doubled a card")
        return pack

    @cached_property
    def _ranks(self) -> list[dict[int, int]]:
        return [{card: at for at, card in enumerate(order)} for order in self.blueprint.orders]

    def _finish(self, key: bytes, number: int, attempt: int, record: Sequence[int]) -> list[int]:
        blueprint, generator = self.blueprint, self.method.generator
        for _ in range(MAX_REDEALS + 1):
            draft = Draft(blueprint.table, number, record)
            random = hook_random(key, number, attempt, "after_deal", generator)
            blueprint.hooks.after_deal(draft, random)
            if not draft._redeal:
                ranks = self._ranks[blueprint.order_of[record[-1]]]
                return draft._record(ranks, blueprint.sorted_places, record[-1])
            if generator != "chacha20":
                raise InputError(
                    f"deal {number} is thrown in, and {generator} cannot deal it again"
                )
            key = sha256(key + b"redeal").digest()
            record = self.records(key, [number], [attempt])
        plugins = " or ".join(map(repr, blueprint.hooks.users("cardkit_after_deal")))
        raise PluginError(f"plugin {plugins} asked for more than {MAX_REDEALS:,} redeals in a row")
