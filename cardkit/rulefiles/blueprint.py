"""What the plugins said about a game, asked once and then fixed."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import Any

from ..model.batch import Batch, Fact
from ..model.deal import Deal
from ..model.randomness import Random, hook_random
from ..model.table import Table
from ..plugging.hooks import Hooks
from ..plugging.registry import Entry, Kind
from ..support.errors import InputError, PluginError, unknown
from ..support.words import CHINESE, LANGUAGES
from .resolve import PluginSource, Rules, resolve
from .tree import from_python

Show = Callable[["Blueprint", Deal], str]


class Blueprint:
    def __init__(self, rules: Rules, lang: str, show: Show) -> None:
        self.rules, self._show = rules, show
        self.hooks = Hooks(rules.instances)
        with rules.locating():
            self.deck = self.hooks.build_deck()
            self.plan = plan = self.hooks.plan_deal(self.deck)
            piles = plan._piles(self.deck)
            self.turns_trump = any(step.sets_trump for step in plan.steps)
            #: The sort order with no turned card, then that for each suit that may be turned.
            self.orders = [
                self.hooks.sort_order(self.deck, {**plan.facts, **facts})
                for facts in [
                    {},
                    *({"trump": suit} for suit in self.deck.suits if self.turns_trump),
                ]
            ]
        order_of_suit = {suit: at for at, suit in enumerate(self.deck.suits, 1) if self.turns_trump}
        self.order_of = [order_of_suit.get(card.suit, 0) for card in self.deck]
        self.moves_cards = bool(self.hooks.users("cardkit_after_deal"))
        words = self._words(lang := lang.strip().lower())
        title = rules.settings.title or "Deal"
        self.table = Table(
            self.deck,
            tuple(plan.seats),
            piles,
            title,
            plan.layout,
            lang,
            self.moves_cards or any(step.face_up for step in plan.steps),
            words,
            partial(show, self),
        )
        self.sorted_places = [
            name in plan.seats or name in plan.sorted_piles for name in self.table.places
        ]

    def entries(self, kind: Kind) -> dict[str, Entry]:
        return self.hooks.registry._entries(kind)

    def _words(self, lang: str) -> dict[str, str]:
        added = self.entries("translations")
        own = {key.lower(): words for key, words in self.rules.settings.names.items()}
        if lang not in (languages := [*LANGUAGES, *added, *own]):
            raise InputError(unknown("language", lang, languages))
        entry = added.get(lang, Entry({}))
        if not isinstance(entry.value, Mapping) or not all(
            isinstance(word, str) for word in entry.value.values()
        ):
            raise PluginError(f"plugin {entry.plugin!r}: a translation maps words to text")
        return {**(CHINESE if lang == "zh" else {}), **entry.value, **own.get(lang, {})}

    @cached_property
    def sizes(self) -> list[tuple[int, int]]:
        """The fewest and the most cards that each seat and pile can hold."""
        if self.moves_cards:
            return [(0, len(self.deck))] * len(self.table.places)
        counts = dict.fromkeys(self.table.places, 0)
        for step in self.plan.steps:
            counts[step.to] += step.cards
        if undealt := len(self.deck) - sum(counts.values()):
            counts[self.plan.rest] += undealt
        sizes = [(count, count) for count in counts.values()]
        if self.plan.rotate or self.plan.turn is not None:
            hands = [counts[seat] for seat in self.plan.seats]
            sizes[: len(hands)] = [(min(hands), max(hands))] * len(hands)
        return sizes

    @property
    def has_fixed_facts(self) -> bool:
        annotates = self.hooks.users("cardkit_annotate")
        return not (annotates or self.turns_trump or self.plan.rotate)

    def annotate(self, generator: str, extra: Sequence[Fact], batch: Batch) -> list[Fact]:
        plan, size = self.plan, self.table._record_size
        facts = [Fact(name, [value] * len(batch), True) for name, value in plan.facts.items()]
        if self.turns_trump:
            turned = batch._records[size - 1 :: size]
            facts.append(Fact("trump", [self.deck[card].suit or None for card in turned], True))
        if plan.rotate:
            seats = plan.seats
            start = next((seats.index(it.to) for it in plan.steps if it.to in seats), 0)
            firsts = [seats[(start + number - 1) % len(seats)] for number in batch.numbers]
            facts.append(Fact("first", firsts, True))

        @cache
        def random(row: int) -> Random:
            attempt = batch._attempts[row] if batch._attempts else 0
            return hook_random(batch._key, batch.numbers[row], attempt, "annotating", generator)

        return self.hooks.annotate(batch, [*facts, *extra], random)

    def __reduce__(self) -> tuple[Any, ...]:
        import json

        rules = self.rules
        document = json.dumps(rules.document())
        return restore, (rules.name, document, rules.supplied, self.table.lang, self._show)


@lru_cache(maxsize=16)
def restore(
    name: str, document: str, supplied: tuple[PluginSource, ...], lang: str, show: Show
) -> Blueprint:
    """The game that `Rules.document` describes, given as JSON."""
    import json

    entries = {key: from_python(value, name) for key, value in json.loads(document).items()}
    return Blueprint(resolve(name, entries, {}, supplied), lang, show)
