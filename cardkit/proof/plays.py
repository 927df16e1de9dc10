"""Says how a saved play differs from one that the committed deal and its shuffles allow."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from ..dealing.pipeline import Run
from ..model.deal import Deal
from ..model.plan import step_names
from ..model.table import table_data
from ..play.play import resume
from ..support.errors import InputError
from .changes import changes

RIGHT_DEAL = "is right, but the shuffles of its play do not follow from the secret"


def compare_play(run: Run, numbers: range, saved: Mapping[str, Any]) -> tuple[int, str]:
    """Resuming makes every move again, so what is left to check is the deal and the key."""
    number = resume(run.job.blueprint, saved).now.number
    if number not in numbers:
        return number, "was not committed"
    ((deal,),) = run.deals(range(number, number + 1))
    starts = [json.loads(json.dumps(it.play().to_dict())) for it in _starts(deal)]
    theirs = _by_place(saved["deal"])
    if all(found := [list(changes(_by_place(it["deal"]), theirs)) for it in starts]):
        return number, f"differs in {min(found, key=len)[0]}"
    if saved["key"] != starts[0]["key"]:
        return number, RIGHT_DEAL
    return number, ""


def _starts(deal: Deal) -> Iterator[Deal]:
    """A play may start after any named step, and deal the rest itself."""
    yield deal
    for step in step_names(table_data(deal.table).plan):
        with suppress(InputError):  # a plugin has moved the cards, so there is no going back
            yield deal.until(step)


def _by_place(deal: Mapping[str, Any]) -> dict[str, Any]:
    places = {it["name"]: {**it, "cards": " ".join(it["cards"])} for it in deal["places"]}
    return {**deal, "places": places}
