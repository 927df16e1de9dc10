"""Writes output. A file is replaced whole or left untouched; a stream is written as it comes."""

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
from .translation import translate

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
        """Write and flush `content`. If the pipe has closed, set `is_gone` and drop the content."""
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
        """Make sure that everything written has reached the disk."""

    def publish(self) -> None:
        """Move the finished output to the path that was asked for."""


class _PendingFile(Stream):
    """A file that is written beside its path, until all of the job's files are whole."""

    def __init__(self, path: Path, old: os.stat_result | None, cleanup: ExitStack) -> None:
        self._path, self._old = os.path.realpath(path), old
        # os.access lets the superuser write anywhere, so the mode is checked as well.
        if old and not (os.access(path, os.W_OK) and old.st_mode & 0o222):
            raise PermissionError(errno.EACCES, translate("it is write-protected"))
        self._draft = os.path.join(
            os.path.dirname(self._path), f".cardkit-{os.urandom(6).hex()}.part"
        )
        cleanup.callback(_remove, self._draft)
        super().__init__(_open(self._draft, "xb", cleanup), path)
        if old:
            shutil.copymode(self._path, self._draft)

    def finish(self) -> None:
        with reporting(self.name, "written"):
            os.fsync(self._file.fileno())
            self._file.close()

    def publish(self) -> None:
        """Replace the target file's content with the finished draft."""
        with reporting(self.name, "written"):
            old, new = self._old, os.stat(self._draft)
            # A new file would leave other links behind, and would not be its owner's any more.
            if old and (old.st_nlink > 1 or (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid)):
                _overwrite(self._path, self._draft)
            else:
                os.replace(self._draft, self._path)


def _overwrite(path: str, draft: str) -> None:
    """Copy a draft over a file in place.

    The file grows first, so that a full disk is found while the file can still be restored.
    """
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


def _open(file: Path | int, mode: str, cleanup: ExitStack) -> IO[Any]:
    """Open a file, and have `cleanup` close it."""

    def close() -> None:
        with suppress(OSError):  # whatever failed has been reported already
            opened.close()

    opened = open(file, mode)  # noqa: SIM115
    cleanup.callback(close)
    return opened


def is_closed_pipe(error: OSError) -> bool:
    # Windows reports one as an invalid argument.
    return isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL)


def _match_descriptor(path: Path) -> re.Match[str] | None:
    """Follow a path's links, and match the descriptor it leads to, such as /dev/fd/1, if any."""
    name = os.path.abspath(path)
    for _ in range(_MOST_LINKS):
        folder = os.path.realpath(os.path.dirname(name))
        name = os.path.join(folder, os.path.basename(name))
        if (found := _DESCRIPTOR.fullmatch(name)) or not os.path.islink(name):
            return found
        name = os.path.join(folder, os.readlink(name))
    return None


def _own_descriptor(path: Path) -> int | None:
    """Return the number of this process's descriptor that a path leads to, if there is one."""
    found = _match_descriptor(path)
    return int(found[2]) if found and found[1] in (None, str(os.getpid())) else None


def _stat_existing(path: Path) -> os.stat_result | None:
    """Return a file's status, or None if it can be created.

    `missing/../file` is an error for the system, so it must not lead to `file` here either.
    """
    try:
        return os.stat(path)
    except FileNotFoundError:
        if os.path.lexists(os.path.realpath(path)):
            raise
    os.stat(os.path.dirname(path) or os.curdir)
    return None


def _open_target(path: Path, cleanup: ExitStack) -> Stream:
    with reporting(path, "written"):
        if (descriptor := _own_descriptor(path)) is not None:
            return Stream(_open(os.dup(descriptor), "wb", cleanup), path)
        old = _stat_existing(path)
        if _match_descriptor(path) or (old and not stat.S_ISREG(old.st_mode)):
            return Stream(_open(path, "ab", cleanup), path)
        return _PendingFile(path, old, cleanup)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold back Ctrl-C and other stopping signals until the block is over."""
    with ExitStack() as stack:
        if hasattr(signal, "pthread_sigmask"):
            stopping = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
            before = signal.pthread_sigmask(signal.SIG_BLOCK, stopping)
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


@contextmanager
def writing(outputs: Sequence[Path | Stream]) -> Iterator[list[Stream]]:
    """Open a stream for each output, and replace files only if all are written without error."""
    for path in (output for output in outputs if not isinstance(output, Stream)):
        with reporting(path, "written"):
            if (descriptor := _own_descriptor(path)) is not None:
                os.fstat(descriptor)  # if it is closed, one of our own files would get its number
    with ExitStack() as cleanup:
        streams = [
            output if isinstance(output, Stream) else _open_target(output, cleanup)
            for output in outputs
        ]
        yield streams
        for stream in streams:
            stream.finish()
        with uninterrupted():
            for stream in streams:
                stream.publish()


def create_all(files: Sequence[tuple[str, int, bytes]]) -> None:
    """Create new files, each from a path, a mode and its content. If one fails, leave none."""
    with uninterrupted(), ExitStack() as undo:
        for path, mode, content in files:
            flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
            with reporting(path, "written"), open(os.open(path, flags, mode), "wb") as file:
                undo.callback(_remove, path)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        undo.pop_all()
