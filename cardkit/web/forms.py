"""`Form` and `Answer`: what a job is given, and what it returns."""

from argparse import ArgumentTypeError
from base64 import b64encode
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from ..cli.arguments import number
from ..support.errors import InputError
from ..support.translation import translate
from .command_line import Command
from .rendering import render


@dataclass(frozen=True)
class Form:
    """The text in each of a screen's fields. An error names its field as its `where`."""

    fields: Mapping[str, str]
    lang: str

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "").strip()

    def verbatim(self, name: str) -> str:
        """Return a field without stripping it, so that errors in it have the right line numbers."""
        return self.fields.get(name, "")

    def under(self, prefix: str) -> dict[str, str]:
        """Return the fields that are named `prefix.NAME`, keyed by NAME."""
        parts = ((name.partition("."), text) for name, text in self.fields.items())
        return {rest: text.strip() for (first, dot, rest), text in parts if dot and first == prefix}

    def with_fields(self, **fields: str) -> "Form":
        return Form({**self.fields, **fields}, self.lang)

    def required(self, name: str) -> str:
        """Return a field, or raise `InputError` if it is empty."""
        if not self[name]:
            raise InputError(translate("Fill this in, or press “Fill in the example”."), name)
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

    def in_language(self, command: Command) -> Command:
        """Return the command with `--lang` added, unless the page is in English."""
        return command.flag("--lang", self.lang != "en" and self.lang)


def render_command(command: Command) -> str:
    """Return HTML that shows a command, with a link to each file that it reads."""
    files = {name: b64encode(content).decode() for name, content in command.files}
    return render("command", command=str(command), files=files)


@dataclass
class Answer:
    #: HTML for the page's elements, by their ids.
    parts: dict[str, str] = field(default_factory=dict)
    #: New values for the form's fields. None forgets one.
    fields: dict[str, str | None] = field(default_factory=dict)
    #: A file to save: its name and content.
    file: tuple[str, bytes] | None = None
    #: One sentence for a screen reader.
    summary: str = ""


#: Jobs, keyed by the names that the page's buttons have in `data-job`.
Jobs = dict[str, Callable[[Form], Answer]]
