"""The choices by which weighted holdings are drawn for several seats. See ck_choice."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from ..core.contest import Choice

#: The weight of each holding of one seat, in the order of its list.
Weights = Mapping[int, int]
_MOST_STEPS, _PROBES = 3_000_000, 12


def chance_to_fit(seats: Sequence[Weights]) -> float:
    """Estimate the chance that holdings which are drawn one for each seat share no card.

    It follows a few fixed paths through the seats, so it is the same on every machine.
    """
    total = 0.0
    for probe in range(_PROBES):
        taken, chance = 0, 1.0
        for seat, weights in enumerate(seats):
            if not (free := [held for held in weights if not held & taken]):
                chance = 0
                break
            chance *= sum(map(weights.__getitem__, free)) / sum(weights.values())
            taken |= free[(7919 * probe + 104_729 * seat) * (probe + seat + 1) % len(free)]
        total += chance
    return total / _PROBES


def separate_choices(seats: Sequence[Weights]) -> list[Choice]:
    """Return choices that draw each seat by itself, so that holdings which clash need a new try."""
    choices: list[Choice] = []
    following = (0, 0)
    for weights in reversed(seats):
        following = _append(
            choices, [(index, weight, following) for index, weight in enumerate(weights.values())]
        )
    return [*choices, (0, 0, *following)]


def joint_choices(seats: Sequence[Weights]) -> list[Choice] | None:
    """Return choices in which no holdings clash, or None if there would be too many.

    Each is weighed by the ways to give the later seats their holdings. The list is empty if there
    is no way at all.
    """
    layers, steps = [{0}], 0
    for weights in seats[:-1]:
        if (steps := steps + len(layers[-1]) * len(weights)) > _MOST_STEPS:
            return None
        layers.append(
            {taken | held for taken in layers[-1] for held in weights if not held & taken}
        )
    if steps + len(layers[-1]) * len(seats[-1]) > _MOST_STEPS:
        return None
    choices: list[Choice] = []
    #: For each set of taken cards that can be completed: the weight of the ways, and their choices.
    ends: dict[int, tuple[int, tuple[int, int]]] | None = None
    for weights, layer in zip(reversed(seats), reversed(layers), strict=True):
        later, ends = ends, {}
        for taken in sorted(layer):
            options = [
                (index, weight * end[0], end[1])
                for index, (held, weight) in enumerate(weights.items())
                if not held & taken
                and (end := (1, (0, 0)) if later is None else later.get(taken | held))
            ]
            if options:
                ends[taken] = (sum(weight for _, weight, _ in options), _append(choices, options))
    return [*choices, (0, 0, *ends[0][1])] if ends else []


def _append(
    choices: list[Choice], options: Sequence[tuple[int, int, tuple[int, int]]]
) -> tuple[int, int]:
    """Add a run of choices, each a holding, a weight and what follows. Return start and size."""
    start, sums = len(choices), list(accumulate(weight for _, weight, _ in options))
    for (holding, _, following), up_to in zip(options, sums, strict=True):
        choices.append((max((up_to << 32) // sums[-1] - 1, 0), holding, *following))
    return start, len(options)
