"""The local back end. It answers only its own page, in a browser on this machine."""

import os
import secrets
from contextlib import closing, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any

from .answering import MAX_REQUEST
from .engine_pool import Engines
from .site_files import site_files

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Server(ThreadingTCPServer):
    daemon_threads, request_queue_size = True, 64
    allow_reuse_address = os.name != "nt"  # on Windows it would let two servers share a port

    def __init__(self, port: int) -> None:
        self.engines = Engines()
        super().__init__(("127.0.0.1", port), _Handler)
        port = self.server_address[1]
        self.engines.warm_up()
        self.token, self.files = secrets.token_urlsafe(18), site_files("server")
        self.address = f"http://127.0.0.1:{port}/{self.token}/"
        suffix = "" if port == 80 else f":{port}"
        self.hosts = (f"127.0.0.1{suffix}", f"localhost{suffix}")

    def server_close(self) -> None:
        self.engines.close()
        super().server_close()


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout, disable_nagle_algorithm = 30, True

    def handle(self) -> None:
        with suppress(ConnectionError):  # the page was closed, or its user pressed Stop
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing, since every path holds the secret token."""

    def _authorize(self) -> str | None:
        """Return the part of the path after the token, or refuse the request and return None.

        Another site can make a browser send requests here, but not with our Host and Origin.
        """
        hosts, origin = self.headers.get_all("Host", []), self.headers["Origin"]
        token, slash, name = self.path.partition("?")[0].removeprefix("/").partition("/")
        is_ours = len(hosts) == 1 and hosts[0].lower() in self.server.hosts
        is_ours = is_ours and origin in (None, f"http://{hosts[0].lower()}")
        if is_ours and slash and secrets.compare_digest(token.encode(), self.server.token.encode()):
            return name
        self.send_error(HTTPStatus.FORBIDDEN, explain="Open the address that `cardkit web` printed")
        return None

    def _send_headers(self, content_type: str) -> None:
        self.send_response(HTTPStatus.OK)
        for name, value in (_HEADERS | {"Content-Type": f"{content_type}; charset=utf-8"}).items():
            self.send_header(name, value)
        self.end_headers()

    def do_GET(self) -> None:
        if (name := self._authorize()) is None:
            return
        if (name := name or "index.html") not in self.server.files:
            return self.send_error(HTTPStatus.NOT_FOUND)
        self._send_headers(_TYPES.get(name.rpartition(".")[2], "text/plain"))
        self.wfile.write(self.server.files[name])

    def do_POST(self) -> None:
        """Stream lines of progress, and then the answer. Hanging up stops the work."""
        if (name := self._authorize()) is None:
            return
        if name != "answer":
            return self.send_error(HTTPStatus.NOT_FOUND)
        if not (length := self.headers.get("Content-Length", "")).isdecimal():
            return self.send_error(HTTPStatus.LENGTH_REQUIRED)
        if len(length) > 9 or int(length) > MAX_REQUEST:
            return self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        request = self.rfile.read(int(length))
        self._send_headers("application/x-ndjson")
        with closing(self.server.engines.lines(request)) as lines:
            for line in lines:
                self.wfile.write(line)
