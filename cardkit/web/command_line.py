"""Builds and runs commands for the page, so that its results are the command line's own."""

import io
import shlex
from argparse import Namespace
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from ..cli import run_command
from ..support.errors import InputError, NoMatchError, quote, warn
from ..support.files import only_files
from ..support.translation import translate

MOST_PRINTED = 2**20


class Outcome(NamedTuple):
    """What came of running a command."""

    #: The command, with any seed that was drawn for it, so that it can be repeated.
    command: "Command"
    seed: str
    printed: str
    #: The files that it made, by their paths.
    written: Mapping[str, bytes]
    #: Its exit status, or the result of the function that ran in its place.
    value: Any
    #: What else it said on standard error, such as how it understood a question.
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Command:
    """The words after `cardkit`, and the name and content of each file that they read.

    Users' text comes in only through `flag` and `operands`, which keep it from becoming a flag.
    """

    words: tuple[str, ...]
    files: tuple[tuple[str, bytes], ...] = ()

    @classmethod
    def of(cls, words: str) -> "Command":
        return cls(tuple(words.split()))

    def flag(self, name: str, value: object) -> "Command":
        """Return the command with a flag added, or unchanged if the value is empty or false."""
        if not (text := str(value or "")):
            return self
        words = (f"{name}={text}",) if text.startswith("-") else (name, text)
        return replace(self, words=self.words + words)

    def with_options(self, **options: object) -> "Command":
        """Return the command with `--set` added for each option, unless it is empty, 0 or False."""
        pairs = (("--set", f"{name}={value}") for name, value in options.items() if value)
        return replace(self, words=sum(pairs, self.words))

    def operands(self, *texts: str) -> "Command":
        """Return the command with positional arguments added. None may look like a flag."""
        for text in texts:
            if text.startswith("-"):
                raise InputError(translate("cannot read {}", quote(text)))
        return replace(self, words=self.words + texts)

    def with_file(self, name: str, content: str | bytes) -> "Command":
        """Return the command with a file added to the folder that it will run in."""
        content = content.encode() if isinstance(content, str) else content
        return replace(self, files=(*self.files, (name, content)))

    def __str__(self) -> str:
        return shlex.join(["cardkit", *self.words])

    def run(self, instead: Callable[[Namespace], object] | None = None) -> Outcome:
        """Run the command, or `instead` on its arguments, in a folder that has only its files.

        A search that finds too few deals gives a warning, and keeps those that it found.
        """
        printed, notes, value = _LimitedOutput(), _LimitedOutput(), None
        with self._in_own_folder(), redirect_stdout(printed), redirect_stderr(notes):
            try:
                value = run_command(self.words[0], self.words[1:], instead)
            except NoMatchError as error:
                if not (printed.tell() or self._new_files()):
                    raise
                warn(str(error))
            written = self._new_files()
        lines = notes.getvalue().splitlines()
        seed = next(
            (line.removeprefix("seed: ") for line in lines if line.startswith("seed: ")), ""
        )
        others = [line for line in lines if not line.startswith("seed: ")]
        return Outcome(self.flag("--seed", seed), seed, printed.getvalue(), written, value, others)

    @contextmanager
    def _in_own_folder(self) -> Iterator[None]:
        with TemporaryDirectory() as folder, chdir(folder):
            for name, content in self.files:
                Path(name).write_bytes(content)
            before = only_files.set(dict(self.files))
            try:
                yield
            finally:
                only_files.reset(before)

    def _new_files(self) -> dict[str, bytes]:
        paths = (path for path in sorted(Path().rglob("*")) if path.is_file())
        return {
            path.as_posix(): path.read_bytes()
            for path in paths
            if path.name not in dict(self.files)
        }


class _LimitedOutput(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() + len(text) > MOST_PRINTED:
            raise InputError(
                translate("this prints more than the page can show; ask for fewer deals")
            )
        return super().write(text)
