"""The page in a real browser. `.ci/page` builds the static site, and names it in CARDKIT_SITE."""

import json
import os
import re
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

import pytest
from page import serving
from playwright.sync_api import sync_playwright
from visitor import Visitor

SITE = Path(os.environ["CARDKIT_SITE"]).resolve()
#: Lets an answer that follows the form be whole, however busy the machine is.
PATIENCE = """{
  const { stringify } = JSON;
  JSON.stringify = (value, ...rest) => {
    if (value?.job === "follow") value.fields["#patience"] = "600";
    return stringify(value, ...rest);
  };
}"""


class Host(ThreadingHTTPServer):
    """A plain web server, with the site in a sub-folder.

    With `redirects`, it sends `x.html` on to `x`, as some hosts do. It serves any `extras` beside
    the site, and keeps what is posted to it.
    """

    def __init__(self, redirects=False, extras=None):
        asked, posted = self.asked, self.posted = [], SimpleQueue()

        class Handler(SimpleHTTPRequestHandler):
            def log_message(self, *arguments):
                asked.append(self.path)

            def do_GET(self):
                if redirects and self.path.endswith(".html"):
                    self.send_response(308)
                    self.send_header("Location", re.sub(r"(?<=/)index$", "", self.path[:-5]))
                    return self.end_headers()
                if redirects and Path(self.translate_path(self.path) + ".html").exists():
                    self.path += ".html"
                if (extra := (extras or {}).get(self.path.partition("?")[0])) is None:
                    return super().do_GET()
                self.send_response(200)
                self.send_header("Content-Type", self.guess_type(self.path.partition("?")[0]))
                self.end_headers()
                return self.wfile.write(extra)

            def do_POST(self):
                posted.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                self.send_response(204)
                self.end_headers()

        super().__init__(("127.0.0.1", 0), partial(Handler, directory=SITE.parent))
        self.address = f"http://127.0.0.1:{self.server_port}/{SITE.name}/"
        Thread(target=self.serve_forever, daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def new_host():
    hosts = []
    yield lambda **settings: hosts.append(Host(**settings)) or hosts[-1]
    for host in hosts:
        host.close()


@pytest.fixture
def host(new_host):
    return new_host()


@pytest.fixture(scope="session")
def local():
    with serving() as (address, _):
        yield address


@pytest.fixture(params=["server", "static"])
def address(request):
    if request.param == "server":
        return request.getfixturevalue("local")
    return request.getfixturevalue("host").address


@pytest.fixture
def visit(browser):
    """Every visit also checks that no script failed, and that nothing was asked of another host."""
    contexts, faults = [], []

    def visit(address, script="", **settings):
        def watch(request):
            if not request.url.startswith((address.rpartition("/")[0], "blob:", "data:")):
                faults.append(request.url)

        contexts.append(context := browser.new_context(**settings))
        context.set_default_timeout(90_000)
        context.add_init_script(PATIENCE)
        context.add_init_script(script)
        context.on("request", watch)
        context.on("weberror", lambda it: faults.append(it.error))
        return Visitor(context.new_page(), address).open()

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
