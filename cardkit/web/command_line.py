"""The page works by writing a command and running it, so its results are the command line's."""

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

MOST_PRINTED = 2**20


class Outcome(NamedTuple):
    #: With any seed that was drawn for it, so that it repeats.
    command: "Command"
    seed: str
    printed: str
    #: The files that it made, by their paths.
    written: Mapping[str, bytes]
    #: What the function returned that ran in its place.
    value: Any
    #: What else it said on standard error, such as how it understood a question.
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Command:
    """The words after `cardkit`, and the name and content of each file that they read.

    Users' text comes in only through `flag` and `naming`, which keep it from becoming a flag.
    """

    words: tuple[str, ...]
    files: tuple[tuple[str, bytes], ...] = ()

    @classmethod
    def of(cls, words: str) -> "Command":
        return cls(tuple(words.split()))

    def flag(self, name: str, value: object) -> "Command":
        """A flag with no value is left out."""
        if not (text := str(value or "")):
            return self
        words = (f"{name}={text}",) if text.startswith("-") else (name, text)
        return replace(self, words=self.words + words)

    def setting(self, **options: object) -> "Command":
        """`--set` for each option that has a value."""
        pairs = (("--set", f"{name}={value}") for name, value in options.items() if value)
        return replace(self, words=sum(pairs, self.words))

    def naming(self, *texts: str) -> "Command":
        for text in texts:
            if text.startswith("-"):
                raise InputError(f"cannot read {quote(text)}")
        return replace(self, words=self.words + texts)

    def reading(self, name: str, content: str | bytes) -> "Command":
        content = content.encode() if isinstance(content, str) else content
        return replace(self, files=(*self.files, (name, content)))

    def __str__(self) -> str:
        return shlex.join(["cardkit", *self.words])

    def run(self, instead: Callable[[Namespace], object] | None = None) -> Outcome:
        """In a folder that has only its own files. A search that falls short keeps its finds."""
        printed, notes, value = _Printed(), _Printed(), None
        with self._folder(), redirect_stdout(printed), redirect_stderr(notes):
            try:
                value = run_command(self.words[0], self.words[1:], instead)
            except NoMatchError as error:
                if not (printed.tell() or self._written()):
                    raise
                warn(str(error))
            written = self._written()
        lines = notes.getvalue().splitlines()
        seed = next((it.removeprefix("seed: ") for it in lines if it.startswith("seed: ")), "")
        others = [line for line in lines if not line.startswith("seed: ")]
        return Outcome(self.flag("--seed", seed), seed, printed.getvalue(), written, value, others)

    @contextmanager
    def _folder(self) -> Iterator[None]:
        with TemporaryDirectory() as folder, chdir(folder):
            for name, content in self.files:
                Path(name).write_bytes(content)
            before = only_files.set(dict(self.files))
            try:
                yield
            finally:
                only_files.reset(before)

    def _written(self) -> dict[str, bytes]:
        paths = (it for it in sorted(Path().rglob("*")) if it.is_file())
        return {it.as_posix(): it.read_bytes() for it in paths if it.name not in dict(self.files)}


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() + len(text) > MOST_PRINTED:
            raise InputError("this prints more than the page can show; ask for fewer deals")
        return super().write(text)
