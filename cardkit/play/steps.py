"""The named steps of a plan, for a play that starts part way through them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ..model.plan import Plan, Step, steps_of, total_rotation
from ..model.table import Table, table_data


class Stage(NamedTuple):
    """A named step, such as the flop, with the unnamed ones before it, such as its burn."""

    name: str
    steps: Sequence[Step]


class StepsDealt(NamedTuple):
    """How far a deal has got, going by the number of cards in each place."""

    stages_dealt: int
    #: The step that dealt each slot of each place, or None if the plan does not give these sizes.
    slots: Mapping[str, Sequence[Step]] | None


def stages_of(table: Table, number: int) -> Sequence[Stage]:
    """Return the stages of one deal in order, with those that only a play deals."""
    return _stages(table, _rotation(table, number))


def progress_of(table: Table, number: int, sizes: Mapping[str, int]) -> StepsDealt:
    """Return how far the deal of this number has got, if its places hold so many cards."""
    held = {name: size for name, size in sizes.items() if size}
    found = _stops(table, _rotation(table, number))
    for progress in found:
        if held == {name: len(steps) for name, steps in (progress.slots or {}).items()}:
            return progress
    return StepsDealt(found[0].stages_dealt, None)


def _ends(plan: Plan) -> list[int]:
    """Return how many steps have been taken at the end of each stage."""
    steps = enumerate([*plan.steps, *plan.later_steps], 1)
    return sorted({step.name: end for end, step in steps if step.name}.values())


def _rotation(table: Table, number: int) -> int:
    return total_rotation(table_data(table).plan, number) % len(table.seats)


def _rotated(table: Table, steps: Sequence[Step], by: int) -> list[Step]:
    moved = dict(zip(table.seats, table.seats[by:] + table.seats[:by], strict=True))
    return [replace(step, to=moved[step.to]) if by and step.to in moved else step for step in steps]


@lru_cache(maxsize=64)
def _stages(table: Table, rotation: int) -> list[Stage]:
    """Return the plan's steps grouped into stages, with the seats turned by `rotation`."""
    plan = table_data(table).plan
    steps = _rotated(table, [*plan.steps, *plan.later_steps], rotation)
    ends = _ends(plan)
    starts = [0, *ends]
    if plan.later_steps and len(plan.steps) not in starts:  # the opening deal is always finished
        starts[sum(end < len(plan.steps) for end in ends)] = len(plan.steps)
    return [
        Stage(steps[end - 1].name, steps[start:end])
        for start, end in zip(starts, ends, strict=False)
    ]


@lru_cache(maxsize=64)
def _stops(table: Table, rotation: int) -> list[StepsDealt]:
    """Return each point at which the opening deal may stop, starting with its end."""
    plan, stops = table_data(table).plan, []
    ends = [end for end in _ends(plan) if end <= len(plan.steps)]
    for end in sorted({len(plan.steps), *ends}, reverse=True):
        slots: dict[str, list[Step]] = {}
        for step in _rotated(
            table, steps_of(replace(plan, steps=plan.steps[:end]), table.deck), rotation
        ):
            if step.cards:
                slots.setdefault(step.to, []).extend([step] * step.cards)
        stops.append(StepsDealt(sum(other <= end for other in ends), slots))
    return stops
