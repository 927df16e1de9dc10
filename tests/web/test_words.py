"""Everything that the page says has its Chinese, and no Chinese is left over."""

import re

from helpers import RULE_FILES

import cardkit
from cardkit.game import blueprint_of
from cardkit.web import rendering
from cardkit.web.screens.option_form import controls_of
from cardkit.web.site_files import site_files

SAID = re.compile(r'(?:\b_\(|\.say\(|\.error\(\s*[^,]+,\s+)"([^"]+)"')
CHINESE = rendering.translations("zh")


def english(monkeypatch):
    class Listener(dict):
        def get(self, text, default):
            return self.setdefault(text, default)

    heard = Listener()
    monkeypatch.setattr(rendering, "translations", lambda lang: heard)
    for engine in ("server", "browser"):
        site_files(engine)
    yield from heard
    for path in (*rendering.FOLDER.rglob("*.py"), *rendering.FOLDER.rglob("*.jinja")):
        yield from SAID.findall(path.read_text("utf-8"))
    for name in RULE_FILES:
        rules = blueprint_of(cardkit.load(name)).rules
        yield rules.settings.description
        for control in controls_of(rules, {}):
            yield from (it for it in (control.help, *control.choices) if not it.isdigit())


def test_the_translation_is_whole(monkeypatch):
    assert set(english(monkeypatch)) ^ set(CHINESE) == set()


def test_a_translation_has_the_same_blanks():
    for text, translated in CHINESE.items():
        assert re.findall("{.*?}", text) == re.findall("{.*?}", translated)
