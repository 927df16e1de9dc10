"""Every message has its Chinese, no Chinese is left over, and a plugin can bring its own."""

import ast
import re
import sys
from string import Formatter

import polib
import pytest
from catalogues import CATALOGUES, ROOT, entries
from helpers import RULE_FILES, process

import cardkit
from cardkit.game import blueprint_of
from cardkit.support.translation import catalogues, speaking
from cardkit.web import rendering
from cardkit.web.games import title_of
from cardkit.web.screens import all_screens
from cardkit.web.screens.option_form import controls_of
from cardkit.web.site_files import site_files

SOURCES = [path for top in ("cardkit", "plugins") for path in (ROOT / top).rglob("*.py")]
MESSAGES = {path.parents[3]: entries(path) for path in CATALOGUES if path.stem == "messages"}
CHINESE = {english: text for found in MESSAGES.values() for english, text in found.items()}


def literals(node):
    """The strings that an argument may be, as in `"one" if n == 1 else "two"`."""
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    assert not isinstance(node, ast.JoinedStr), f"an f-string has no entry: {ast.unparse(node)}"
    return [node.value] if isinstance(node, ast.Constant) else []


def translated_in(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "translate":
            yield from literals(node.args[0])


def on_the_page(monkeypatch):
    heard = []
    monkeypatch.setattr(rendering, "translate", lambda text, *values: heard.append(text) or text)
    for engine in ("server", "browser"):
        site_files(engine)
    yield from (text for text in heard if not re.search("[一-龥]", text))
    yield from (kind.title for it in all_screens().values() for kind in it.value.documents.values())
    for path in (*rendering.FOLDER.rglob("*.jinja"), *ROOT.glob("plugins/**/*.html.jinja")):
        if "/files/" not in path.as_posix():
            text = path.read_text("utf-8")
            yield from re.findall(r'\b_\("([^"]+)"', text)
            yield from re.findall(r'control\.(?:text|choice|field)\("[\w.]+", "([^"]+)"', text)
    for name in RULE_FILES:
        rules = blueprint_of(cardkit.load(name)).rules
        yield from (rules.settings.description, *rules.settings.page.phrases.values())
        for control in controls_of(rules, {}):
            yield from (text for text in (control.help, *control.choices) if not text.isdigit())


def test_every_message_has_its_chinese_in_a_catalogue_that_is_loaded_with_it():
    for path in SOURCES:
        own = MESSAGES[next(folder for folder in path.parents if folder in MESSAGES)]
        assert set(translated_in(path)) - set(own) - set(MESSAGES[ROOT / "cardkit"]) == set(), path


def test_the_page_has_its_chinese_and_none_is_left_over(monkeypatch):
    page = set(on_the_page(monkeypatch))
    titles = set(map(title_of, RULE_FILES))  # a rule file translates its own
    assert page - set(CHINESE) - titles == set()
    nodes = (node for path in SOURCES for node in ast.walk(ast.parse(path.read_bytes())))
    strings = {node.value for node in nodes if isinstance(node, ast.Constant)}
    assert set(CHINESE) - page - strings == set()


def blanks(text):
    found = [part[1:] for part in Formatter().parse(text) if part[1] is not None]
    return {(name or str(index), *form) for index, (name, *form) in enumerate(found)}


def test_a_translation_has_the_same_blanks():
    assert [text for text, chinese in CHINESE.items() if blanks(text) != blanks(chinese)] == []


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: str(path.relative_to(ROOT)))
def test_a_catalogue_is_compiled(path):
    assert catalogues(str(path.parents[3]), path.stem)[path.parents[1].name] == entries(path)


PLUGIN = """
from dataclasses import dataclass
import cardkit

@dataclass(frozen=True)
class Elements:
    cards: int = 2

    @cardkit.hookimpl
    def cardkit_build_deck(self):
        if self.cards > 9:
            raise cardkit.InputError(cardkit.translate("{} cards are too many", self.cards))
        return [cardkit.Card(str(rank), "fire", f"{rank}F") for rank in range(52)]
"""


def test_a_plugin_ships_catalogues_of_its_own(write, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    plugin = write("elements.py", PLUGIN)
    (folder := tmp_path / "locale/zh/LC_MESSAGES").mkdir(parents=True)
    for domain, english, chinese in (
        ("messages", "{} cards are too many", "{} 张太多了"),
        ("names", "fire", "火"),
    ):
        catalogue = polib.POFile()
        catalogue.metadata["Content-Type"] = "text/plain; charset=UTF-8"
        catalogue.append(polib.POEntry(msgid=english, msgstr=chinese))
        catalogue.save_as_mofile(folder / f"{domain}.mo")
    assert cardkit.load("standard", load=plugin, lang="zh").table.say("fire") == "火"
    with speaking("zh"), pytest.raises(cardkit.InputError, match="10 张太多了"):
        cardkit.load("standard", load=plugin, **{"elements.cards": 10})
    with pytest.raises(cardkit.InputError, match="10 cards are too many"):
        cardkit.load("standard", load=plugin, **{"elements.cards": 10})
    words = "deal --rules standard --load elements.py --set elements.cards=10 --lang zh"
    assert "10 张太多了" in process(*words.split()).stderr.decode()


@pytest.mark.parametrize(
    "words",
    [
        "deal --rules holdme",
        "deal --set players=九",
        "deal --where hcp(nroth)>3",
        "deal --give north=ZZ",
        "deal -n many",
        "deal --seed",
        "odds --format xml",
        "bridge lead",
        "verify x.commitment --secret x.secret --public 1 --deals x.pbn",
        "audit -n 0",
        "shuffle",
        "odds --where hcp(north)>",
        "bridge lead 9NT --hand AKQ.JT9.876.5432",
        "bridge convert missing.pbn -o out.lin",
    ],
)
def test_an_error_is_in_the_language_that_was_asked_for(cli, words):
    errors = [cli(*words.split(), *flags).err for flags in ((), ("--lang=zh",))]
    assert [bool(re.search("[一-龥]{2}", error)) for error in errors] == [False, True]
    assert not re.search("argument|expected|required|invalid", errors[1])
