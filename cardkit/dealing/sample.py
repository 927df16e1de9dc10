"""The first stage: makes the deal at an address, with any redeals and the plugins' moves."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from hashlib import sha256

from ..core.dealer import Dealer
from ..core.stream import hook_random
from ..model.batch import BatchData
from ..model.draft import DraftData
from ..model.randomness import Seed
from ..model.record import Record, Records
from ..support.errors import InputError, PluginError
from ..support.translation import translate
from .facts import facts_of
from .methods import Method, Sampler
from .request import DealSpec

MAX_REDEALS = 1000


class Source:
    """Makes the deals of one request by one method, whether or not they meet the condition."""

    def __init__(self, spec: DealSpec, method: Method, sampler: Sampler) -> None:
        self.spec, self.method, self.sampler = spec, method, sampler
        self.blueprint = blueprint = spec.blueprint
        #: The condition that throws a deal in, if the game has one.
        self.redeal = spec.redeal
        in_python = blueprint.moves_cards or (self.redeal and self.redeal.calls_python)
        #: Whether it needs no Python for each deal.
        self.in_c = not (in_python or method.plugins)
        #: The C dealer, if a search may use it. It deals each address as it is before any redeal.
        self.dealer = None if in_python else sampler.dealer
        #: As many deals as fit in a quarter of a megabyte.
        self.largest_batch = max(1, 2**17 // blueprint.codec.size)
        self._annotate = partial(facts_of, blueprint, method.generator, ())

    def deal(self, seed: Seed, numbers: Sequence[int], attempts: Sequence[int] | None) -> BatchData:
        """Return the deals at some addresses. Without `attempts`, each is attempt 0."""
        blueprint, records = self.blueprint, self.sampler.records(seed.key, numbers, attempts)
        heading = (blueprint.table, numbers, seed.text, self.method.name)
        batch = BatchData(*heading, records, seed.key, attempts, annotate=self._annotate)
        finished = self._finish_dealing(batch) if self.redeal or blueprint.moves_cards else records
        if not blueprint.keeps_order:
            return batch if finished is records else replace(batch, records=finished)
        if not blueprint.moves_cards:
            finished = self._sorter.sorted(numbers, records)
        return replace(batch, records=finished, as_dealt=records)

    @cached_property
    def _sorter(self) -> Dealer:
        return Dealer(self.spec.setup._replace(orders=self.blueprint.orders))

    @cached_property
    def _ranks(self) -> list[dict[int, int]]:
        """The position of each card in each of the sort orders."""
        return [{card: at for at, card in enumerate(order)} for order in self.blueprint.orders]

    def _finish_dealing(self, batch: BatchData) -> Records:
        """Replace the deals that are thrown in, and return the records as the plugins leave them.

        A redeal keeps its address and takes the next key, so all are made a round at a time.
        """
        moves_cards, records = self.blueprint.moves_cards, batch.records
        finished = records.codec.empty(len(batch)) if moves_cards else records
        waiting: Sequence[int] = range(len(batch))
        part, cause = batch, None
        for _ in range(MAX_REDEALS + 1):
            thrown_in = set(self.redeal.matching(part)) if self.redeal else set()
            for at in sorted(set(range(len(part))) - thrown_in) if moves_cards else ():
                if isinstance(outcome := self._run_hooks(part, at), InputError):
                    thrown_in.add(at)
                    cause = outcome
                else:
                    finished.put(waiting[at], outcome)
            if not thrown_in:
                return finished
            waiting = [waiting[at] for at in sorted(thrown_in)]
            part = self._deal_again(part, sorted(thrown_in))
            for row, record in zip(waiting, part.records, strict=True):
                records.put(row, record)
        raise cause or self._too_many_redeals()

    def _deal_again(self, part: BatchData, rows: Sequence[int]) -> BatchData:
        """Return a batch of some rows, dealt again with the next key."""
        numbers, attempts = [part.numbers[row] for row in rows], list(map(part.attempt, rows))
        if self.method.seeds:
            generator = self.method.generator
            raise InputError(
                translate(
                    "deal {} is thrown in, and {} cannot deal it again", numbers[0], generator
                )
            )
        key = sha256(part.key + b"redeal").digest()
        records = self.sampler.records(key, numbers, attempts)
        return replace(part, numbers=numbers, attempts=attempts, key=key, records=records)

    def _too_many_redeals(self) -> InputError:
        rules = self.blueprint.rules
        if not rules.settings.redeal:
            return self._blame_for_redeals("cardkit_plan_deal")
        message = translate("this asked for more than {:,} redeals in a row", MAX_REDEALS)
        return InputError(message, rules.locations["redeal"])

    def _blame_for_redeals(self, hook: str) -> PluginError:
        plugin = self._plugins_with(hook)
        return PluginError(f"plugin {plugin} asked for more than {MAX_REDEALS:,} redeals in a row")

    def _run_hooks(self, part: BatchData, row: int) -> Record | InputError:
        """Run the plugins' `after_deal` hooks on one deal, and return its new record.

        If the deal is thrown in, return the error to raise should the redeals never stop.
        """
        blueprint, record, number = self.blueprint, part.records[row], part.numbers[row]
        deal = DraftData(
            blueprint.codec, number, record, self._ranks[blueprint.codec.upcard_code(record)]
        )
        address = (part.key, number, part.attempt(row))
        blueprint.hooks.after_deal(deal, hook_random(*address, "after_deal", self.method.generator))
        if deal.thrown_in:
            return self._blame_for_redeals("cardkit_after_deal")
        for place, cards in self.spec.given.cards.items() if self.spec.keeps_given else ():
            name = blueprint.table.places[place]
            if name in blueprint.table.piles and not deal.draft.cards[name]:
                continue  # a pile that is handed on whole, as the spare card of Big Two is
            if moved := set(cards) - {card.index for card in deal.draft.cards[name]}:
                card, plugin = (
                    blueprint.deck[next(iter(moved))],
                    self._plugins_with("cardkit_after_deal"),
                )
                return InputError(
                    translate("{} is given {}, but plugin {} moves it", name, card, plugin)
                )
        return deal.record(blueprint.sorted_places)

    def _plugins_with(self, hook: str) -> str:
        return " or ".join(map(repr, self.blueprint.hooks.users(hook)))
