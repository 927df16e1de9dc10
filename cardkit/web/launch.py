"""`cardkit web`."""

import webbrowser
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from ..cli.arguments import add_examples, number
from ..cli.terminal import note, report
from ..support.errors import InputError, whole_number
from ..support.translation import translate
from .server import Server

#: A browser stores each port's saved work apart, so this port is used whenever it is free.
USUAL_PORT = 52_052


def command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    """Open cardkit as a page in your browser. Only this computer can reach it."""
    parser.add_argument("--port", type=number, metavar="N", help="0 takes any free port")
    parser.add_argument("--no-open", action="store_true", help="only print the address")
    add_examples(parser, "", "--port 8000 --no-open")
    return _run


def _open_server(port: int | None) -> Server:
    if port is None:
        with suppress(OSError):
            return Server(USUAL_PORT)
    try:
        return Server(whole_number("--port", port or 0, 0, 65_535))
    except OSError as error:
        raise InputError(translate("cannot listen on port {}: {}", port, error.strerror)) from None


def _run(arguments: Namespace) -> None:
    with _open_server(arguments.port) as server, suppress(KeyboardInterrupt):
        report([server.address])
        note("cardkit is running at that address. Press Ctrl-C to stop it.")
        if not arguments.no_open:  # some browsers return only when they are closed
            Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve_forever()
