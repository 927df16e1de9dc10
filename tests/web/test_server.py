"""`cardkit web`, in a process of its own."""

import json
import os
import socket
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from page import serving

from cardkit.web.answering import MAX_REQUEST

PLUGIN = '''
import os
from dataclasses import dataclass

import cardkit
from cardkit import page


@dataclass(frozen=True)
class Tiles:
    """Cards from a file."""

    path: str = cardkit.option("", "A file of names")
    dies: bool = False
    pid: bool = False

    @cardkit.hookimpl
    def cardkit_build_deck(self):
        print("this is no answer")
        if self.dies:
            os._exit(1)
        if self.pid:
            raise cardkit.InputError(str(os.getpid()))
        with open(self.path or os.path.join(os.path.dirname(__file__), "names.txt")) as file:
            return [cardkit.Card(it) for it in file.read().split()]

    @cardkit.hookimpl
    def cardkit_register(self, registry):
        registry.add("formats", {"tally": Tally})
        registry.add("questions", {"legs": Legs})
        keepers = page.DocumentKind("Keeper", ["name"])
        screen = page.Screen("Zoo", html, {"draw": draw}, {"keeper": keepers})
        registry.add("screens", {"zoo": screen})


class Tally(cardkit.Format):
    def write(self, batch):
        return "|" * len(batch)


@dataclass(frozen=True)
class Legs:
    """How many <legs>."""

    cats: int = cardkit.option(1, "Cats")

    def answer(self):
        return f"<b>{4 * self.cats} legs" if self.cats else 1 / 0


def html():
    return page.render("tiles", "zoo.html")


def draw(form):
    return page.Answer({"zoo-hello": page.render("tiles", "zoo.html", name=form["name"])})
'''
OLDER_COMMAND = """
import dataclasses, cardkit

def web(parser):
    parser.add_argument("--theirs", action="store_true")
    return lambda arguments: print(arguments.theirs)

@dataclasses.dataclass(frozen=True)
class Old:
    @cardkit.hookimpl
    def cardkit_register(self, registry):
        registry.add("commands", {"web": web})
"""
ENTRY_POINTS = "[cardkit]\ntiles = tiles:Tiles\n[cardkit.rules]\ntiles = tiles\n"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """With a package installed that has a game, whose plugin takes a path."""
    site = tmp_path_factory.mktemp("site")
    for name, text in {
        "tiles/__init__.py": PLUGIN,
        "tiles/names.txt": "Ant Bee Cat Dog",
        "tiles/zoo.yaml": "title: The <zoo>\nplugin: tiles",
        "tiles/own-list.yaml": "options: {list: list.txt}",
        "tiles/zoo.html": "{{ control.text('name', 'Name') }}<p id=zoo-hello>{{ name }}</p>",
        "tiles/list.txt": "4 Elk",
        "tiles-1.dist-info/METADATA": "Name: tiles\nVersion: 1\n",
        "tiles-1.dist-info/entry_points.txt": ENTRY_POINTS,
    }.items():
        (site / name).parent.mkdir(exist_ok=True)
        (site / name).write_text(text)
    paths = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))
    with serving(env=os.environ | {"PYTHONPATH": paths}) as (printed, _):
        yield urlsplit(printed)


def send(address, path, body=None, **headers):
    connection = HTTPConnection(address.netloc, timeout=120)
    headers = {name.replace("_", "-"): it for name, it in headers.items()}
    connection.request("GET" if body is None else "POST", path, body, headers)
    return connection.getresponse()


def ask(address, job="draw", screen="deal", **fields):
    fields = {name.replace("__", "."): it for name, it in fields.items()}
    body = json.dumps({"screen": screen, "job": job, "lang": "en", "fields": fields})
    return send(address, address.path + "answer", body, Origin=f"http://{address.netloc}")


def answers(response):
    return [it for it in map(json.loads, filter(bytes.strip, response)) if "progress" not in it]


def test_the_page_has_every_installed_game(address):
    assert address.hostname == "127.0.0.1"
    assert b">The &lt;zoo&gt;</option>" in send(address, address.path).read()
    assert "Bee" in answers(ask(address, game="zoo"))[0]["parts"]["deal-table"]
    assert "Elk" in answers(ask(address, game="own-list"))[0]["parts"]["deal-table"]


def test_a_plugin_adds_a_screen_a_question_and_a_format(address):
    page = send(address, address.path).read().decode()
    for added in (
        'href="#zoo">Zoo',
        'id="zoo:name"',
        "How many &lt;legs&gt;",
        'id="ask.legs:cats"',
        '"tally">',
    ):
        assert added in page
    assert "&lt;Ann" in answers(ask(address, screen="zoo", name="<Ann"))[0]["parts"]["zoo-hello"]
    [answer] = answers(ask(address, "answer", "ask", question="legs", cats="3"))
    assert "&lt;b&gt;12 legs" in answer["parts"]["ask-answer"]
    [answer] = answers(ask(address, "answer", "ask", question="legs", cats="0"))
    assert "plugin 'tiles' failed in its question legs" in answer["error"]["message"]
    [answer] = answers(ask(address, "download", game="whist", format="tally", count="3"))
    assert "tally" in answer["parts"]["deal-format"]
    assert answer["file"] == {"name": "deals.tally", "base64": "fHx8"}


@pytest.mark.parametrize("body", [None, "{}"])
def test_it_refuses_whoever_is_not_its_own_page(address, body):
    name = "answer" if body else "main.js"
    path, port = address.path + name, address.port
    assert send(address, path, body).status == 200
    assert send(address, path, body, Host=f"localhost:{port}").status == 200
    for other in ("/" + name, "/", f"/{'x' * 24}/{name}", f"{address.path[:-2]}/{name}"):
        assert send(address, other, body).status == 403
    for host in (f"example.test:{port}", "127.0.0.1:1", f"127.0.0.1:{port}.example.test", ""):
        assert send(address, path, body, Host=host).status == 403
    for origin in ("http://example.test", "null", f"http://127.0.0.1:{port + 1}"):
        assert send(address, path, body, Origin=origin).status == 403


@pytest.mark.parametrize("name", ["../server.py", "..%2Fserver.py", "/etc/passwd", "zh.json"])
def test_it_serves_only_the_page(address, name):
    assert send(address, address.path + name).status == 404


@pytest.mark.parametrize(
    ("length", "status"), [(MAX_REQUEST + 1, 413), ("9" * 5000, 413), (-1, 411)], ids=range(3)
)
def test_a_large_request_is_refused_unread(address, length, status):
    assert send(address, address.path + "answer", "", Content_Length=str(length)).status == status


def test_a_plugins_option_cannot_name_a_file(address, write):
    path = str(Path(write("private.txt", "Confidential a b c")).resolve())
    (answer,) = answers(ask(address, game="zoo", set__path=path))
    assert answer["error"]["message"] == "the page cannot use files on this computer"


def test_an_engine_that_dies_is_replaced(address):
    assert answers(ask(address, game="zoo", set__dies="yes")) == [{"failure": "died"}]
    assert "parts" in answers(ask(address, game="zoo"))[0]


@pytest.mark.skipif(not hasattr(os, "pidfd_open"), reason="it waits for a process as Linux can")
def test_long_work_shows_progress_and_ends_when_the_page_hangs_up(address):
    import select

    (answer,) = answers(ask(address, game="zoo", set__pid="yes"))
    engine = os.pidfd_open(int(answer["error"]["message"]))
    endless = "generate 10000000000000\ncondition rnd(2)\naction average hcp(north)"
    with ask(address, "run_script", "boards", script=endless) as response:
        assert "progress" in json.loads(next(filter(bytes.strip, response)))
    assert select.select([engine], [], [], 120)[0]


def test_a_port_that_is_taken_gets_an_error(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("web", "--no-open", "--port", taken.getsockname()[1])
    assert (result.code, "cannot listen" in result.err) == (2, True)


def test_a_plugin_that_had_the_command_first_keeps_it(cli, write, monkeypatch):
    write("site/old-1.dist-info/METADATA", "Name: old\nVersion: 1\n")
    write("site/old-1.dist-info/entry_points.txt", "[cardkit]\nold = old_web:Old\n")
    write("site/old_web.py", OLDER_COMMAND)
    monkeypatch.syspath_prepend(Path("site").resolve())
    assert cli("web", "--theirs").out == "True\n"
