"""The public names, and the direction of imports. Lines may be added to data/surface.txt, but none
may be changed or removed."""

import ast
import dataclasses
import inspect
import re
from argparse import _SubParsersAction

import pytest
from cardkit.plugins.blackjack import Shoe
from helpers import DATA, GAMES, ROOT

import cardkit
from cardkit import cli, testing
from cardkit.cli.arguments import Arguments
from cardkit.dealing.job import new_scope
from cardkit.game import How
from cardkit.plugging import hookspecs
from cardkit.plugging.discovery import entry_points, load_entry_point
from cardkit.plugging.hooks import HOOKS
from cardkit.rulefiles.options import default_of, options_of
from cardkit.rulefiles.settings import Settings

BUILT_BY_USERS = "Card Deck Fact Format Function InputError Output Plan Shoe Shuffle Step Template"


def signature(name, function):
    parameters = inspect.signature(function).parameters.values()
    bare = [it.replace(annotation=it.empty) for it in parameters if it.name != "self"]
    return f"{name}{inspect.Signature(bare)}"


def describe(name, value):
    if not inspect.isclass(value):
        yield signature(name, value)
        return
    yield signature(name, value) if name in BUILT_BY_USERS.split() else name
    fields = (
        [it.name for it in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
    )
    own = [
        key for cls in value.__mro__ if cls.__module__.startswith("cardkit") for key in vars(cls)
    ]
    for member in sorted({key for key in (*own, *fields) if not key.startswith("_")}):
        found = getattr(value, member, None)
        yield (
            signature(f"{name}.{member}", found)
            if inspect.isfunction(found)
            else f"{name}.{member}"
        )


def flags(parser):
    for action in parser._actions:
        if isinstance(action, _SubParsersAction):
            yield from (line for inner in action.choices.values() for line in flags(inner))
        elif action.dest != "help":
            yield f"{parser.prog} {' '.join(action.option_strings) or action.dest.upper()}"


def surface():
    for name in cardkit.__all__:
        yield from describe(name, getattr(cardkit, name))
    yield from describe("Shoe", Shoe)
    yield signature("check_plugin", testing.check_plugin)
    yield from (f"how {name}" for name in How.__annotations__)
    yield from (signature(name, getattr(hookspecs, name)) for name in HOOKS)
    yield from (f"key {name}" for name in options_of(Settings))
    yield from (f"game {name}" for name in GAMES)
    for entry in entry_points():
        if entry.dist.name == "cardkit":
            yield f"plugin {entry.name}"
            for name, (field, _) in options_of(load_entry_point(entry).cls).items():
                yield f"option {entry.name}.{name} = {default_of(field)}"
    for name in (*cli.COMMANDS, "bridge"):
        cli._find(name).value(parser := Arguments(prog=name))
        yield from flags(parser)
    game = cardkit.load("bridge")
    yield from (f"function {name}" for name in sorted(new_scope(game._blueprint).functions))
    for kind in ("formats", "readers"):
        yield from (f"{kind[:-1]} {name}" for name in game._blueprint.entries(kind))
    results = {
        "deal": cardkit.load("whist").deal(),
        "simulate": game.simulate(9, averages="1", frequencies="1"),
        "exact odds": game.odds("hcp(north) > 9"),
        "estimated odds": game.odds("rnd(2)", count=9),
        "audit": game.audit(9),
    }
    for name, result in results.items():
        for key, value in result.to_dict().items():
            inner = value[0] if isinstance(value, list) and isinstance(value[0], dict) else ()
            yield f"json {name}: {' '.join([key, *inner])}"


def test_the_surface_is_as_released():
    assert sorted(surface()) == (DATA / "surface.txt").read_text(encoding="utf-8").splitlines()


def imports(path):
    return [
        node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.ImportFrom)
    ]


def test_imports_run_one_way_as_the_architecture_page_says():
    rows = re.findall(r"(?m)^\| (`.*?) \|", (ROOT / "docs" / "architecture.md").read_text("utf-8"))
    level = {name: at for at, row in enumerate(rows) for name in re.findall(r"`(\w+)/?`", row)}
    for path in (ROOT / "cardkit").rglob("*.py"):
        *packages, module = path.relative_to(ROOT / "cardkit").with_suffix("").parts
        if module.startswith("__") and not packages:
            continue
        for node in imports(path):
            if node.level == len(packages) + 1:
                for target in [node.module] if node.module else [it.name for it in node.names]:
                    if target != "__version__" and (target, module) != ("_core", "native"):
                        assert level[target.split(".")[0]] <= level[[*packages, module][0]], path


@pytest.mark.parametrize("path", sorted((ROOT / "plugins").rglob("*.py")), ids=lambda it: it.name)
def test_a_bundled_plugin_uses_only_what_any_plugin_may(path):
    for node in imports(path):
        assert node.level <= len(path.relative_to(ROOT / "plugins").parts)
        if not node.level and node.module.startswith("cardkit"):
            assert node.module == "cardkit"
            assert {alias.name for alias in node.names} <= set(cardkit.__all__)
    attributes = (
        it for it in ast.walk(ast.parse(path.read_bytes())) if isinstance(it, ast.Attribute)
    )
    private = [it for it in attributes if re.match("_[a-z]", it.attr)]
    assert [it.attr for it in private if getattr(it.value, "id", "") != "self"] == []
