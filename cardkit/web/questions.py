"""Questions: dataclasses whose options are the fields of a form, and which answer themselves."""

from collections.abc import Iterator, Mapping
from dataclasses import MISSING
from hashlib import sha256
from typing import Any, NamedTuple, get_args

from ..game import USUAL_GAME, Game
from ..rulefiles.deck_list import DeckList, read_text
from ..rulefiles.options import (
    alternatives,
    decode,
    default_of,
    format_option,
    options_of,
    shape_of,
)
from ..rulefiles.tree import Tree
from ..support.errors import InputError
from ..support.translation import translate
from .forms import Form
from .rendering import page_language
from .setups import LIST_FILE, Setup, chosen_setup
from .widgets import Widget

_OWN_FIELDS = ("question", "answer", "tried", "drawn", "deal", "at")


class QuestionField(NamedTuple):
    """One field of a question, as the form draws it."""

    name: str
    label: str
    hint: str
    #: "game", "deck", "widget", "choice", "lines", "number" or "text".
    control: str
    choices: Mapping[str, str]
    #: What an empty field stands for, if anything, and what the example puts there.
    default: str
    example: str
    #: A field must be filled in if it has no default, or an empty one that its example fills.
    is_required: bool


def question_title(cls: type) -> str:
    return (cls.__doc__ or cls.__name__).strip().splitlines()[0].rstrip(".")


def fields_of(cls: Any) -> Iterator[QuestionField]:
    """Yield the fields of a question. The first sentence of an option's help is its label."""
    listed = cls.choices() if hasattr(cls, "choices") else {}
    for name, (declared, kind) in options_of(cls).items():
        if name in _OWN_FIELDS:
            raise ValueError(f"the page has a field called {name}; give the option another name")
        label, _, hint = (declared.metadata.get("help") or name.capitalize()).partition(". ")
        default = "" if default_of(declared) is MISSING else format_option(default_of(declared))
        example, parts = declared.metadata.get("example", ""), alternatives(kind)
        choices: Mapping[str, str] = {}
        if kind is Game:
            control, default = "game", USUAL_GAME
        elif kind is DeckList:
            control, name = "deck", "list"
        elif isinstance(kind, type) and issubclass(kind, Widget):
            control = "widget"
        elif (
            name in listed or kind is bool or shape_of(kind if len(parts) == 1 else str) == "choice"
        ):
            words = {str(word): str(word) for word in get_args(kind)}
            usual = {"true": "Yes", "false": "No"} if kind is bool else words
            control, choices = "choice", listed.get(name) or usual
        elif shape_of(parts[0]) == "list":
            control, default = "lines", ""
        else:
            control = "number" if int in parts else "text"
        is_required = default_of(declared) in ((MISSING, "", ()) if example else (MISSING,))
        yield QuestionField(name, label, hint, control, choices, default, example, is_required)


class QuestionForm:
    """One question's part of the Ask screen's form."""

    def __init__(self, cls: Any, form: Form) -> None:
        self.cls, self._form, self._options = cls, form, options_of(cls)
        #: By the name of the question's option.
        self.fields = dict(zip(self._options, fields_of(cls), strict=True))
        self.widgets: dict[str, Widget] = {
            name: self._options[name][1](form, name, translate(field.label), self.value_of)
            for name, field in self.fields.items()
            if field.control == "widget"
        }

    def value_of(self, name: str) -> Any:
        """Return the value of one of the question's options. An error names its field."""
        field, (declared, kind) = self.fields[name], self._options[name]
        if field.control == "widget":
            return self.widgets[name]
        if field.control == "game":
            return chosen_setup(self._form, name).load()
        if field.control == "deck":
            return _read_deck(self._form)
        if self._form[name] or field.is_required:
            return _read_field(self._form, field, kind, declared.metadata)
        return default_of(declared)

    def question(self) -> Any:
        """Return the question that the form asks."""
        return self.cls(**{name: self.value_of(name) for name in self.fields})

    def _setups(self) -> list[Setup]:
        games = (field.name for field in self.fields.values() if field.control == "game")
        return [chosen_setup(self._form, name) for name in games]

    def flags(self) -> list[str]:
        """Return the flags that load its game on the command line."""
        return [flag for setup in self._setups() for flag in setup.flags]

    def files(self) -> dict[str, str]:
        """Return the texts of the files that its command reads, by name."""
        files = {name: text for setup in self._setups() for name, text in setup.files.items()}
        has_deck = any(field.control == "deck" for field in self.fields.values())
        return files | ({LIST_FILE: self._form.verbatim("list")} if has_deck else {})

    def _texts_of(self, name: str) -> dict[str, str]:
        """Return the form's fields that hold one option, less those that are empty."""
        texts = dict[str, str]()
        for key in (
            self.widgets[name].fields() if name in self.widgets else [self.fields[name].name]
        ):
            if key.endswith("."):
                texts |= {key + rest: text for rest, text in self._form.under(key[:-1]).items()}
            else:
                texts[key] = self._form[key]
        return {key: text for key, text in texts.items() if text}

    def texts(self) -> dict[str, str]:
        """Return all of the question's fields that are not empty."""
        return {key: text for name in self.fields for key, text in self._texts_of(name).items()}

    def digest(self) -> str:
        """Return a text that changes with the question, by which to tell that an answer is old."""
        # A slow answer is worth more in the other language than dimmed.
        lang = page_language() if getattr(self.cls, "is_quick", False) else ""
        setups = [setup._replace(lang="") for setup in self._setups()]
        return sha256(repr((sorted(self.texts().items()), setups, lang)).encode()).hexdigest()

    def is_blank(self) -> bool:
        """Return whether the user has not yet begun to fill in the form."""
        return all(
            set(self._texts_of(name).values()) <= {field.default}
            for name, field in self.fields.items()
            if field.is_required
        )

    def example(self) -> dict[str, str]:
        """Return the fields of the worked example."""
        fields = {field.name: field.example for field in self.fields.values() if field.example}
        return fields | dict(getattr(self.cls, "example", {}))


def _read_deck(form: Form) -> DeckList:
    form.required("list")
    return read_text(form.verbatim("list"), LIST_FILE)


def _read_field(form: Form, shown: QuestionField, kind: Any, limits: Mapping[str, Any]) -> Any:
    text = form.required(shown.name)
    if shown.choices and text not in shown.choices:
        raise InputError(translate("Pick one from the list."), shown.name)
    lines = [Tree(line, shown.name) for line in text.splitlines() if line.strip()]
    node = Tree(lines if shown.control == "lines" else text, shown.name)
    return decode(node, kind, translate(shown.label), limits)
