"""One game's plugins, with a typed and checked method in front of each hook."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, TypeVar

import pluggy

from ..model.batch import Batch, BatchData, Fact
from ..model.cards import Card, Deck, Item, Lacks, french_pack
from ..model.draft import DraftData
from ..model.fact_values import as_fact
from ..model.plan import KindPlan, Plan, go_round
from ..model.randomness import Random
from ..support.errors import InputError, PluginError, unknown
from ..support.translation import speaking
from . import hookspecs
from .blame import blaming
from .hookspecs import SortKey, hookimpl
from .registry import Addition, Entry, Kind, Registry, entries_among

T = TypeVar("T")
HOOKS = tuple(name for name in vars(hookspecs) if name.startswith("cardkit_"))


class Defaults:
    """What a game has where no plugin says otherwise."""

    @hookimpl
    def cardkit_build_deck(self) -> list[Card]:
        return french_pack()

    @hookimpl
    def cardkit_plan_deal(self, deck: Deck) -> Plan:
        seats = ["p1", "p2", "p3", "p4"]
        return Plan(seats, go_round(seats, len(deck) // len(seats)))

    @hookimpl
    def cardkit_plan_kind(self) -> KindPlan:
        return KindPlan()

    @hookimpl
    def cardkit_sort_key(self) -> SortKey:
        return lambda card: -card.index


def hooks_of(name: str, plugin: object) -> list[str]:
    """Return the hooks that a plugin's class implements, and check that each is marked as one."""
    found = []
    for attribute in dir(plugin):
        marker = getattr(getattr(plugin, attribute, None), "cardkit_impl", None)
        hook = (marker or {}).get("specname") or attribute
        if marker is not None and hook not in HOOKS:
            with speaking("en"):
                raise PluginError(f"plugin {name!r} has an {unknown('hook', hook, HOOKS)}")
        if marker is None and attribute.startswith("cardkit_"):
            raise PluginError(f"plugin {name!r}: {attribute} needs @cardkit.hookimpl above it")
        if marker is not None:
            found.append(hook)
    if not found:
        raise PluginError(f"plugin {name!r} implements no hook; mark one with @cardkit.hookimpl")
    return found


class Hooks:
    def __init__(self, plugins: Mapping[str, object]) -> None:
        self._plugins = dict(plugins)
        self._hooks_of = {name: hooks_of(name, type(plugin)) for name, plugin in plugins.items()}
        self._callers: dict[str, dict[str, Callable[..., Any]]] = {}
        self._manager = self._new_manager(list(plugins))

    def _new_manager(self, names: Sequence[str]) -> pluggy.PluginManager:
        manager = pluggy.PluginManager("cardkit")
        manager.add_hookspecs(hookspecs)
        manager.register(Defaults())
        for name in names:
            with blaming(name, "declaring its hooks"):
                manager.register(self._plugins[name], name)
                manager.check_pending()
        return manager

    def users(self, hook: str) -> list[str]:
        """Return the names of the plugins that implement a hook."""
        return [name for name, hooks in self._hooks_of.items() if hook in hooks]

    def build_deck(self) -> Deck:
        return self._call_all("cardkit_build_deck", Deck)

    def plan_deal(self, deck: Deck) -> Plan:
        return self._call_all("cardkit_plan_deal", partial(_require, Plan), deck=deck)

    def plan_kind(self, kind: Mapping[str, Any]) -> KindPlan:
        return self._call_all("cardkit_plan_kind", partial(_require, KindPlan), kind=kind)

    def sort_key(self, deck: Deck, facts: Mapping[str, Any]) -> SortKey:
        return self._call_all("cardkit_sort_key", lambda key: key, deck=deck, facts=facts)  # type: ignore[no-any-return]

    def sort_order(self, deck: Deck, facts: Mapping[str, Any]) -> list[int]:
        """Return the indices of the cards that have a key, sorted. The deck's order breaks ties."""

        def order(key: SortKey) -> list[int]:
            keys = {card.index: key(card) for card in deck}
            return sorted(
                (index for index in keys if keys[index] is not None), key=keys.__getitem__
            )

        return self._call_all("cardkit_sort_key", order, deck=deck, facts=facts)

    def after_deal(self, deal: DraftData, random: Random) -> None:
        for name, call in self._single_callers("cardkit_after_deal").items():
            with blaming(name, "cardkit_after_deal"):
                call(draft=deal.draft, random=random)
                deal.check()
            if deal.thrown_in:
                return

    def annotate(
        self, batch: BatchData, known: Sequence[Fact], random: Callable[[int], Random]
    ) -> list[Fact]:
        facts = list(known)
        for name, call in self._single_callers("cardkit_annotate").items():
            with blaming(name, "cardkit_annotate"):
                for result in call(batch=Batch(batch.with_facts(facts)), random=random):
                    facts += [_check_fact(fact, len(batch)) for fact in result]
        return facts

    def read_notation(self, text: str, deck: Deck) -> list[Item] | None:
        """Read a text in the first of the plugins' notations that fits it, or return None."""
        for name, notation in self.entries("notations").items():
            with blaming(notation.plugin, f"its notation {name}"):
                if (items := notation.value(text, deck)) is not None:
                    return [
                        item if isinstance(item, Card | Lacks) else frozenset(item)
                        for item in items
                    ]
        return None

    def entries(self, kind: Kind) -> dict[str, Entry]:
        return dict(self.all_entries(kind))

    def all_entries(self, kind: Kind) -> Iterator[tuple[str, Entry]]:
        """Yield every entry of a kind, including those that a later plugin overrides."""
        return entries_among(self._added, kind)

    @cached_property
    def _added(self) -> list[Addition]:
        added: list[Addition] = []
        for name, call in self._single_callers("cardkit_register").items():
            with blaming(name, "cardkit_register"):
                call(registry=Registry(name, added))
        return added

    def _caller(self, hook: str, names: Sequence[str]) -> Callable[..., Any]:
        """Return a function that calls a hook in only the named plugins."""
        # pluggy's own subsets hash each plugin, and a plugin's options may be unhashable.
        manager = self._manager if names == self.users(hook) else self._new_manager(names)
        caller: Callable[..., Any] = getattr(manager.hook, hook)
        return caller

    def _single_callers(self, hook: str) -> dict[str, Callable[..., Any]]:
        """Return a caller for each plugin alone, in order, so that a fault can be blamed on one."""
        if hook not in self._callers:
            self._callers[hook] = {name: self._caller(hook, [name]) for name in self.users(hook)}
        return self._callers[hook]

    def _call_all(self, hook: str, check: Callable[[Any], T], **arguments: object) -> T:
        """Call a hook in all its plugins, and check the result. On a fault, find whom to blame."""

        def attempt(names: Sequence[str]) -> T:
            result = self._caller(hook, names)(**arguments)
            if result is None:
                raise TypeError("it returned None; a wrapper must return what it has changed")
            return check(result)

        names = self.users(hook)
        try:
            return attempt(names)
        except InputError:
            raise
        except (Exception, SystemExit) as error:
            # Drop plugins from the end, and blame the one whose removal ends the fault.
            while len(names) > 1 and not _succeeds(attempt, names[:-1]):
                names.pop()
            with blaming(names[-1] if names else "", hook):
                raise error


def _require(cls: type[T], result: object) -> T:
    if not isinstance(result, cls):
        raise TypeError(f"it returned {type(result).__name__}, not a cardkit.{cls.__name__}")
    return result


def _succeeds(attempt: Callable[[Sequence[str]], object], names: Sequence[str]) -> bool:
    try:
        attempt(names)
    except InputError:
        return True  # another fault, which the later plugin had hidden
    except (Exception, SystemExit):
        return False
    return True


def _check_fact(fact: object, count: int) -> Fact:
    if not isinstance(fact, Fact) or not isinstance(fact.name, str) or len(fact.values) != count:
        raise TypeError(f"it must give cardkit.Fact objects with {count} values each")
    if isinstance(fact.values, range) or set(map(type, fact.values)) <= {str, int, type(None)}:
        return fact
    return Fact(fact.name, as_fact(list(fact.values)), fact.public)
