"""The facts of deals: those that the plan implies, and then the plugins'."""

from collections.abc import Sequence
from functools import cache

from ..core.stream import hook_random
from ..model.batch import BatchData, Fact
from ..model.randomness import Random
from ..rulefiles.blueprint import Blueprint


def has_fixed_facts(blueprint: Blueprint) -> bool:
    """Return whether every deal has just the constant facts of the plan."""
    annotates = blueprint.hooks.users("cardkit_annotate")
    return not (annotates or blueprint.upcards.choices or blueprint.plan.rotate)


def facts_of(
    blueprint: Blueprint, generator: str, extra: Sequence[Fact], batch: BatchData
) -> list[Fact]:
    """Return a batch's facts: the plan's, the upcards', any `extra`, and then the plugins'."""
    plan, seats = blueprint.plan, blueprint.plan.seats
    facts = [Fact(name, [value] * len(batch), True) for name, value in plan.facts.items()]
    for name in blueprint.upcards.choices:
        codes = batch.records.upcard_codes()
        values = {code: blueprint.upcards.facts(code)[name] for code in set(codes)}
        facts.append(Fact(name, [values[code] for code in codes], True))
    if plan.rotate:
        start = next((seats.index(step.to) for step in plan.steps if step.to in seats), 0)
        firsts = [seats[(start + number - 1) % len(seats)] for number in batch.numbers]
        facts.append(Fact("first", firsts, True))

    @cache
    def random(row: int) -> Random:
        return hook_random(
            batch.key, batch.numbers[row], batch.attempt(row), "annotating", generator
        )

    return blueprint.hooks.annotate(batch, [*facts, *extra], random)
