"""Has a command write a file for the user to save."""

import re

from ..command_line import Command, Outcome

_EXTENSIONS = {"text": "txt", "links": "txt", "record": "html", "handout": "html"}


def write_file(command: Command, stem: str, format: str) -> tuple[Outcome, tuple[str, bytes]]:
    """Run a command with an output file, and return its outcome and the file's name and content."""
    name = f"{stem}.{_EXTENSIONS.get(format, re.sub('[^a-z0-9]', '', format))}"
    if not name.endswith(f".{format}"):
        command = command.flag("--format", format)
    outcome = command.flag("-o", name).run()
    return outcome, (name, outcome.written[name])
