"""The Ask screen, which has a form for each question."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...plugging.blame import blaming
from ...plugging.discovery import installed_entries
from ...plugging.registry import Entry
from ...support.errors import InputError, unknown
from ...support.translation import translate
from ..forms import Answer, Form, Screen
from ..games import listed_games, rule_files, settings_of
from ..questions import AS_DEALT, Result, ask, fields_of, restored, setup_of, stored, title_of
from ..rendering import render_own, scoped
from ..setups import DECK, OWN, RULES
from .odds import QUESTIONS


def questions() -> dict[str, Entry]:
    """Return every question by name. The page's own come first, and keep their names."""
    own = {name: Entry(cls) for name, cls in QUESTIONS.items()}
    return own | {name: entry for name, entry in installed_entries("questions") if name not in own}


def _chosen(form: Form) -> Entry:
    if (name := form["question"] or next(iter(QUESTIONS))) in QUESTIONS:
        return Entry(QUESTIONS[name])
    if name not in (known := questions()):
        raise InputError(unknown("question", name, known))
    return known[name]


def _html() -> str:
    forms, titles, games = {}, {}, listed_games()
    phrases = {
        phrase: meaning
        for name in rule_files()
        for phrase, meaning in settings_of(name).page.phrases.items()
    }
    for name, (cls, plugin) in questions().items():
        with blaming(plugin, f"declaring its question {name}"), scoped(f"ask.{name}"):
            titles[name] = title_of(cls)
            names = {"games": games, "own": OWN, "as_dealt": AS_DEALT, "phrases": phrases}
            forms[name] = render_own("question", fields=list(fields_of(cls)), **names)
    return render_own("ask_screen", titles=titles, forms=forms)


def _as_asked(cls: Any, form: Form) -> dict[str, str]:
    """Return all that an answer depends on, by which to tell later whether it is old."""
    asked = {"question": title_of(cls)}
    for field in fields_of(cls):
        is_game = field.control == "game"
        asked[field.name] = repr(setup_of(form, field.name)[:-1]) if is_game else form[field.name]
    return asked


def draw(form: Form) -> Answer:
    """Draw the stored answer, marked as old if the form no longer asks its question."""
    cls, plugin = _chosen(form)
    with blaming(plugin, "its question"):
        notice = cls.notice() if hasattr(cls, "notice") else ""
    result, asked, files = restored(form["answer"]) or (None, {}, {})
    is_old = asked != _as_asked(cls, form)
    answer = render_own("answer", result=result, is_old=is_old, files=files)
    return Answer({"ask-answer": answer, "ask-notice": render_own("notice", notice=notice)})


def answer(form: Form) -> Iterator[Answer]:
    """Yield the question's answer, after any that it gives on the way."""
    cls, plugin = _chosen(form)
    asked = _as_asked(cls, form)
    try:
        with blaming(plugin, "answering its question"):
            question = ask(cls, form)
            found = question.question.answer()
            for result in found if isinstance(found, Iterator) else [found]:
                if not isinstance(result, Result):
                    result = Result(translate(title_of(cls)), text=str(result))
                if result.command:
                    result = replace(result, command=[*result.command, *question.flags])
                fields = {
                    "answer": stored(result, asked, question.files),
                    "drawn": result.seed or "",
                }
                yield Answer(fields=fields, summary=result.headline, is_kept=True)
    except InputError as error:
        raise InputError(error.message, error.where or error.option) from None


SCREEN = Screen("Ask", _html, {"draw": draw, "answer": answer}, {"rules": RULES, "deck": DECK})
