"""Where output goes. Files are whole or untouched; anything else is written to as it comes."""

import errno
import io
import os
import re
import shutil
import signal
import stat
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any

from .files import Path, reporting

#: Linux and macOS give each open descriptor a name, to which /dev/stdout is a link.
_DESCRIPTOR = re.compile(r"/(?:dev|proc/(\d+)(?:/task/\d+)?)/fd/(\d+)")
_MOST_LINKS = 40


class Stream:
    """A pipe, a device, or a file that somebody else has opened."""

    def __init__(self, file: IO[Any], name: Path) -> None:
        self._file, self.name = file, name
        #: Whether its reader has closed it, as `head` does.
        self.is_gone = False

    def write(self, content: bytes) -> None:
        if self.is_gone:
            return
        with reporting(self.name, "written"):
            try:
                if isinstance(self._file, io.TextIOBase):  # as in a notebook
                    self._file.write(content.decode(errors="replace"))
                else:
                    self._file.write(content)
                self._file.flush()
            except OSError as error:
                if not is_closed_pipe(error):
                    raise
                self.is_gone = True

    def finish(self) -> None:
        """Make sure of what has been written."""

    def publish(self) -> None:
        """Put it where it was asked for."""


class _Draft(Stream):
    """A file that is written beside its path, until all of the job's files are whole."""

    def __init__(self, path: Path, old: os.stat_result | None, cleanup: ExitStack) -> None:
        self._path, self._old = os.path.realpath(path), old
        # The superuser may write anywhere, but should not need to be so careful.
        if old and not (os.access(path, os.W_OK) and old.st_mode & 0o222):
            raise PermissionError(errno.EACCES, "it is write-protected")
        self._draft = os.path.join(
            os.path.dirname(self._path), f".cardkit-{os.urandom(6).hex()}.part"
        )
        cleanup.callback(_remove, self._draft)
        super().__init__(_opened(self._draft, "xb", cleanup), path)
        if old:
            shutil.copymode(self._path, self._draft)

    def finish(self) -> None:
        with reporting(self.name, "written"):
            os.fsync(self._file.fileno())
            self._file.close()

    def publish(self) -> None:
        with reporting(self.name, "written"):
            old, new = self._old, os.stat(self._draft)
            # A new file would leave other links behind, and would not be its owner's any more.
            if old and (old.st_nlink > 1 or (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid)):
                _overwrite(self._path, self._draft)
            else:
                os.replace(self._draft, self._path)


def _overwrite(path: str, draft: str) -> None:
    """The file grows first, so that a full disk is found while it can still be left as it was."""
    size = os.path.getsize(path)
    with open(draft, "rb") as new:
        try:
            with open(path, "ab") as file:
                new.seek(size)
                shutil.copyfileobj(new, file)
        except OSError:
            os.truncate(path, size)
            raise
        with open(path, "r+b") as file:
            new.seek(0)
            shutil.copyfileobj(new, file)
            file.truncate()


def _remove(path: str) -> None:
    with suppress(OSError):
        os.remove(path)


def _opened(file: Path | int, mode: str, cleanup: ExitStack) -> IO[Any]:
    def close() -> None:
        with suppress(OSError):  # whatever failed has been reported already
            opened.close()

    opened = open(file, mode)  # noqa: SIM115
    cleanup.callback(close)
    return opened


def is_closed_pipe(error: OSError) -> bool:
    # Windows reports one as an invalid argument.
    return isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL)


def _descriptor_named(path: Path) -> re.Match[str] | None:
    name = os.path.abspath(path)
    for _ in range(_MOST_LINKS):
        folder = os.path.realpath(os.path.dirname(name))
        name = os.path.join(folder, os.path.basename(name))
        if (found := _DESCRIPTOR.fullmatch(name)) or not os.path.islink(name):
            return found
        name = os.path.join(folder, os.readlink(name))
    return None


def _own_descriptor(path: Path) -> int | None:
    found = _descriptor_named(path)
    return int(found[2]) if found and found[1] in (None, str(os.getpid())) else None


def _existing(path: Path) -> os.stat_result | None:
    """`no/../file` leads nowhere for the system, and must not lead to `file` for us."""
    try:
        return os.stat(path)
    except FileNotFoundError:
        if os.path.lexists(os.path.realpath(path)):
            raise
    os.stat(os.path.dirname(path) or os.curdir)
    return None


def _target(path: Path, cleanup: ExitStack) -> Stream:
    with reporting(path, "written"):
        if (descriptor := _own_descriptor(path)) is not None:
            return Stream(_opened(os.dup(descriptor), "wb", cleanup), path)
        old = _existing(path)
        if _descriptor_named(path) or (old and not stat.S_ISREG(old.st_mode)):
            return Stream(_opened(path, "ab", cleanup), path)
        return _Draft(path, old, cleanup)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Ctrl-C and the like wait until the block is over."""
    with ExitStack() as stack:
        if hasattr(signal, "pthread_sigmask"):
            stopping = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
            before = signal.pthread_sigmask(signal.SIG_BLOCK, stopping)
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


@contextmanager
def writing(outputs: Sequence[Path | Stream]) -> Iterator[list[Stream]]:
    """A stream for each. No file is replaced unless the block ends well and all are whole."""
    for path in (it for it in outputs if not isinstance(it, Stream)):
        with reporting(path, "written"):
            if (descriptor := _own_descriptor(path)) is not None:
                os.fstat(descriptor)  # if it is closed, one of our own files would get its number
    with ExitStack() as cleanup:
        streams = [it if isinstance(it, Stream) else _target(it, cleanup) for it in outputs]
        yield streams
        for stream in streams:
            stream.finish()
        with uninterrupted():
            for stream in streams:
                stream.publish()


def create_all(files: Sequence[tuple[str, int, bytes]]) -> None:
    """New files, each from a path, a mode and its content: all of them, or none."""
    with uninterrupted(), ExitStack() as undo:
        for path, mode, content in files:
            flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
            with reporting(path, "written"), open(os.open(path, flags, mode), "wb") as file:
                undo.callback(_remove, path)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        undo.pop_all()
