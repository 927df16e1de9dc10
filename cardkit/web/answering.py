"""Answers the page's requests, from JSON to JSON. Both back ends call this."""

import json
import re
import warnings
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from time import monotonic
from typing import Any, NamedTuple

from ..plugging.blame import blaming
from ..support.activity import listening, meter
from ..support.errors import CardkitWarning, InputError, NoMatchError, unknown
from ..support.files import only_files
from ..support.jsontext import loads
from ..support.translation import speaking, translate
from .forms import Answer, Form, Screen, all_fields, fields_read, holds
from .page_words import error_json, notes_of, too_rare
from .rendering import LANGUAGES, scoped
from .screens import screen_named

MAX_REQUEST = 4 * 2**20
_MOST_FIELDS, _SECONDS_BETWEEN_REPORTS = 2000, 0.1
Report = Callable[[str], object]


class _Request(NamedTuple):
    name: str
    screen: Screen
    plugin: str
    job: str
    form: Form
    lang: str


def answer(text: str, report: Report = lambda progress: None) -> str:
    """Run the job that a request names, and return its answer or its error.

    During long work, `report` is called with the progress, which is also JSON.
    """
    try:
        request = _parse_request(text)
    except InputError as error:
        return json.dumps(_answer_json(Answer(error=error), [], None) | {"notes": []})
    with warnings.catch_warnings(record=True) as caught, speaking(request.lang):
        warnings.simplefilter("always", CardkitWarning)
        content = _run(request, report)
        return json.dumps(content | {"notes": notes_of(caught)})


def _run(request: _Request, report: Report) -> dict[str, Any]:
    """Return a job's last answer as JSON, and report each of those that it yields."""
    content, before = _answer_json(Answer(), [], None), only_files.set({})
    try:
        with (
            scoped(request.name),
            blaming(request.plugin, "its screen"),
            _reporting(report) as update,
        ):
            found = request.screen.jobs[request.job](request.form)
            for each in [found] if isinstance(found, Answer) else found:
                content = _drawn(request, each)
                if each is not found:
                    update(so_far=content)
    except (InputError, NoMatchError) as error:
        error = error if isinstance(error, InputError) else too_rare(error)
        content |= {"error": error_json(error), "read": fields_read(request.form)}
    finally:
        only_files.reset(before)
    return content


def _drawn(request: _Request, result: Answer) -> dict[str, Any]:
    """Return a job's answer as JSON, with the screen drawn as it will be after that answer."""
    read = fields_read(request.form)
    if request.job == "draw":
        return _answer_json(result, read, read)
    if result.screen or request.form["#in_background"]:
        return _answer_json(result, read, None)
    started = [request.screen.documents[kind] for kind in result.new_documents]
    fields = all_fields(request.form).items()
    kept = {name: text for name, text in fields if not any(holds(kind, name) for kind in started)}
    drawing = request.screen.jobs["draw"](form := Form(kept).with_fields(result.fields))
    assert isinstance(drawing, Answer), "draw returns one answer"
    both = replace(
        result,
        parts=drawing.parts | result.parts,
        fields={**result.fields, **drawing.fields},
        announcement=result.announcement or drawing.announcement,
        error=result.error or drawing.error,
        next_job=result.next_job or drawing.next_job,
        background_job=drawing.background_job,
    )
    # If the drawing is only HTML, a change to what it read need not cost the job's own result.
    basis = fields_read(form)
    return _answer_json(both, read + basis if drawing.fields or drawing.error else read, basis)


def _parse_request(text: str) -> _Request:
    if len(text) > MAX_REQUEST:
        raise InputError(f"a request may be at most {MAX_REQUEST // 2**20} MiB")
    match loads(text):
        case {"screen": str(name), "job": str(job), "lang": lang, "fields": dict(fields)} if (
            lang in LANGUAGES
        ):
            screen, plugin = screen_named(name)
            if job not in screen.jobs:
                raise InputError(unknown("job", job, screen.jobs))
            if len(fields) > _MOST_FIELDS:
                raise InputError(f"a request may have at most {_MOST_FIELDS:,} fields")
            for key, value in fields.items():
                if not isinstance(value, str) or re.search("[\0\ud800-\udfff]", key + value):
                    with speaking(lang):
                        raise InputError(translate("this is not text"), key)
            return _Request(name, screen, plugin, job, Form(fields), lang)
    raise InputError("a request has a screen, a job, a lang and fields")


def _answer_json(result: Answer, read: list[str], basis: list[str] | None) -> dict[str, Any]:
    """Return an answer with the fields that were `read` for it, and those that drew its parts."""
    file = result.file and {"name": result.file[0], "base64": b64encode(result.file[1]).decode()}
    error = result.error and error_json(result.error)
    return vars(result) | {"file": file, "error": error, "read": read, "basis": basis}


@contextmanager
def _reporting(report: Report) -> Iterator[Callable[..., None]]:
    """Pass the progress of the block's work to `report`, at most ten times a second.

    An answer so far is passed on at once, since Stop may come before the next report.
    """
    progress: dict[str, Any] = {"done": 0, "total": None, "words": ""}
    due = monotonic() + _SECONDS_BETWEEN_REPORTS

    def update(**changes: Any) -> None:
        nonlocal due
        progress.update(changes)
        if monotonic() >= due or "so_far" in changes:
            due = monotonic() + _SECONDS_BETWEEN_REPORTS
            report(json.dumps({"progress": progress}))
            progress.pop("so_far", None)

    before = meter.set(lambda done, total: update(done=done, total=total))
    try:
        with listening(lambda words: update(words=words)):
            yield update
    finally:
        meter.reset(before)
