"""Questions: dataclasses whose options are the fields of a form, and which answer themselves."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import MISSING, asdict, dataclass, field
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
from ..support.jsontext import loads
from ..support.translation import translate
from .forms import Form
from .setups import LIST_FILE, Setup

#: What a field calls the game that is set up on the Deal screen.
AS_DEALT = "/deal"


@dataclass(frozen=True)
class Result:
    """The answer to a question. It is plain text, which the page lays out and stores."""

    #: The answer in a few words.
    headline: str
    #: What else is to be said, before any table.
    sentences: Sequence[str] = ()
    #: Rows of cells, of which the first has the headings. A cell's second line is printed small.
    table: Sequence[Sequence[str]] = ()
    #: A share from 0 to 1 to draw as a bar for each row, or for the headline if there is no table.
    bars: Sequence[float] = ()
    #: Text that is already laid out in lines.
    text: str = ""
    #: How the question was understood.
    understood: Sequence[str] = ()
    #: The words after `cardkit` of a command that gives the same answer.
    command: Sequence[str] = ()
    #: The seed of any sample, which a link may then hold.
    seed: str | None = None


def stored(result: Result, asked: Mapping[str, str], files: Mapping[str, str]) -> str:
    """Return a result as the text of a field, with the fields and files that it was for."""
    return json.dumps({"result": asdict(result), "asked": asked, "files": files}, default=float)


def restored(text: str) -> tuple[Result, dict[str, str], dict[str, str]] | None:
    """Return what `stored` was given, or None if the text is not whole."""
    try:
        content = loads(text)
        return Result(**content["result"]), dict(content["asked"]), dict(content["files"])
    except (InputError, LookupError, TypeError, ValueError):
        return None


class QuestionField(NamedTuple):
    """One field of a question, as the form draws it."""

    name: str
    label: str
    hint: str
    #: "game", "deck", "choice", "lines", "number" or "text".
    control: str
    choices: Mapping[str, str]
    #: What an empty field stands for, if anything, and what the example puts there.
    default: str
    example: str
    #: A field must be filled in if it has no default, or an empty one that its example fills.
    is_required: bool


def title_of(cls: type) -> str:
    return (cls.__doc__ or cls.__name__).strip().splitlines()[0].rstrip(".")


def fields_of(cls: Any) -> Iterator[QuestionField]:
    """Yield the fields of a question. The first sentence of an option's help is its label."""
    listed = cls.choices() if hasattr(cls, "choices") else {}
    for name, (declared, kind) in options_of(cls).items():
        label, _, hint = (declared.metadata.get("help") or name.capitalize()).partition(". ")
        default = "" if default_of(declared) is MISSING else format_option(default_of(declared))
        example, parts = declared.metadata.get("example", ""), alternatives(kind)
        choices: Mapping[str, str] = {}
        if kind is Game:
            control, default = "game", USUAL_GAME
        elif kind is DeckList:
            control, name = "deck", "list"
        elif (
            name in listed or kind is bool or shape_of(kind if len(parts) == 1 else str) == "choice"
        ):
            words = ("true", "false") if kind is bool else map(str, get_args(kind))
            control, choices = "choice", listed.get(name) or {word: word for word in words}
        elif shape_of(parts[0]) == "list":
            control, default = "lines", ""
        else:
            control = "number" if int in parts else "text"
        is_required = default_of(declared) in ((MISSING, "", ()) if example else (MISSING,))
        yield QuestionField(name, label, hint, control, choices, default, example, is_required)


@dataclass
class Asked:
    """A question as a form asks it."""

    question: Any
    #: The flags that load its game on the command line, and the files that they name.
    flags: list[str] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)


def ask(cls: Any, form: Form) -> Asked:
    """Make a question from a form. An error names the field that is wrong."""
    asked, values = Asked(None), dict[str, Any]()
    for shown, (name, (declared, kind)) in zip(
        fields_of(cls), options_of(cls).items(), strict=True
    ):
        if shown.control == "game":
            setup = setup_of(form, name)
            values[name], asked.flags, asked.files = setup.load(), setup.flags, setup.files
        elif shown.control == "deck":
            values[name] = _read_deck(form)
            asked.files[LIST_FILE] = form.verbatim("list")
        elif form[name] or shown.is_required:
            values[name] = _read_field(form, shown, kind, declared.metadata)
    asked.question = cls(**values)
    return asked


def setup_of(form: Form, name: str) -> Setup:
    """Return the game that a field picks. Only that of the Deal screen has any options set."""
    if form[name] != AS_DEALT:
        return Setup.of(
            form.with_fields({name: form[name] or USUAL_GAME}), name, with_options=False
        )
    return Setup.of(form.with_fields(form.under("deal")))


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
