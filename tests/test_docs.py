"""Runs the examples in the README and the docs, each page in a folder of its own.

A block after `<!-- name -->` is saved as that file. A `console` block is run by the shell and a
`pycon` block by doctest. In their output, `...` stands for anything.
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from cardkit.plugins.standard import Standard
from helpers import ROOT, RULE_FILES

from cardkit.rulefiles.options import options_of
from cardkit.rulefiles.settings import Settings

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:<!-- ([^\n]*) -->\n)?```(\w+)\n(.*?)```", re.S)
NEEDS = re.compile(r"needs: (\w+)")
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def shell(command):
    # pip installs into the page's folder, with the setuptools that is already here.
    site = str(Path("site").resolve())
    env = {"PIP_TARGET": site, "PYTHONPATH": site, "PIP_NO_BUILD_ISOLATION": "0"}
    env["PATH"] = str(Path(sys.executable).parent) + os.pathsep + os.environ["PATH"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "stdin": subprocess.DEVNULL}
    return subprocess.run(command, shell=True, env=os.environ | env, encoding="utf-8", **streams)


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, marks=[getattr(pytest.mark, it) for it in NEEDS.findall(text)])
        for page in PAGES
        if re.search("```(console|pycon)", text := page.read_text("utf-8"))
    ],
    ids=lambda it: it.name,
)
def test_examples(page, write):
    names = {}
    for comment, language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if comment and not NEEDS.match(comment):
            write(comment, text)
        if language == "pycon":
            example = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            assert (
                not doctest.DocTestRunner(optionflags=FLAGS).run(example, clear_globs=False).failed
            )
            names = example.globs
        for step in re.split(r"(?m)^\$ ", text)[1:] if language == "console" else ():
            command, _, expected = step.partition("\n")
            result = shell(command)
            assert result.returncode == int(command.partition("# exits with ")[2] or 0), (
                result.stdout
            )
            assert doctest.OutputChecker().check_output(expected, result.stdout, FLAGS), (
                result.stdout
            )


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
