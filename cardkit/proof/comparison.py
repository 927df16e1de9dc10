"""Says how played deals differ from those that a seed gives."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from ..dealing.deals import numbered
from ..dealing.pipeline import Run
from ..formats.reading import read
from ..model.deal import Deal
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError, NoMatchError, quote
from ..support.files import Path

MOST_DIFFERENCES = 10


def changes(committed: Any, other: Any, path: str = "") -> Iterator[str]:
    if isinstance(committed, dict) and isinstance(other, dict):
        for key in dict.fromkeys([*committed, *other]):
            yield from changes(committed.get(key), other.get(key), f"{path} {key}".strip())
    elif committed != other:
        yield f"{path} ({quote(committed)} against {quote(other)})"


def compare(run: Run, numbers: range, paths: Iterable[Path]) -> list[str]:
    differences: list[str] = []
    seen: set[int] = set()
    expected: Iterator[Deal] = iter(())
    wrong = following = 0
    try:
        for played in chain.from_iterable(read(run.job.blueprint, path) for path in paths):
            if played.number not in numbers:
                difference = "was not committed"
            else:
                if played.number != following:
                    expected = numbered(run, range(played.number, numbers.stop))
                difference, following = (
                    _difference(run.job.blueprint, next(expected), played),
                    played.number + 1,
                )
                seen.add(played.number)
            wrong += bool(difference)
            if difference and wrong <= MOST_DIFFERENCES:
                differences.append(f"deal {played.number} {difference}")
    except (InputError, NoMatchError) as error:
        return [*differences, str(error)]
    if wrong >= len(seen) > 0:
        differences.insert(0, "every deal differs; is the public value right?")
    if missing := len(numbers) - len(seen):
        first = next(number for number in numbers if number not in seen)
        more = f", and {missing - 1:,} more" if missing > 1 else ""
        differences.append(f"deal {first} is missing{more}")
    return differences


def _difference(blueprint: Blueprint, expected: Deal, played: Deal) -> str:
    held = {**played.hands, **played.piles}
    places = zip({**expected.hands, **expected.piles}.items(), blueprint.sorted_places, strict=True)
    for (name, cards), is_sorted in places:
        dealt, found = [it.code for it in cards], [it.code for it in held[name]]
        if sorted(dealt) != sorted(found):
            stray = [code for code in found if found.count(code) > dealt.count(code)]
            return f"differs: {name} " + (
                f"should not hold {' '.join(stray[:5])}" if stray else "lacks cards"
            )
        if dealt != found and not (is_sorted and len(blueprint.orders[0]) == len(blueprint.deck)):
            return f"differs: the cards of {name} are in another order"
    ours, theirs = (
        {"face_up": it.to_dict().get("face_up"), **it.facts} for it in (expected, played)
    )
    if played.shuffle is None:  # other programs' formats keep only some facts, and respell titles
        shared = (ours.keys() & played.facts.keys()) - blueprint.plan.facts.keys()
        ours, theirs = ({key: it[key] for key in sorted(shared)} for it in (ours, theirs))
    return next((f"differs in {change}" for change in changes(ours, theirs)), "")
