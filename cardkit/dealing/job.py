"""A request with nothing left to decide."""

from typing import NamedTuple

from ..conditions.nodes import TRUE
from ..model.randomness import Seed
from ..rulefiles.blueprint import Blueprint
from .choice import Purpose, choose_method
from .methods import Method
from .methods.stacked import ImpossibleError
from .request import Wanted
from .sample import Source
from .search import Search
from .shortfall import impossible
from .sieve import sieve_for

#: A deal's number has six bytes of its stream's address.
MAX_NUMBER = 2**48 - 1


class Job(NamedTuple):
    """It never changes, so threads share it, and a game keeps it for the next such request."""

    wanted: Wanted
    purpose: Purpose
    method: Method
    #: One for each kind of deal in a lesson; otherwise one.
    searches: tuple[Search, ...]

    @property
    def blueprint(self) -> Blueprint:
        return self.wanted.blueprint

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


def resolve(wanted: Wanted, purpose: Purpose) -> Job:
    conditions = wanted.by_kind if purpose.by_kind else [wanted.condition]
    try:
        method, searches = choose_method(wanted, conditions, purpose), []
        sources: dict[object, Source] = {}
        for condition in conditions:
            target = condition.screen if purpose.searches and method.narrows else TRUE
            if target not in sources:
                sources[target] = Source(wanted, method, method.sampler(wanted, target))
            sieve = sieve_for(sources[target], condition)
            searches.append(Search(sources[target], condition, sieve, wanted.max_tries))
    except ImpossibleError as error:
        culprit = next((it for it in conditions if it.screen in error.args), conditions[0])
        raise impossible(wanted, culprit.clauses()) from None
    return Job(wanted, purpose, method, tuple(searches))
