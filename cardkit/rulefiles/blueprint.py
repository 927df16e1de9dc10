"""What the plugins said about a game, asked once and then fixed."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any

from ..model.cards import NamedDeck
from ..model.plan import piles_of, sight_of, steps_of
from ..model.record import Codec
from ..model.table import Printer, Setting, Table
from ..plugging.hooks import Hooks
from ..support.errors import InputError, PluginError, unknown
from ..support.words import LANGUAGES
from .resolve import PluginSource, Rules, resolve_rules
from .tree import from_python

_PRINTER = "cardkit.formats.printing:printed"


class Blueprint:
    def __init__(self, rules: Rules, lang: str | None) -> None:
        self.rules, self.hooks = rules, Hooks(rules.instances)
        self.languages = languages = self._languages()
        with rules.locating():
            self.deck = deck = NamedDeck(self.hooks.build_deck(), languages.values())
            self.plan = plan = self.hooks.plan_deal(deck)
            piles = piles_of(plan, deck)
            #: The suits that an upcard may make trump.
            self.trumps = deck.suits if any(step.sets_trump for step in plan.steps) else ()
            #: The sort order with no upcard, then that for each of those suits.
            self.orders = [
                self.hooks.sort_order(deck, {**plan.facts, **facts})
                for facts in [{}, *({"trump": suit} for suit in self.trumps)]
            ]
        order_of_suit = {suit: at for at, suit in enumerate(self.trumps, 1)}
        self.order_of = [order_of_suit.get(card.suit, 0) for card in deck]
        self.moves_cards = bool(self.hooks.users("cardkit_after_deal"))

        seats, settings = tuple(plan.seats), rules.settings
        any_face_up = self.moves_cards or any(step.face_up for step in plan.steps)
        self.codec = Codec(deck, seats, piles, any_face_up)
        chosen = (lang or settings.lang or "en").strip().lower()
        if chosen not in languages:
            location = "" if lang else rules.locations["lang"]
            raise InputError(unknown("language", chosen, languages), location)
        installed = tuple(it.full_name for it in rules.plugins.values() if it.distribution)
        printer = Printer(_PRINTER, settings.format, installed)
        setting = Setting(self.codec, sight_of(plan), languages[chosen], printer)
        title = settings.title or "Deal"
        self.table = Table(deck, seats, piles, title, plan.layout, chosen, setting)
        self.sorted_places = [it in seats or it in plan.sorted_piles for it in self.table.places]

    def _languages(self) -> dict[str, dict[str, str]]:
        """The words of each: cardkit's own, then the plugins', then the rule file's."""
        languages = {lang: dict(words) for lang, words in LANGUAGES.items()}
        for lang, (words, plugin) in self.hooks.entries("translations").items():
            if not isinstance(words, Mapping) or not all(
                isinstance(it, str) for it in words.values()
            ):
                raise PluginError(f"plugin {plugin!r}: a translation maps words to text")
            languages.setdefault(lang, {}).update(words)
        for lang, words in self.rules.settings.names.items():
            languages.setdefault(lang.lower(), {}).update(words)
        return languages

    @cached_property
    def sizes(self) -> list[tuple[int, int]]:
        """The fewest and the most cards that each seat and pile can hold."""
        if self.moves_cards:
            return [(0, len(self.deck))] * len(self.table.places)
        counts = dict.fromkeys(self.table.places, 0)
        for step in steps_of(self.plan, self.deck):
            counts[step.to] += step.cards
        sizes = [(count, count) for count in counts.values()]
        if self.plan.rotate or self.plan.turn is not None:
            hands = [counts[seat] for seat in self.plan.seats]
            sizes[: len(hands)] = [(min(hands), max(hands))] * len(hands)
        return sizes

    def __reduce__(self) -> tuple[Any, ...]:
        import json

        rules = self.rules
        return restore, (rules.name, json.dumps(rules.document()), rules.supplied, self.table.lang)


@lru_cache(maxsize=16)
def restore(
    name: str, document: str, supplied: tuple[PluginSource, ...], lang: str | None
) -> Blueprint:
    """The game that `Rules.document` describes, given as JSON."""
    import json

    entries = {key: from_python(value, name) for key, value in json.loads(document).items()}
    return Blueprint(resolve_rules(name, entries, {}, supplied, stored=True), lang)
