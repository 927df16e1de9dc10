"""A game, and everything that can be asked of it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, BinaryIO, TypedDict, Unpack

from .conditions.condition import Measures
from .dealing.deals import MAX_NUMBER, Deals, Tries, deal_numbers
from .dealing.given import Give
from .dealing.job import Job, Request, new_scope
from .formats.output import show, write
from .model.batch import Batch
from .model.cards import Card, Deck, card_list
from .model.deal import Deal
from .model.randomness import text_seed
from .model.table import Table
from .rulefiles.blueprint import Blueprint
from .rulefiles.locate import locate
from .rulefiles.resolve import PluginSource, resolve
from .rulefiles.tree import from_python
from .support.errors import InputError, unknown
from .support.files import Path

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from .analysis.audit import Audit
    from .analysis.odds import Odds
    from .analysis.simulation import Expressions, Progress, Simulation
    from .conditions.expand import Formula
    from .conditions.parser import Parser
    from .dealing.job import Where

Seed = str | int | None


class How(TypedDict, total=False):
    """The arguments of every method that deals. Each beats the rule file's key of that name."""

    shuffle: str | Sequence[str] | None
    generator: str | None
    where: Where | None
    give: Give | None
    max_tries: int | None


def request_of(how: How) -> Request:
    for name in how.keys() - Request._fields:
        raise InputError(unknown("argument", name, ("seed", *Request._fields)))
    if not isinstance(how.get("give") or {}, Mapping):
        raise InputError('give maps seats to cards: give={"p1": "AS KS"}')
    return Request(**how)


def load(
    rules: Path = "bridge",
    /,
    *,
    lang: str | None = None,
    load: Iterable[PluginSource] = (),
    **options: object,
) -> Game:
    """The game in a rule file, or an installed game by name, with some options changed.

    `load` takes plugin classes and Python files that are not installed.
    """
    sources = [load] if isinstance(load, str | os.PathLike | type) else list(load)
    return open_game(rules, options, lang, sources)


def open_game(
    rules: Path, options: Mapping[str, object], lang: str | None, sources: Sequence[PluginSource]
) -> Game:
    file = locate(rules)
    overrides = {key: from_python(value, f"option {key}") for key, value in options.items()}
    resolved = resolve(file.name, file.entries(), overrides, sources)
    return Game(Blueprint(resolved, lang or file.lang or resolved.settings.lang or "en", show))


class Game:
    """Made by `load`. It is immutable, picklable and safe to share between threads."""

    def __init__(self, blueprint: Blueprint) -> None:
        self.__dict__.update(_blueprint=blueprint, _jobs={})

    _blueprint: Blueprint
    _jobs: dict[str, Job]

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a game cannot be changed; load it again with other options")

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._blueprint,)

    def __repr__(self) -> str:
        return f"<Game {self._blueprint.rules.name}>"

    @property
    def table(self) -> Table:
        return self._blueprint.table

    @property
    def deck(self) -> Deck:
        return self._blueprint.deck

    def _job(self, how: How) -> Job:
        """Recent jobs are kept, since compiling and counting a condition is the slow part."""
        request = request_of(how)
        if not isinstance(request.where, str | None):
            return Job(self._blueprint, request, "deals")
        if (job := self._jobs.get(key := repr(request))) is None:
            job = Job(self._blueprint, request, "deals")
            if len(self._jobs) >= 16:
                self._jobs.clear()
            if all(
                isinstance(cards, str | list | tuple) for cards in (request.give or {}).values()
            ):
                self._jobs[key] = job
        return job

    @cached_property
    def _deal_at_once(self) -> Callable[[bytes, int], Sequence[int]] | None:
        """The C call, for a game in which nothing stands between it and the finished deal."""
        blueprint, job = self._blueprint, self._job({})
        settings, (search, *_) = blueprint.rules.settings, job.searches
        simple = job.method.name in ("placement", "fisher-yates") and not job.method.seeds
        simple &= search.source.is_native and search.condition.always and not settings.kinds
        simple &= blueprint.has_fixed_facts and blueprint.plan.turn is None and not settings.seed
        return search.source.dealer.one_at_a_time() if simple else None

    @cached_property
    def _heading(self) -> tuple[Table, str, dict[str, Any], frozenset[str]]:
        facts = dict(self._blueprint.plan.facts)
        return self.table, self._job({}).method.name, facts, frozenset(facts)

    def deal(self, number: int = 1, *, seed: Seed = None, **how: Unpack[How]) -> Deal:
        """One deal. Any number costs the same to reach."""
        at_once = None if how else self._deal_at_once
        if at_once and type(number) is int and 0 < number <= MAX_NUMBER:
            text, key = text_seed(seed)
            table, shuffle, facts, public = self._heading
            return Deal(table, at_once(key, number), number, text, shuffle, facts, public)
        return next(self.deals(1, first=number, seed=seed, jobs=1, **how))

    def deals(
        self,
        count: int | None = None,
        *,
        first: int = 1,
        seed: Seed = None,
        jobs: int | None = None,
        **how: Unpack[How],
    ) -> Deals:
        """`count` deals, numbered from `first`: by default one, or a whole lesson."""
        if count is None:
            count = sum(kind.count for kind in self._blueprint.rules.settings.kinds) or 1
        numbers, job = deal_numbers(first, count), self._job(how)
        return Deals(job, job.seed(seed), numbers, jobs)

    def tries(
        self,
        count: int,
        *,
        matches: int | None = None,
        seed: Seed = None,
        jobs: int | None = None,
        **how: Unpack[How],
    ) -> Deals:
        """The deals that match among `count` tries, stopping after `matches` of them."""
        numbers, job = deal_numbers(1, count), Job(self._blueprint, request_of(how), "matches")
        return Tries(job, job.seed(seed), numbers, jobs, matches)

    def array(
        self,
        count: int,
        *,
        form: str = "cards",
        first: int = 1,
        seed: Seed = None,
        jobs: int | None = None,
        **how: Unpack[How],
    ) -> Any:
        """The same deals as `deals` gives, as a NumPy array of "cards", "owners" or "one-hot"."""
        from .dealing.arrays import to_array

        deals = self.deals(count, first=first, seed=seed, jobs=jobs, **how)
        return to_array(deals, self.table, count, form)

    def sort(self, cards: Iterable[Card | str], **facts: str | int) -> tuple[Card, ...]:
        """Sort a hand again once more is known: `game.sort(hand, trump="hearts")`."""
        blueprint, deck = self._blueprint, self.deck
        known = {**blueprint.plan.facts, **facts}
        rank = {card: at for at, card in enumerate(blueprint.hooks.sort_order(deck, known))}
        held = [
            card if isinstance(card, Card) and card in deck[card.index : card.index + 1]
            else deck.card(str(card))
            for card in card_list(cards)
        ]  # fmt: skip
        return tuple(sorted(held, key=lambda card: rank.get(card.index, len(rank))))

    def write(
        self,
        deals: Iterable[Deal],
        *outputs: Path | BinaryIO,
        format: str | None = None,
        view: str | None = None,
        progress: Progress = None,
    ) -> int:
        """Write deals to files, or to standard output, and return how many there were.

        A file's extension picks its format, and the file is replaced only once it is whole.
        """
        return write(self._blueprint, deals, outputs, format, view, progress)

    def read(self, path: Path) -> Iterable[Deal]:
        """The deals in a file of ours, or in a format that a plugin reads."""
        from .formats.reading import read

        return read(self._blueprint, path)

    def make_deal(
        self, hands: Mapping[str, Iterable[Card | str]], number: int = 1, **facts: object
    ) -> Deal:
        """A deal from elsewhere. `hands` names seats and piles, which must hold the whole deck."""
        from .formats.reading import make_deal

        return make_deal(self.table, hands, number, facts)

    def simulate(
        self,
        count: int | None = None,
        *,
        matches: int | None = None,
        averages: Expressions = (),
        frequencies: Expressions = (),
        seed: Seed = None,
        jobs: int | None = None,
        executor: Executor | None = None,
        progress: Progress = None,
        **how: Unpack[How],
    ) -> Simulation:
        """Statistics over `count` tries, or over so many matches; with both, whichever is first."""
        from .analysis.simulation import simulate

        job = Job(self._blueprint, request_of(how), "matches" if count is None else "tries")
        measures = [[it] if isinstance(it, str) else it for it in (averages, frequencies)]
        return simulate(
            job, seed, count, matches, measures[0], measures[1], jobs, executor, progress
        )

    def odds(
        self,
        where: Where | None = None,
        *,
        give: Give | None = None,
        shuffle: str | None = None,
        count: int | None = None,
        seed: Seed = None,
        jobs: int | None = None,
        progress: Progress = None,
    ) -> Odds:
        """How likely a condition is. If it cannot be counted, `count` tries estimate it."""
        from .analysis.odds import odds

        job = Job(self._blueprint, Request(shuffle, None, where, give), "tries")
        if job.conditions[0].always and where is None:
            raise InputError("odds need a condition; give --where")
        return odds(job, seed, count, jobs, progress)

    def audit(
        self,
        count: int | None = None,
        *,
        shuffle: str | Sequence[str] | None = None,
        generator: str | None = None,
        deals: Iterable[Deal] | None = None,
        seed: Seed = None,
        jobs: int | None = None,
        progress: Progress = None,
    ) -> Audit:
        """Look for bias in `count` shuffles of this deck, or in the hands of some deals."""
        from .analysis.audit import audit_deals, audit_shuffle

        if deals is not None:
            return audit_deals(self.table, deals)
        request = Request(shuffle, generator, "1", {})
        return audit_shuffle(self._blueprint, request, count, seed, jobs, progress)

    def parser(self, text: str, name: str = "script") -> Parser:
        """A reader for a script that has this game's expressions among statements of its own."""
        from .conditions.parser import Parser

        return Parser(text, name, new_scope(self._blueprint), script=True)

    def evaluator(self, expressions: Sequence[str | Formula]) -> Callable[[Batch], list[Any]]:
        """A function that gives, for each expression, its values over a batch of deals."""
        job = Job(self._blueprint, Request(where="1", give={}), "tries")
        formulas = [job.formula(it, "expression") for it in expressions]
        measures = Measures([formula._expr for formula in formulas], formulas)

        def evaluate(batch: Batch) -> list[Any]:
            self.table._require_same(batch.table)
            return measures.evaluate(batch)

        return evaluate
