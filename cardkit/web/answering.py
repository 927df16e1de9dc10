"""A request as JSON goes in, and an answer as JSON comes out. Both back ends call this."""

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
from ..support.translation import speaking
from .forms import Answer, Form
from .rendering import LANGUAGES
from .screens import ask, boards, deal, sheets

MAX_REQUEST = 4 * 2**20
JOBS = deal.JOBS | boards.JOBS | sheets.JOBS | ask.JOBS
_MOST_FIELDS, _MOST_NOTES, _SECONDS_BETWEEN_REPORTS = 1000, 8, 0.1
#: A field is named as the file or the flag that it becomes: `rules.yaml:3:5` or `--set cards`.
_LOCATION = re.compile(r"(?:--set (?P<option>[\w.-]+)|(?P<field>\w+))[^:]*(?::(?P<line>\d{1,9}))?")


def answer(request: str, report: Callable[[str], object] = lambda progress: None) -> str:
    """`report` hears of long work, also as JSON."""
    with warnings.catch_warnings(record=True) as caught, _reporting(report):
        warnings.simplefilter("always", CardkitWarning)
        try:
            job, form = _read(request)
            with speaking(form.lang):
                content = _content(job(form))
        except (InputError, NoMatchError) as error:
            content = {"error": _located(error)}
    notes = dict.fromkeys(str(it.message) for it in caught if it.category is CardkitWarning)
    return json.dumps(content | {"notes": list(notes)[:_MOST_NOTES]})


def _read(request: str) -> tuple[Callable[[Form], Answer], Form]:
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
                    raise InputError("this is not text", name)
            return JOBS[job], Form(fields, lang)
    raise InputError("a request has a job, a lang and fields")


def _content(result: Answer) -> dict[str, Any]:
    file = result.file and {"name": result.file[0], "base64": b64encode(result.file[1]).decode()}
    return {"parts": result.parts, "fields": result.fields, "file": file, "summary": result.summary}


def _located(error: InputError | NoMatchError) -> dict[str, Any]:
    if not (isinstance(error, InputError) and (found := _LOCATION.match(error.where))):
        return {"text": str(error), "message": str(error), "field": "", "line": 0}
    name = f"set.{found['option']}" if found["option"] else found["field"]
    line = int(found["line"] or 0)
    return {"text": str(error), "message": error.message, "field": name, "line": line}


@contextmanager
def _reporting(report: Callable[[str], object]) -> Iterator[None]:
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
