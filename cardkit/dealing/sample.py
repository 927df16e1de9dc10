"""The first stage: the deal at any address, which is a deal's number and an attempt."""

from collections.abc import Sequence
from functools import cached_property, partial
from hashlib import sha256

from ..core.stream import hook_random
from ..model.batch import Dealt
from ..model.draft import OpenDeal
from ..model.randomness import Seed
from ..model.record import Record
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError, PluginError
from .facts import facts_of
from .methods import Method, Sampler

MAX_REDEALS = 1000


class Source:
    """A method's deals, once the plugins have moved their cards."""

    def __init__(self, blueprint: Blueprint, method: Method, sampler: Sampler) -> None:
        self.blueprint, self.method, self.sampler = blueprint, method, sampler
        #: Whether it needs no Python for each deal.
        self.in_c = not (blueprint.moves_cards or method.plugins)
        self.dealer = None if blueprint.moves_cards else sampler.dealer
        #: As many deals as fit in a quarter of a megabyte.
        self.largest_batch = max(1, 2**17 // blueprint.codec.size)
        self._annotate = partial(facts_of, blueprint, method.generator, ())

    def deal(self, seed: Seed, numbers: Sequence[int], attempts: Sequence[int] | None) -> Dealt:
        records, blueprint = self.sampler.records(seed.key, numbers, attempts), self.blueprint
        if blueprint.moves_cards:
            each = zip(numbers, attempts or [0] * len(numbers), records, strict=True)
            records = blueprint.codec.gather(self._after_hooks(seed.key, *it) for it in each)
        heading = (blueprint.table, numbers, seed.text, self.method.name)
        return Dealt(*heading, records, seed.key, attempts, annotate=self._annotate)

    @cached_property
    def _ranks(self) -> list[dict[int, int]]:
        return [{card: at for at, card in enumerate(order)} for order in self.blueprint.orders]

    def _after_hooks(self, key: bytes, number: int, attempt: int, record: Record) -> Record:
        blueprint, generator = self.blueprint, self.method.generator
        for _ in range(MAX_REDEALS + 1):
            ranks = self._ranks[blueprint.order_of[blueprint.codec.upcard(record)]]
            deal = OpenDeal(blueprint.codec, number, record, ranks)
            random = hook_random(key, number, attempt, "after_deal", generator)
            blueprint.hooks.after_deal(deal, random)
            if not deal.thrown_in:
                return deal.record(blueprint.sorted_places)
            if self.method.seeds:
                raise InputError(
                    f"deal {number} is thrown in, and {generator} cannot deal it again"
                )
            key = sha256(key + b"redeal").digest()
            record = self.sampler.records(key, [number], [attempt])[0]
        plugins = " or ".join(map(repr, blueprint.hooks.users("cardkit_after_deal")))
        raise PluginError(f"plugin {plugins} asked for more than {MAX_REDEALS:,} redeals in a row")
