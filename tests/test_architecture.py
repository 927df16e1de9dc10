"""What docs/architecture.md claims."""

import ast
import re
from importlib import import_module
from importlib.util import resolve_name
from pathlib import Path

import pytest
from helpers import ROOT

from cardkit.dealing.methods import METHODS

MODULE = re.compile(r"((?:\.+|cardkit\.)[a-z_.]*[a-z_])(?::[\w.]+)?")
SOURCES = {
    path.relative_to(ROOT / "cardkit"): path.read_text(encoding="utf-8")
    for path in (ROOT / "cardkit").rglob("*.py")
}


def source_of(module):
    """The file of one of our modules, or None if the name is that of something inside one."""
    parts = module.split(".")
    path = ROOT.joinpath(*parts[1:] if parts[:2] == ["cardkit", "plugins"] else parts)
    return next(
        (file for file in (path.with_suffix(".py"), path / "__init__.py") if file.is_file()), None
    )


def imports(text, package):
    """Each of our modules that a text may load, by statement or by string, and the names taken."""
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            found = [(alias.name, ()) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names = [alias.name for alias in node.names]
            inner = [name for name in names if source_of(f"{module}.{name}")]
            found = [(f"{module}.{name}", ()) for name in inner]
            found += [(module, set(names) - set(inner))] * (names != inner)
        elif isinstance(node, ast.Constant) and (named := MODULE.fullmatch(str(node.value))):
            above = len(named[1]) - len(named[1].lstrip(".")) > package.count(".") + 1
            module = "" if above else resolve_name(named[1], package)
            found = [(module, ())] if "." in module and source_of(module) else []
        else:
            continue
        yield from (pair for pair in found if pair[0].split(".")[0] == "cardkit")


def package_of(path):
    return ".".join(("cardkit", *path.parent.parts))


def files_with(pattern):
    return {path.as_posix() for path, text in SOURCES.items() if re.search(pattern, text)}


def test_imports_run_one_way():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8").partition("## Layout")[2]
    rows = re.findall(r"(?m)^\| `(\w+)(?:/|\.py)` \|", page)
    tops = {Path(path.parts[0]).stem for path in SOURCES} - {"__init__", "__main__"}
    assert tops == set(rows) - {"csrc", "plugins", "rules"}
    upward = {
        (path.as_posix(), module)
        for path, text in SOURCES.items()
        if (top := Path(path.parts[0]).stem) in tops
        for module, _ in imports(text, package_of(path))
        if (other := [*module.split("."), ""][1]) in rows and rows.index(other) > rows.index(top)
    }
    assert upward == {
        ("cli/__init__.py", "cardkit.web.launch"),
        ("plugging/discovery.py", "cardkit.plugins"),
    }


@pytest.mark.parametrize(
    "line",
    [
        "import cardkit.play.play",
        "from cardkit.play import play",
        "from ..play.play import Play",
        "def later():\n    from ..play import play",
        "if TYPE_CHECKING:\n    from ..play.play import Play",
        "import_module('..play.play', __package__)",
        "resolve_name('cardkit.play.play:Play')",
    ],
)
def test_every_kind_of_import_is_seen(line):
    assert [module for module, _ in imports(line, "cardkit.model")] == ["cardkit.play.play"]


def test_only_the_places_that_load_on_demand_import_by_a_computed_name():
    assert files_with(r"import_module|resolve_name|__import__") == {
        "__init__.py",
        "cli/__init__.py",
        "formats/writer.py",
        "plugging/discovery.py",
        "support/errors.py",
    }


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
    own = f"cardkit.plugins.{Path(path.relative_to(ROOT / 'plugins').parts[0]).stem}."
    for module, names in imports(path.read_bytes(), package_of(path.relative_to(ROOT))):
        if not f"{module}.".startswith(own):
            assert re.fullmatch(r"cardkit(\.commands|\.page|\.plugins\.\w+)?", module)
            assert set(names) <= set(import_module(module).__all__)
    attributes = (
        it for it in ast.walk(ast.parse(path.read_bytes())) if isinstance(it, ast.Attribute)
    )
    own = ["_replace", "_asdict", *re.findall(r"def (_\w+)\(self", path.read_text("utf-8"))]
    private = [it for it in attributes if re.match("_[a-z]", it.attr) and it.attr not in own]
    assert [it.attr for it in private if getattr(it.value, "id", "") != "self"] == []
