"""What the plugins said about a game, asked once and then fixed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from functools import cached_property, lru_cache
from itertools import compress
from typing import Any

from ..model.cards import NamedDeck
from ..model.plan import KindPlan, piles_of, step_names, steps_of, visibility_of
from ..model.record import Codec
from ..model.table import Link, Table, TableData
from ..model.until import sorting_hides_steps
from ..model.upcards import Upcards
from ..plugging.hooks import Hooks
from ..support.errors import InputError, PluginError, unknown
from ..support.translation import OWN_FOLDER, catalogues, translate
from .resolve import PluginSource, Rules, resolve_rules
from .tree import from_python

#: The most cards in all of the sort orders together.
_MOST_SORTED = 2**20
#: Makes the link by which a deal finds its game. It comes from a layer above this one.
LinkTo = Callable[["Blueprint"], Link]


class Blueprint:
    def __init__(
        self, rules: Rules, lang: str | None, link_to: LinkTo, more_piles: Sequence[str] = ()
    ) -> None:
        """Ask the plugins. `more_piles` are those that a play has added, to which no step deals."""
        self.rules, self.hooks, self._link_to = rules, Hooks(rules.instances), link_to
        self.with_piles = lru_cache(maxsize=8)(self._with_piles)
        self.languages = languages = self._languages()
        with rules.locating():
            self.deck = deck = NamedDeck(
                self.hooks.build_deck(), languages.values(), self.hooks.read_notation
            )
            self.plan = plan = self.hooks.plan_deal(deck)
            piles = tuple(dict.fromkeys([*piles_of(plan, deck), *more_piles]))
            visibility, self.upcards = visibility_of(plan), Upcards(plan, deck)
            if self.upcards.count * len(deck) > _MOST_SORTED:
                message = translate(
                    "this deck has too many ranks and suits for turned cards to set them"
                )
                raise InputError(message, option="steps")
            #: The sort order for each code that the upcards may give.
            self.orders = [
                self.hooks.sort_order(deck, self.upcards.sort_facts(number))
                for number in range(self.upcards.count)
            ]
        self.moves_cards = bool(self.hooks.users("cardkit_after_deal"))

        seats, settings = tuple(plan.seats), rules.settings
        any_face_up = self.moves_cards or any(step.face_up for step in plan.steps)
        self.codec = Codec(deck, seats, piles, any_face_up)
        chosen = (lang or settings.lang or "en").strip().lower()
        if chosen not in languages:
            location = "" if lang else rules.locations["lang"]
            raise InputError(unknown("language", chosen, languages), location)
        self.sorted_places = [
            place in seats or place in plan.sorted_piles for place in self.codec.names
        ]
        sorted_names = frozenset(
            compress(self.codec.names, self.sorted_places) if any(self.orders) else ()
        )
        sorting = (self.upcards, self.orders, self.sorted_places, sorted_names)
        data = TableData(self.codec, visibility, languages[chosen], link_to(self), plan, *sorting)
        title = settings.title or "Deal"
        self.table = Table(deck, seats, piles, title, plan.layout, chosen, data)
        #: Whether its deals keep a second record, for `until`.
        self.keeps_order = bool(step_names(plan)) and (
            self.moves_cards or sorting_hides_steps(self.table)
        )

    def _with_piles(self, piles: tuple[str, ...]) -> "Blueprint":
        """Return the same game with any of these piles that it lacks."""
        is_same = piles == self.table.piles
        return self if is_same else Blueprint(self.rules, self.table.lang, self._link_to, piles)

    def in_language(self, lang: str) -> "Blueprint":
        """Return the same game in another language."""
        return Blueprint(self.rules, lang, self._link_to)

    def _languages(self) -> dict[str, dict[str, str]]:
        """Return each language's names: cardkit's, then the plugins', then the rule file's."""
        languages: dict[str, dict[str, str]] = {"en": {}}
        for folder in (
            OWN_FOLDER,
            *(plugin.folder for plugin in self.rules.plugins.values() if plugin.folder),
        ):
            for lang, names in catalogues(folder, "names").items():
                languages.setdefault(lang, {}).update(names)
        for lang, (words, plugin) in self.hooks.all_entries("translations"):
            if not isinstance(words, Mapping) or not all(
                isinstance(text, str) for text in words.values()
            ):
                raise PluginError(f"plugin {plugin!r}: a translation maps words to text")
            languages.setdefault(lang, {}).update(words)
        for lang, words in self.rules.settings.names.items():
            languages.setdefault(lang.lower(), {}).update(words)
        return languages

    @cached_property
    def kind_plans(self) -> list[KindPlan]:
        """What the plugins add to each kind of deal in a lesson."""
        plans = []
        for at, kind in enumerate(self.rules.settings.kinds):
            try:
                plans.append(self.hooks.plan_kind(asdict(kind)))
            except InputError as error:
                with self.rules.locating(f"kinds/{at}/{error.option or 'name'}"):
                    raise
        if any(plan.turn is not None for plan in plans):
            dealt: dict[str, list[object]] = {seat: [] for seat in self.plan.seats}
            for step in self.plan.steps:
                dealt.get(step.to, []).extend([(step.face_up, step.name)] * step.cards)
            if any(cards != dealt[self.plan.seats[0]] for cards in dealt.values()):
                raise PluginError("a kind's hands can be turned only if every seat is dealt alike")
        return plans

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

        rules, document = self.rules, json.dumps(self.rules.document())
        return restore, (rules.name, document, rules.supplied, self.table.lang, self._link_to)


@lru_cache(maxsize=16)
def restore(
    name: str, document: str, supplied: tuple[PluginSource, ...], lang: str | None, link_to: LinkTo
) -> Blueprint:
    """Rebuild a game from the JSON of its `Rules.document`."""
    import json

    entries = {key: from_python(value, name) for key, value in json.loads(document).items()}
    return Blueprint(resolve_rules(name, entries, {}, supplied, stored=True), lang, link_to)


def require_blueprint(blueprint: Blueprint | None) -> Blueprint:
    """Return a deal's blueprint, or raise `InputError` if pickling has dropped it."""
    if blueprint is None:
        raise InputError(
            translate(
                "this needs the game's plugins, which a pickled deal leaves behind; "
                "deal it in this process, or send a play and not a deal"
            )
        )
    return blueprint
