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
from ..support.translation import translate
from .changes import changes


def wrong_shuffles(number: int) -> str:
    """Return the sentence for a play whose deal is right but whose later shuffles are not."""
    return translate(
        "deal {} is right, but the shuffles of its play do not follow from the secret", number
    )


def compare_play(run: Run, numbers: range, saved: Mapping[str, Any]) -> tuple[int, str]:
    """Return a saved play's deal number, and a sentence on how it differs or else "".

    Resuming makes every move again, so only the deal and the key are left to check.
    """
    number = resume(run.job.blueprint, saved).now.number
    if number not in numbers:
        return number, translate("deal {} was not committed", number)
    ((deal,),) = run.deals(range(number, number + 1))
    starts = [json.loads(json.dumps(start.play().to_dict())) for start in _starts(deal)]
    theirs = _by_place(saved["deal"])
    found = [list(changes(_by_place(start["deal"]), theirs)) for start in starts]
    if all(found):
        return number, translate("deal {} differs in {}", number, min(found, key=len)[0])
    if saved["key"] != starts[0]["key"] or "midway" in saved:
        return number, wrong_shuffles(number)
    return number, ""


def _starts(deal: Deal) -> Iterator[Deal]:
    """Yield each deal that a play may start from: the whole, and that after each named step."""
    yield deal
    for step in step_names(table_data(deal.table).plan):
        with suppress(InputError):  # a plugin has moved the cards, so there is no going back
            yield deal.until(step)


def _by_place(deal: Mapping[str, Any]) -> dict[str, Any]:
    """Return a saved deal with its places keyed by name, so that `changes` can name them."""
    places = {
        place["name"]: {**place, "cards": " ".join(place["cards"])} for place in deal["places"]
    }
    return {**deal, "places": places}
