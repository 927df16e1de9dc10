"""A screen, and what its jobs are given and return."""

from argparse import ArgumentTypeError
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from ..cli.arguments import number
from ..support.errors import InputError
from ..support.translation import translate


class Form:
    """The text in each of a screen's fields, and in those of the documents that it has open.

    It notes which fields a job reads. The page draws the screen again when one of those changes,
    and drops an answer if one changed while the job ran.
    """

    def __init__(self, fields: Mapping[str, str]) -> None:
        self._fields, self._read = fields, set[str]()

    def __getitem__(self, name: str) -> str:
        """Return a field without the spaces round it. One that is missing is empty."""
        return self.verbatim(name).strip()

    def verbatim(self, name: str) -> str:
        """Return a field as it was typed, so that errors in it have the right line numbers."""
        self._read.add(name)
        return self._fields.get(name, "")

    def under(self, prefix: str) -> dict[str, str]:
        """Return the fields that are named `prefix.NAME`, keyed by NAME."""
        self._read.add(f"{prefix}.")
        parts = ((name.partition("."), text) for name, text in self._fields.items())
        return {rest: text.strip() for (first, dot, rest), text in parts if dot and first == prefix}

    def with_fields(self, changes: Mapping[str, str | None]) -> "Form":
        """Return the form as it will be after some changes."""
        fields = {**self._fields, **changes}.items()
        changed = Form({name: text for name, text in fields if text is not None})
        changed._read = self._read
        return changed

    def required(self, name: str) -> str:
        """Return a field, or raise `InputError` if it is empty."""
        if not self[name]:
            raise InputError(translate("Fill this in."), name)
        return self[name]

    def whole_number(self, name: str, low: int, high: int) -> int | None:
        """Return the number in a field, or None if the field is empty."""
        if not self[name]:
            return None
        try:
            if low <= (value := number(self[name])) <= high:
                return value
        except ArgumentTypeError:
            pass
        raise InputError(translate("Type a whole number from {:,} to {:,}.", low, high), name)


def all_fields(form: Form) -> dict[str, str]:
    """Return all of a form's fields, without noting that they were read."""
    return dict(form._fields)


def fields_read(form: Form) -> list[str]:
    """Return the names of the fields that were read. One that ends in a dot stands for a prefix."""
    return sorted(form._read)  # noqa: SLF001


@dataclass
class Answer:
    """What a job changes, shows and saves. All of its changes are one step to undo."""

    #: HTML for the screen's elements, by their ids.
    parts: dict[str, str] = field(default_factory=dict)
    #: New values for fields. None takes a field's value away, so that it shows its own again.
    fields: Mapping[str, str | None] = field(default_factory=dict)
    _: KW_ONLY
    #: For each kind of document to start, its name. The `fields` then go into the new document.
    new_documents: dict[str, str] = field(default_factory=dict)
    #: A file to save: its name and content.
    file: tuple[str, bytes] | None = None
    #: A whole HTML page to print.
    to_print: str = ""
    #: One sentence for a screen reader.
    announcement: str = ""
    #: An error to show although the parts are drawn.
    error: InputError | None = None
    #: Whether to store the `fields` even if the form has changed since the job began.
    keep_if_stale: bool = False
    #: A job to run next, unless the user does something first. It is no step to undo.
    next_job: str = ""
    #: A job to run beside the others, for slow work that must not hold them up. It may only return
    #: `fields`, which are stored even if the form has changed, so they must say what they are for.
    background_job: str = ""
    #: HTML to show in a dialog.
    dialog: str = ""
    #: Another screen to go to. The `fields` and `new` documents are then that screen's.
    screen: str = ""
    #: False for a change that Undo passes over, such as one of view. Such a change may start a
    #: document, but must not edit one.
    is_undoable: bool = True


#: A function of a form that returns an answer, or yields better and better ones.
Job = Callable[[Form], Answer | Iterator[Answer]]


@dataclass(frozen=True)
class DocumentKind:
    """A kind of named document that users keep, such as a rule file."""

    #: What the list of documents calls it.
    title: str
    #: The fields that are stored in it, and not in the form. One that ends in a dot is a prefix.
    fields: Sequence[str]


def holds(kind: DocumentKind, name: str) -> bool:
    """Return whether a field is stored in a kind of document."""
    return any(name.startswith(own) if own[-1] == "." else name == own for own in kind.fields)


@dataclass(frozen=True)
class Screen:
    """One tab of the page."""

    title: str
    #: Returns the HTML inside the screen's form, in the current language.
    html: Callable[[], str]
    #: The jobs, by the names that controls give in `data-job`. `draw` fills in the screen's parts
    #: from its fields. It runs after each other job, and whenever a field that it read changes.
    jobs: Mapping[str, Job]
    #: The kinds of document that it edits, by name.
    documents: Mapping[str, DocumentKind] = field(default_factory=dict)
