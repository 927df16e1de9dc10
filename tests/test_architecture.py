"""What docs/architecture.md claims."""

import ast
import re
from pathlib import Path

import pytest
from helpers import ROOT

import cardkit
from cardkit import commands
from cardkit.dealing.methods import METHODS

SOURCES = {
    path.relative_to(ROOT / "cardkit"): path.read_text(encoding="utf-8")
    for path in (ROOT / "cardkit").rglob("*.py")
}


def imports(text):
    return [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.ImportFrom)]


def files_with(pattern):
    return {path.as_posix() for path, text in SOURCES.items() if re.search(pattern, text)}


def test_imports_run_one_way():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8").partition("## Layout")[2]
    rows = re.findall(r"(?m)^\| `(\w+)(?:/|\.py)` \|", page)
    tops = {Path(path.parts[0]).stem for path in SOURCES} - {"__init__", "__main__"}
    assert tops == set(rows) - {"csrc", "plugins", "rules"}
    for path, text in SOURCES.items():
        if (top := Path(path.parts[0]).stem) in tops:
            for node in imports(text):
                if node.level == len(path.parts) and node.module not in (None, "_core"):
                    assert rows.index(node.module.split(".")[0]) <= rows.index(top), path


def test_each_secret_has_one_owner():
    assert {Path(path).parts[0] for path in files_with(r"\b(ffi|lib)\.")} == {"core"}
    assert files_with(r"0x8000|FACE_UP") == {"model/record.py"}
    for name in METHODS:
        assert files_with(f'"{name}"') == {f"dealing/methods/{name}.py"}


def test_private_members_are_reached_only_in_their_own_module():
    for text in SOURCES.values():
        for line in re.findall(r".*noqa: SLF001", text):
            for member in re.findall(r"\.(_\w+)", line):
                assert re.search(rf"(?m)(self\.|def |^    ){member}\b", text), line


@pytest.mark.parametrize("path", sorted((ROOT / "plugins").rglob("*.py")), ids=lambda it: it.name)
def test_a_bundled_plugin_uses_only_what_any_plugin_may(path):
    for node in imports(path.read_bytes()):
        assert node.level <= len(path.relative_to(ROOT / "plugins").parts)
        if not node.level and node.module.startswith("cardkit"):
            module = {"cardkit": cardkit, "cardkit.commands": commands}[node.module]
            assert {alias.name for alias in node.names} <= set(module.__all__)
    attributes = (
        it for it in ast.walk(ast.parse(path.read_bytes())) if isinstance(it, ast.Attribute)
    )
    own = re.findall(r"def (_\w+)\(self", path.read_text("utf-8"))
    private = [it for it in attributes if re.match("_[a-z]", it.attr) and it.attr not in own]
    assert [it.attr for it in private if getattr(it.value, "id", "") != "self"] == []
