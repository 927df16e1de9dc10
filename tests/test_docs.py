"""The README and the docs: their examples, their links and their tables."""

import os
import re

import pytest
from cardkit.plugins.standard import Standard
from examples import NEEDS, differences
from helpers import ROOT, RULE_FILES

from cardkit.rulefiles.options import options_of
from cardkit.rulefiles.settings import Settings

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").glob("*.md"))]
#: These pages solve many deals, or start many commands.
SLOW = {"bridge-questions", "conditions", "directors", "fairness", "hooks"}
SLOW |= {"lessons", "odds", "plugin-tutorial", "poker", "teachers"}


def pages_with_examples(pages):
    """Each is marked with the tools that it needs."""
    for page in pages:
        if re.search("```(console|pycon)", text := page.read_text("utf-8")):
            marks = NEEDS.findall(text) + (["slow"] if page.stem in SLOW else [])
            yield pytest.param(page, marks=[getattr(pytest.mark, it) for it in marks], id=page.name)


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("page", list(pages_with_examples(PAGES)))
def test_examples(page):
    assert dict(differences(page)) == {}


@pytest.mark.parametrize("page", PAGES, ids=lambda it: it.name)
def test_links_lead_somewhere_and_the_index_lists_the_page(page):
    for path, heading in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        if path.startswith("https://") or path == "../":  # the latter is the page, on a built site
            continue
        target = (page.parent / (path or page.name)).read_bytes().lower()
        assert not heading or f"# {heading.replace('-', ' ')}\n".encode() in target
    index = (ROOT / "docs" / "index.md").read_text(encoding="utf-8")
    assert page.parent == ROOT or page.stem == "index" or re.search(rf"(?m)\b{page.stem}>?$", index)


@pytest.mark.parametrize(
    ("page", "names"),
    [("games.md", RULE_FILES), ("rule-files.md", [*options_of(Settings), *options_of(Standard)])],
)
def test_the_tables_are_complete(page, names):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    assert [name for name in names if f"`{name}`" not in text] == []
