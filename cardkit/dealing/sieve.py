"""Splits a long condition in two, so that most tries fail on a short part of it."""

from collections.abc import Sequence
from operator import and_

from ..conditions.condition import Condition
from ..conditions.graph import all_of, conjuncts, operands_first
from ..conditions.nodes import TRUE, either
from ..conditions.program import Compiled
from ..core.program import Program
from ..model.randomness import FIXED_SEED
from .sample import Source

_SAMPLE, _MOST_PARTS = 256, 64
#: A shorter condition costs less than the deal itself.
_LONG = 100
#: Dropping lanes has a cost too, so the first part must let no more than this share through.
_MOST_LET_THROUGH = 0.2


def sieve_for(source: Source, condition: Condition) -> Sequence[Program]:
    """Return the C tests that discard tries which cannot match, in the order to run them.

    However they are split for speed, together they pass just what the condition's screen does,
    and any deal that may be thrown in.
    """
    if source.redeal:  # a deal that is thrown in may give way to one that matches
        screen = either(source.redeal.screen, condition.screen)
        return [] if screen is TRUE else [Compiled([screen]).program]
    whole, parts = [test.program for test in condition.tests], conjuncts(condition.screen)
    if not (source.dealer and 1 < len(parts) <= _MOST_PARTS and condition.tests[0].cost > _LONG):
        return whole
    sample = source.deal(FIXED_SEED, range(1, _SAMPLE + 1), None)
    passes = dict(zip(parts, Compiled(parts).evaluate(sample), strict=True))
    sizes = {part: len(operands_first([part])) for part in parts}
    # The parts that reject the most tries for their size come first.
    parts.sort(key=lambda part: (sum(passes[part]) - _SAMPLE) / sizes[part])
    through, half = [1] * _SAMPLE, len(operands_first([condition.screen])) // 2
    for count, part in enumerate(parts[:-1], 1):
        if len(operands_first(parts[:count])) > half:
            break
        through = list(map(and_, through, passes[part]))
        if sum(through) <= _MOST_LET_THROUGH * _SAMPLE:
            return [Compiled([all_of(group)]).program for group in (parts[:count], parts[count:])]
    return whole
