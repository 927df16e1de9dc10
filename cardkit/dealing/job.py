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
from .shortfall import counts_no_deal, impossible
from .sieve import sieve_for

#: A deal's number has six bytes of its stream's address.
MAX_NUMBER = 2**48 - 1


class Job(NamedTuple):
    """It never changes, so threads share it, and a game keeps it for the next such request."""

    spec: DealSpec
    purpose: Purpose
    method: Method
    #: One for each kind of deal in a lesson; otherwise one.
    searches: tuple[Search, ...]

    @property
    def blueprint(self) -> Blueprint:
        return self.spec.blueprint

    @property
    def rnd_uses(self) -> frozenset[int]:
        return frozenset[int]().union(*(search.condition.rnd_uses for search in self.searches))

    def seed(self, seed: object) -> Seed:
        return seed_for(self.blueprint, self.method, seed)


def seed_for(blueprint: Blueprint, method: Method, seed: object) -> Seed:
    """The one that was given, or else the rule file's, or else a new one."""
    rules = blueprint.rules
    if seed is None and rules.settings.seed is not None:
        with rules.locating("seed"):
            return method.seed(rules.settings.seed)
    return seed if isinstance(seed, Seed) else method.seed(seed)


def job_for(spec: DealSpec, purpose: Purpose) -> Job:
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
            count = cache(partial(counts_no_deal, kind))
            searches.append(Search(sources[key], kind.condition, kind, names[kind], sieve, count))
    except ImpossibleError as error:
        culprit = next((it for it in kinds if it.condition.screen in error.args), kinds[0])
        raise impossible(culprit, names[culprit]) from None
    return Job(spec, purpose, method, tuple(searches))
