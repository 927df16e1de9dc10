"""The processes that do the local server's work. Ending one stops its work, whatever that is."""

import json
import os
import subprocess
import sys
from collections.abc import Generator
from contextlib import suppress
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from threading import Semaphore, Thread

_MOST_AT_ONCE = 4
#: While an engine is silent, its page is sent an empty line this often, because only a failed write
#: shows that the page has hung up.
_HEARTBEAT_SECONDS = 0.1


class _Engine:
    def __init__(self) -> None:
        self._folder = TemporaryDirectory(prefix="cardkit-", ignore_cleanup_errors=True)
        # It runs in another folder, so it is told where this process finds its packages.
        paths = os.pathsep.join(map(os.path.abspath, sys.path))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "cardkit.web.engine_process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=self._folder.name,
            env=os.environ | {"PYTHONPATH": paths},
        )
        #: The lines that the process has written, followed by b"" once it has ended.
        self.lines = SimpleQueue[bytes]()
        Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                self.lines.put(line)
        self.lines.put(b"")

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def send(self, request: bytes) -> None:
        assert self._process.stdin
        with suppress(OSError):  # it has died, and its lines will end
            self._process.stdin.write(json.dumps(request.decode(errors="replace")).encode() + b"\n")
            self._process.stdin.flush()

    def end(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()
        self._folder.cleanup()


class Engines:
    """A pool of engines, in which each request that is being answered has one to itself."""

    def __init__(self) -> None:
        self._all, self._idle = set[_Engine](), list[_Engine]()
        self._room = Semaphore(_MOST_AT_ONCE)

    def warm_up(self) -> None:
        """Start an engine if none is idle, so that the next request need not wait for one."""
        if not self._idle:
            self._idle.append(self._start())

    def _start(self) -> _Engine:
        self._all.add(engine := _Engine())
        return engine

    def _end(self, engine: _Engine) -> None:
        self._all.discard(engine)
        engine.end()

    def _take_engine(self) -> _Engine:
        """Take a living engine from the idle ones, or else start one."""
        with suppress(IndexError):
            while not (engine := self._idle.pop()).is_alive:
                self._end(engine)
            return engine
        return self._start()

    def lines(self, request: bytes) -> Generator[bytes, None, None]:
        """Send a request to an engine, and yield its lines of progress and then its answer.

        If the engine dies, the last line says so.
        """
        while not self._room.acquire(timeout=_HEARTBEAT_SECONDS):
            yield b"\n"
        engine, is_answered = self._take_engine(), False
        try:
            engine.send(request)
            while not is_answered:
                try:
                    if not (line := engine.lines.get(timeout=_HEARTBEAT_SECONDS)):
                        yield b'{"failure": "died"}\n'
                        return
                except Empty:
                    line = b"\n"
                is_answered = line != b"\n" and not line.startswith(b'{"progress"')
                if is_answered:
                    self._idle.append(engine)
                yield line
        finally:
            self._room.release()
            if not is_answered:
                self._end(engine)
                self.warm_up()

    def close(self) -> None:
        for engine in list(self._all):
            self._end(engine)
