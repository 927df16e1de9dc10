"""A request with nothing left to decide."""

from functools import cache, partial
from typing import NamedTuple

from ..conditions.nodes import TRUE
from ..model.randomness import Seed
from ..rulefiles.blueprint import Blueprint
from .choice import Purpose, choose_method
from .methods import Method
from .methods.stacked import ImpossibleError
from .request import DealSpec
from .sample import Source
from .search import Search
from .shortfall import impossible_error, is_counted_impossible
from .sieve import sieve_for


class Job(NamedTuple):
    """A request with its method and searches.

    It never changes, so threads share it, and a game keeps it for the next such request.
    """

    spec: DealSpec
    purpose: Purpose
    method: Method
    #: A lesson has a search for each kind of deal, and any other job has just one.
    searches: tuple[Search, ...]

    @property
    def blueprint(self) -> Blueprint:
        return self.spec.blueprint

    @property
    def rnd_uses(self) -> frozenset[int]:
        """The uses of `rnd()` in all of its conditions."""
        return frozenset[int]().union(*(search.condition.rnd_uses for search in self.searches))

    def seed(self, seed: object) -> Seed:
        return seed_for(self.blueprint, self.method, seed)


def seed_for(blueprint: Blueprint, method: Method, seed: object) -> Seed:
    """Return the seed that was given, or else the rule file's, or else a new one."""
    rules = blueprint.rules
    if seed is None and rules.settings.seed is not None:
        with rules.locating("seed"):
            return method.seed(rules.settings.seed)
    return seed if isinstance(seed, Seed) else method.seed(seed)


def job_for(spec: DealSpec, purpose: Purpose) -> Job:
    """Choose a method and prepare the searches. Raise `NoMatchError` if no deal can match."""
    kinds = spec.by_kind if purpose.by_kind else [spec]
    lesson = spec.blueprint.rules.settings.kinds if purpose.by_kind else ()
    names = dict(zip(kinds, [kind.name for kind in lesson] or [""], strict=True))
    try:
        method, searches = choose_method(kinds, purpose), []
        sources: dict[object, Source] = {}
        for kind in kinds:
            target = kind.condition.screen if purpose.searches and method.narrows else TRUE
            if (key := (id(kind.given), target)) not in sources:
                sources[key] = Source(kind, method, method.sampler(kind, target))
            sieve = sieve_for(sources[key], kind.condition)
            disproof = cache(partial(is_counted_impossible, kind))
            searches.append(
                Search(sources[key], kind.condition, kind, names[kind], sieve, disproof)
            )
    except ImpossibleError as error:
        culprit = next((kind for kind in kinds if kind.condition.screen in error.args), kinds[0])
        raise impossible_error(culprit, names[culprit]) from None
    return Job(spec, purpose, method, tuple(searches))
