"""The facts of deals: those that the plan implies, and then the plugins'."""

from collections.abc import Sequence
from functools import cache

from ..core.stream import hook_random
from ..model.batch import Dealt, Fact
from ..model.randomness import Random
from ..rulefiles.blueprint import Blueprint


def has_fixed_facts(blueprint: Blueprint) -> bool:
    """Whether every deal has just the plan's own."""
    annotates = blueprint.hooks.users("cardkit_annotate")
    return not (annotates or blueprint.turned.choices or blueprint.plan.rotate)


def facts_of(
    blueprint: Blueprint, generator: str, extra: Sequence[Fact], dealt: Dealt
) -> list[Fact]:
    plan, seats = blueprint.plan, blueprint.plan.seats
    facts = [Fact(name, [value] * len(dealt), True) for name, value in plan.facts.items()]
    for name in blueprint.turned.choices:
        numbers = dealt.records.all_turned()
        values = {number: blueprint.turned.facts(number)[name] for number in set(numbers)}
        facts.append(Fact(name, [values[number] for number in numbers], True))
    if plan.rotate:
        start = next((seats.index(step.to) for step in plan.steps if step.to in seats), 0)
        firsts = [seats[(start + number - 1) % len(seats)] for number in dealt.numbers]
        facts.append(Fact("first", firsts, True))

    @cache
    def random(row: int) -> Random:
        return hook_random(
            dealt.key, dealt.numbers[row], dealt.attempt(row), "annotating", generator
        )

    return blueprint.hooks.annotate(dealt, [*facts, *extra], random)
