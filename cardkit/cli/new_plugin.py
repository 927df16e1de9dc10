"""`cardkit new-plugin`."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from jinja2 import Environment, PackageLoader

from ..plugging.packages import DISTRIBUTION, entry_points
from ..plugging.rule_files import bundled_rule_files
from ..support.errors import InputError, quote
from ..support.files import reporting
from ..support.translation import translate
from .arguments import add_examples


def command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    """Write an installable package, ./cardkit-NAME, with a working game and its test."""
    parser.add_argument("name", metavar="NAME")
    add_examples(parser, "my-game")
    return _run


def _run(arguments: Namespace) -> None:
    name = re.sub("[ _]", "-", arguments.name.strip().lower()).removeprefix("cardkit-")
    if len(name) > 60 or not re.fullmatch("[a-z][a-z0-9]*(-[a-z0-9]+)*", name):
        raise InputError(
            translate("{} cannot name a package; use a name like my-game", quote(arguments.name))
        )
    bundled = [entry.name for entry in entry_points() if entry.distribution == DISTRIBUTION]
    if name in (*bundled, *bundled_rule_files()):
        raise InputError(translate("cardkit already has a {}; pick another name", name))
    folder, package = Path(f"cardkit-{name}"), "cardkit_" + name.replace("-", "_")
    if folder.exists():
        raise InputError(translate("already exists, and is never overwritten"), str(folder))

    cls = name.title().replace("-", "")
    if cls in ("None", "True", "False"):
        cls += "Game"
    environment = Environment(loader=PackageLoader(__package__, ""), trim_blocks=True)
    names = {"name": name, "package": package, "cls": cls}
    templates = environment.get_template("new_plugin.jinja").make_module(names)
    files = {
        "pyproject.toml": "project",
        "README.md": "readme",
        f"src/{package}/__init__.py": "plugin",
        f"src/{package}/{name}.yaml": "rules",
        f"tests/test_{package}.py": "test",
    }
    with reporting(folder, "written"):
        folder.mkdir()
        for path, macro in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(getattr(templates, macro)(), encoding="utf-8")
    print(f"Wrote {folder}. Next:\n  pip install -e ./{folder}\n  cardkit deal --rules {name}")
