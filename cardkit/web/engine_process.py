"""The process behind the local server. It reads a request on each line, and answers in lines."""

import json
import os
import signal
import sys
import tempfile

from .answering import answer
from .confinement import confine


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends its engines
    with open(os.dup(1), "w", buffering=1, encoding="ascii") as answers:
        os.dup2(2, 1)  # so that nothing that a plugin prints is taken for an answer

        def send(line: str) -> None:
            try:
                answers.write(line + "\n")
            except OSError:  # the server is gone
                os._exit(1)

        tempfile.tempdir = os.getcwd()
        confine(os.getcwd())
        for line in sys.stdin.buffer:
            send(answer(json.loads(line), send))


if __name__ == "__main__":
    main()
