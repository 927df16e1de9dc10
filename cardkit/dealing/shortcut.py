"""One deal by one call into C, for games in which the pipeline's later stages do nothing."""

from collections.abc import Callable

from ..model.deal import Deal
from ..model.randomness import text_seed
from .facts import has_fixed_facts
from .job import Job


def shortcut_for(job: Job) -> Callable[[int, object], Deal] | None:
    """Return a function from a number and a seed to a deal, or `None` if the job needs more."""
    blueprint, method, (source, condition, *_) = job.blueprint, job.method, job.searches[0]
    if not (source.dealer and method.orders_pack and method.uniform and condition.always):
        return None
    if job.spec.kinds or blueprint.plan.turn is not None or not has_fixed_facts(blueprint):
        return None
    if blueprint.rules.settings.seed is not None or source.redeal or blueprint.keeps_order:
        return None
    record_of, table, shuffle = source.dealer.single_dealer(), blueprint.table, method.name
    facts, public = dict(blueprint.plan.facts), frozenset(blueprint.plan.facts)

    def deal(number: int, seed: object) -> Deal:
        text, key = text_seed(seed)
        return Deal(table, record_of(key, number), number, text, shuffle, facts, public)

    return deal
