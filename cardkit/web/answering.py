"""Answers the page's requests, from JSON to JSON. Both back ends call this."""

import json
import re
import warnings
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

from ..support.activity import listening, meter
from ..support.errors import CardkitWarning, InputError, NoMatchError, unknown
from ..support.jsontext import loads
from ..support.translation import speaking, translate
from .forms import Answer, Form
from .rendering import LANGUAGES
from .screens import ask, boards, deal, sheets

MAX_REQUEST = 4 * 2**20
JOBS = deal.JOBS | boards.JOBS | sheets.JOBS | ask.JOBS
_MOST_FIELDS, _MOST_NOTES, _SECONDS_BETWEEN_REPORTS = 1000, 8, 0.1
#: Finds the field in an error's location. `rules.yaml:3:5` is line 3 of the field `rules`, and
#: `--set cards` is the field `set.cards`.
_LOCATION = re.compile(r"(?:--set (?P<option>[\w.-]+)|(?P<field>\w+))[^:]*(?::(?P<line>\d{1,9}))?")


def answer(request: str, report: Callable[[str], object] = lambda progress: None) -> str:
    """Run the job that a request names, and return its answer or its error.

    During long work, `report` is called with the progress, which is also JSON.
    """
    with warnings.catch_warnings(record=True) as caught, _reporting(report):
        warnings.simplefilter("always", CardkitWarning)
        try:
            job, form = _parse_request(request)
            with speaking(form.lang):
                content = _answer_json(job(form))
        except (InputError, NoMatchError) as error:
            content = {"error": _error_json(error)}
    notes = dict.fromkeys(
        str(warning.message) for warning in caught if warning.category is CardkitWarning
    )
    return json.dumps(content | {"notes": list(notes)[:_MOST_NOTES]})


def _parse_request(request: str) -> tuple[Callable[[Form], Answer], Form]:
    """Check a request, and return its job and its form."""
    if len(request) > MAX_REQUEST:
        raise InputError(f"a request may be at most {MAX_REQUEST // 2**20} MiB")
    match loads(request):
        case {"job": str(job), "lang": lang, "fields": dict(fields)} if lang in LANGUAGES:
            if job not in JOBS:
                raise InputError(unknown("job", job, JOBS))
            if len(fields) > _MOST_FIELDS:
                raise InputError(f"a request may have at most {_MOST_FIELDS:,} fields")
            for name, value in fields.items():
                if not isinstance(value, str) or re.search("[\0\ud800-\udfff]", name + value):
                    with speaking(lang):
                        raise InputError(translate("this is not text"), name)
            return JOBS[job], Form(fields, lang)
    raise InputError("a request has a job, a lang and fields")


def _answer_json(result: Answer) -> dict[str, Any]:
    file = result.file and {"name": result.file[0], "base64": b64encode(result.file[1]).decode()}
    return {"parts": result.parts, "fields": result.fields, "file": file, "summary": result.summary}


def _error_json(error: InputError | NoMatchError) -> dict[str, Any]:
    """Describe an error for the page, with the field and line that it points at, if any."""
    if not (isinstance(error, InputError) and (found := _LOCATION.match(error.where))):
        return {"text": str(error), "message": str(error), "field": "", "line": 0}
    name = f"set.{found['option']}" if found["option"] else found["field"]
    line = int(found["line"] or 0)
    return {"text": str(error), "message": error.message, "field": name, "line": line}


@contextmanager
def _reporting(report: Callable[[str], object]) -> Iterator[None]:
    """Pass the progress of the block's work to `report`, at most ten times a second."""
    progress: dict[str, Any] = {"done": 0, "total": None, "words": ""}
    due = monotonic() + _SECONDS_BETWEEN_REPORTS

    def update(**changes: Any) -> None:
        nonlocal due
        progress.update(changes)
        if monotonic() >= due:
            due = monotonic() + _SECONDS_BETWEEN_REPORTS
            report(json.dumps({"progress": progress}))

    before = meter.set(lambda done, total: update(done=done, total=total))
    try:
        with listening(lambda words: update(words=words)):
            yield
    finally:
        meter.reset(before)
