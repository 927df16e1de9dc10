"""The Ask screen, which has a form for each question."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from ...plugging.blame import blaming
from ...plugging.discovery import installed_entries
from ...plugging.registry import Entry
from ...support.errors import InputError, NoMatchError, PluginError, unknown
from ...support.translation import translate
from ..forms import Answer, Form, Screen, holds
from ..games import listed_games
from ..page_words import notes_of
from ..questions import QuestionForm, question_title
from ..rendering import render_own, scoped
from ..results import Result, StoredResult
from ..setups import AS_DEALT, DECK, OWN, RULES
from ..time_limit import time_limit
from .odds import QUESTIONS

#: How long an answer that follows the form may take, unless the request gives a `#patience`.
_PATIENCE_SECONDS = 1
_DOCUMENTS = {"rules": RULES, "deck": DECK}


class _Chosen(NamedTuple):
    """The question that the form shows."""

    name: str
    plugin: str
    form: QuestionForm

    @property
    def answer_field(self) -> str:
        return f"answer.{self.name}"

    @property
    def tried_field(self) -> str:
        """The field that says what was last tried unasked, so that it is not tried again."""
        return f"tried.{self.name}"

    def notice(self) -> str:
        return str(self.form.cls.notice()) if hasattr(self.form.cls, "notice") else ""


def questions() -> dict[str, Entry]:
    """Return every question by name. The page's own come first, and keep their names."""
    own = {name: Entry(cls) for name, cls in QUESTIONS.items()}
    return own | {name: entry for name, entry in installed_entries("questions") if name not in own}


@contextmanager
def _asking(form: Form) -> Iterator[_Chosen]:
    """Yield the chosen question, and blame its plugin for any fault in the block."""
    name = form["question"] or next(iter(QUESTIONS))
    if not (entry := Entry(QUESTIONS[name]) if name in QUESTIONS else questions().get(name)):
        raise InputError(unknown("question", name, questions()))
    with blaming(entry.plugin, f"its question {name}"), scoped(f"ask.{name}"):
        yield _Chosen(name, entry.plugin, QuestionForm(entry.value, form))


def _html() -> str:
    forms, titles = {}, {}
    names = {"games": listed_games(), "own": OWN, "as_dealt": AS_DEALT}
    for name in questions():
        with _asking(Form({"question": name})) as chosen:
            titles[name] = question_title(chosen.form.cls)
            forms[name] = render_own("question", question=name, form=chosen.form, **names)
    return render_own("ask_screen", titles=titles, forms=forms)


def draw(form: Form) -> Answer:
    """Draw the widgets and the stored answer, and say how to bring that answer up to date."""
    with _asking(form) as chosen:
        parts = {"ask-notice": render_own("notice", notice=chosen.notice())}
        for name, widget in chosen.form.widgets.items():
            with suppress(InputError):  # it stays as it is, and the answer says what is wrong
                parts[f"ask.{chosen.name}-{name}"] = widget.html()
        stored, asked = StoredResult.parse(form[chosen.answer_field]), chosen.form.digest()
        is_old, tried = not stored or stored.asked != asked, form[chosen.tried_field]
        next_job = ""
        if not (stored or tried) and chosen.form.is_blank():
            next_job = "first_example"
        elif is_old and tried != asked and getattr(chosen.form.cls, "is_quick", False):
            next_job = "follow"
        details = stored and stored.result.details and chosen.form.cls.show(stored.result.details)
        state = {"stored": stored, "is_old": is_old, "is_followed": bool(next_job)}
        parts["ask-answer"] = render_own("answer", details=details, **state)
        parts["ask-brief"] = render_own("brief", **state)
    return Answer(parts, next_job=next_job)


def _results(chosen: _Chosen) -> Iterator[StoredResult]:
    """Yield each result that a question gives, marked as partial, and then the last as whole."""
    form, stored = chosen.form, None
    with warnings.catch_warnings(record=True) as caught:
        found = form.question().answer()
        for result in found if isinstance(found, Iterator) else [found]:
            if not isinstance(result, Result):
                result = Result(translate(question_title(form.cls)), text=str(result))
            if result.command:
                result = replace(result, command=[*result.command, *form.flags()])
            stored = StoredResult(result, form.digest(), form.files(), notes_of(caught), True)
            if isinstance(found, Iterator):
                yield stored
    if stored:
        yield replace(stored, is_partial=False)


def _storing(chosen: _Chosen, stored: StoredResult) -> Answer:
    fields = {chosen.answer_field: str(stored), "drawn": stored.result.seed or ""}
    # Undo would bring back an older answer, only for a quick one to replace it at once.
    is_undoable = not getattr(chosen.form.cls, "is_quick", False)
    return Answer(
        fields=fields,
        announcement=stored.result.headline,
        keep_if_stale=True,
        is_undoable=is_undoable,
    )


def answer(form: Form) -> Iterator[Answer]:
    """Yield the question's answer, after any that it gives on the way."""
    with _asking(form) as chosen:
        for stored in _results(chosen):
            yield _storing(chosen, stored)


def follow(form: Form) -> Answer:
    """Answer as far as can be done quickly. A form that is still blank gets no complaint."""
    with _asking(form) as chosen:
        last = StoredResult.parse(form[chosen.answer_field])
        if last and last.asked == chosen.form.digest():  # the user asked for it in the meantime
            return Answer()
        last, patience = None, form.whole_number("#patience", 1, 3600) or _PATIENCE_SECONDS
        try:
            with time_limit(patience):
                for last in _results(chosen):  # noqa: B007
                    pass
        except (InputError, NoMatchError) as error:
            if isinstance(error, PluginError) or not chosen.form.is_blank():
                raise
        if last:
            return _storing(chosen, last)
        return Answer(fields={chosen.tried_field: chosen.form.digest()})


def example(form: Form) -> Answer:
    """Replace the question with its example, whose texts go into new documents."""
    with _asking(form) as chosen:
        own = (name for name in chosen.form.texts() if not holds(DECK, name))
        return _filled_in(chosen, dict.fromkeys(own, "") | chosen.form.example())


def first_example(form: Form) -> Answer:
    """Fill a blank form with its example. A field that another question has filled in stays."""
    with _asking(form) as chosen:
        typed = chosen.form.texts() if chosen.form.is_blank() else chosen.form.example()
        fields = {name: text for name, text in chosen.form.example().items() if name not in typed}
        return _filled_in(chosen, fields)


def _filled_in(chosen: _Chosen, fields: dict[str, str]) -> Answer:
    kinds = (key for key, kind in _DOCUMENTS.items() if any(holds(kind, name) for name in fields))
    return Answer(
        fields=fields | {chosen.tried_field: "example"},
        new_documents=dict.fromkeys(kinds, translate("The example")),
        next_job="" if chosen.notice() else "answer",
    )


def press(form: Form) -> Answer:
    """Let a widget act on one of its own controls."""
    name, _, button = form["at"].partition(" ")
    with _asking(form) as chosen:
        if name not in chosen.form.widgets:  # the user has gone on to another question
            return Answer()
        return Answer(fields=dict(chosen.form.widgets[name].press(button)))


_JOBS = (draw, answer, follow, example, first_example, press)
SCREEN = Screen("Ask", _html, {job.__name__: job for job in _JOBS}, _DOCUMENTS)
