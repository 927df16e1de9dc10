"""`cardkit rules`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator

from ..plugging.blame import blaming
from ..plugging.discovery import Plugin, load_entry_point
from ..plugging.packages import entry_points
from ..plugging.rule_files import installed_rule_files
from ..rulefiles.locate import locate, read
from ..rulefiles.options import default_of, format_option, options_of
from ..rulefiles.resolve import resolve_rules
from ..rulefiles.schema import rule_file_schema
from ..rulefiles.settings import Settings
from ..support.errors import InputError
from ..support.words import printable
from .arguments import add_examples
from .terminal import note


def command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    """List the games and lessons, or print a rule file to copy, with its options explained."""
    parser.add_argument("name", nargs="?", metavar="NAME")
    parser.add_argument("--schema", action="store_true", help="print a JSON Schema for editors")
    add_examples(parser, "", "hearts > house.yaml", "--schema > cardkit.schema.json")
    return _run


def _run(arguments: Namespace) -> None:
    if arguments.schema:
        print(json.dumps(rule_file_schema(_working_plugins()), indent=2))
    elif arguments.name:
        _explain(arguments.name)
    else:
        _list_rule_files()


def _list_rule_files() -> None:
    """Print a line on each game, and then, under a heading, one on each lesson."""
    files, games, lessons = installed_rule_files(), list[str](), list[str]()
    for name in sorted(files):
        try:
            settings = read(files[name], f"{name}.yaml").settings()
        except InputError as error:
            settings = Settings(description=f"broken: {error}")
        chinese = settings.names.get("zh", {}).get(settings.title)
        summary = settings.description + (f" ({chinese})" if chinese else "")
        listed = lessons if settings.kinds else games
        listed.append(f"{name:{max(map(len, files)) + 2}}{summary}")
    for line in (*games, "", "Lessons:", *lessons):
        print(printable(line))


def _working_plugins() -> Iterator[Plugin]:
    for entry in entry_points():
        try:
            plugin = load_entry_point(entry)
            with blaming(plugin.name, "declaring its options"):
                rule_file_schema([plugin])
            yield plugin
        except InputError as error:
            note(f"cardkit: left out: {error}")


def _explain(name: str) -> None:
    """Print a rule file, followed by its plugins' options as comments."""
    file = locate(name)
    rules = resolve_rules(file.name, file.entries(), {})
    lines = []
    for plugin in rules.plugins.values():
        lines += ["", f"# {plugin.name}: {(plugin.cls.__doc__ or '').strip().splitlines()[0]}"]
        for option, (declared, _) in options_of(plugin.cls).items():
            setting = f"{option}: {format_option(default_of(declared))}"
            lines.append(f"#   {setting:24} {declared.metadata.get('help', '')}".rstrip())
    text = file.content.decode("utf-8-sig", errors="replace").rstrip().splitlines()
    heading = ["", "# The plugins' options, with their defaults. Set them under `options:`."]
    sys.stdout.write("".join(printable(line) + "\n" for line in (*text, *heading, *lines)))
