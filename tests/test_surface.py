"""The public names. Lines may be added to data/surface.txt, but none may be changed or removed."""

import ast
import inspect
import re
from argparse import _SubParsersAction
from itertools import takewhile
from typing import get_args

from cardkit.plugins import bridge
from cardkit.plugins.blackjack import Shoe
from cardkit.plugins.bridge.choices import Choice, Outcome, Ranking, Scores
from cardkit.plugins.bridge.play_report import PlayAnalysis, PlayedCard
from cardkit.plugins.bridge.questions import WhichContract, WhichLead
from cardkit.plugins.bridge.set_statistics import SetStatistics
from cardkit.plugins.poker import shares as poker
from helpers import DATA, RULE_FILES

import cardkit
from cardkit import cli, commands, testing
from cardkit import page as cardkit_page
from cardkit.analysis.audit import Finding
from cardkit.analysis.contest import Contest
from cardkit.analysis.odds import Distribution
from cardkit.analysis.simulation import Average, Frequency
from cardkit.cli.arguments import Arguments
from cardkit.conditions.parser import new_scope
from cardkit.dealing.request import Request
from cardkit.game import blueprint_of
from cardkit.plugging import hookspecs
from cardkit.plugging.discovery import load_entry_point
from cardkit.plugging.hooks import HOOKS
from cardkit.plugging.packages import entry_points
from cardkit.plugging.registry import Kind
from cardkit.rulefiles.options import default_of, options_of
from cardkit.rulefiles.settings import Settings
from cardkit.web.rendering import FOLDER
from cardkit.web.screens import all_screens
from cardkit.web.screens.ask import questions
from cardkit.web.site_files import site_files

BUILT_BY_USERS = (
    "Card Deck Fact Format Function InputError KindPlan Lacks ListedCard Output Plan Secret Shoe "
    "Shuffle Step Template Token page.Answer page.DocumentKind page.Form page.Result page.Screen"
)


def signature(name, function):
    parameters = inspect.signature(function).parameters.values()
    bare = [it.replace(annotation=it.empty) for it in parameters if it.name != "self"]
    return f"{name}{inspect.Signature(bare)}"


def attributes_set_by(cls):
    """Fields, and whatever its methods assign to `self`."""
    yield from inspect.get_annotations(cls)
    for node in ast.walk(ast.parse(inspect.getsource(cls))):
        is_set = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if is_set and getattr(node.value, "id", "") == "self":
            yield node.attr


def describe(name, value):
    if not inspect.isclass(value):
        yield signature(name, value)
        return
    yield signature(name, value) if name in BUILT_BY_USERS.split() else name
    classes = [cls for cls in value.__mro__ if cls.__module__.startswith("cardkit")]
    members = {key for cls in classes for key in (*vars(cls), *attributes_set_by(cls))}
    for member in sorted(key for key in members if not key.startswith("_")):
        found = getattr(value, member, None)
        yield (
            signature(f"{name}.{member}", found)
            if inspect.isfunction(found) or inspect.ismethod(found)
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
    for cls in (
        Shoe,
        Average,
        Frequency,
        Finding,
        SetStatistics,
        Distribution,
        Contest,
        poker.Equity,
        poker.Share,
        Choice,
        Ranking,
        PlayAnalysis,
        PlayedCard,
    ):
        yield from describe(cls.__name__, cls)
    yield signature("check_plugin", testing.check_plugin)
    yield from (signature(f"bridge.{name}", getattr(bridge, name)) for name in bridge.__all__)
    yield signature("equity", poker.equity)
    yield from (signature(name, getattr(commands, name)) for name in commands.__all__)
    yield from (f"how {name}" for name in Request.__annotations__)
    yield from (signature(name, getattr(hookspecs, name)) for name in HOOKS)
    yield from (f"key {name}" for name in options_of(Settings))
    yield from (f"game {name}" for name in RULE_FILES)
    for entry in entry_points():
        if entry.distribution == "cardkit":
            yield f"plugin {entry.name}"
            for name, (field, _) in options_of(load_entry_point(entry).cls).items():
                yield f"option {entry.name}.{name} = {default_of(field)}"
    for name in (*cli.COMMANDS, "bridge", "poker", "deck"):
        cli._find(name).value(parser := Arguments(prog=name))
        yield from flags(parser)
    game = cardkit.load("bridge")
    yield from (f"function {name}" for name in sorted(new_scope(blueprint_of(game)).functions))
    for name in ("holdem", "doudizhu", "guandan"):
        own = blueprint_of(cardkit.load(name)).hooks.entries("functions")
        yield from (f"function {name}.{function}" for function in own)
    added = blueprint_of(cardkit.load("duplicate")).hooks.entries("functions").keys()
    added -= blueprint_of(game).hooks.entries("functions").keys()
    yield from (f"function duplicate.{function}" for function in sorted(added))
    yield from (
        f"function hi-lo.{name}"
        for name in cardkit.load("stud-hi-lo").parser("").functions
        if "low" in name
    )
    for kind in ("formats", "readers"):
        yield from (f"{kind[:-1]} {name}" for name in blueprint_of(game).hooks.entries(kind))
    results = {
        "deal": cardkit.load("whist").deal(),
        "simulate": game.simulate(9, averages="1", frequencies="1"),
        "exact odds": game.odds("hcp(north) > 9"),
        "estimated odds": game.odds("rnd(2)", count=9),
        "exact figures": game.odds(averages="1", frequencies="1"),
        "equity": poker.equity(cardkit.load("holdem"), ["AA", "KK"], count=9),
        "hi-lo": poker.equity(cardkit.load("stud-hi-lo"), ["AA", "KK"], count=9),
        "stats": bridge.stats([game.deal()]),
        "odds by turn": cardkit.load("deck").odds_by_turn("Shock"),
        "estimate by turn": cardkit.TurnOdds(False, {1: 0.5}, {0: 1.0}, {1: (0.4, 0.6)}, 9, "1"),
        "deck list": cardkit.DeckList.read("Name,Type\nMeadow,Land"),
        "audit": game.audit(9),
        "play": cardkit.load("whist").deal().play(),
        "secret": cardkit.Secret(game),
    }
    for name, result in results.items():
        for key, value in result.to_dict().items():
            inner = (
                value[0] if value and isinstance(value, list) and isinstance(value[0], dict) else ()
            )
            yield f"json {name}: {' '.join([key, *inner])}"
    yield from ranking_keys()
    card, private = PlayedCard("west", "KD", 9, 0, ()), {"_size": 13, "_kept": 0, "_result": None}
    analysed = PlayAnalysis(1, "3NT", "south", 9, (card,), (), _title="", **private).to_dict()
    yield f"json analyse: {' '.join([*analysed, *analysed['cards'][0]])}"
    yield from kept_by_the_page()
    for name in cardkit_page.__all__:
        yield from describe(f"page.{name}", getattr(cardkit_page, name))
    macros = (FOLDER / "templates" / "controls.html.jinja").read_text("utf-8")
    promised = "text|lines|choice|segments|documents|messages|command|grid|formula"
    for macro in re.findall(rf"{{% macro ((?:{promised})\(.*?) %}}", macros):
        yield "control." + re.sub(r", example=.*", ")", macro)
    yield from (f"registry {kind}" for kind in get_args(Kind))
    yield from (f"question {name}" for name in questions())


def kept_by_the_page():
    """The names of the fields and documents that a link, a browser or a file of work holds."""
    page = site_files("server")["index.html"].decode()
    for screen, form in re.findall(r'(?s)<form id="(\w+)"(.*?)</form>', page):
        names = " ".join(re.findall(r' (?:name|data-linked)="([\w. ]+)"', form))
        yield from (f"link {screen}:{name}" for name in names.split())
    for screen, _ in all_screens().values():
        for name, kind in screen.documents.items():
            yield from (f"document {name}:{field}" for field in kind.fields)


def ranking_keys():
    """From made-up outcomes, since the solver is an extra."""
    for keys, success in ((WhichLead.keys, "sets"), (WhichContract.keys, "makes")):
        (scores := Scores(["a", "b"], success, "imps")).add([(Outcome(True, 9, 400),) * 2])
        content = Ranking(1, None, "imps", scores.ranked(), keys, {}).to_dict()
        yield f"json {keys[0]}: {' '.join([*content, *content[keys[0]][0]])}"


def extends(new, old):
    """Whether a signature is an older one with more optional arguments, or JSON has more keys."""
    if old.startswith("json "):
        return new.split()[:3] == old.split()[:3] and set(new.split()) >= set(old.split())
    (name, _, now), (old_name, bracket, before) = new.partition("("), old.partition("(")
    if name != old_name or not bracket or not re.fullmatch(r"[\w.]+", name):
        return False
    now, before = (re.findall(r"(?:[^,()]|\([^()]*\))+", " " + it[:-1]) for it in (now, before))
    before = [it for it in before if it.strip()]
    by_position = list(takewhile(lambda it: "*" not in it, before))
    kept_in_place = now[: len(by_position)] == by_position and set(before) <= set(now)
    return kept_in_place and all("=" in it or it == " *" for it in set(now) - set(before))


def test_the_surface_is_as_released():
    now, pinned = set(surface()), (DATA / "surface.txt").read_text(encoding="utf-8").splitlines()
    assert sorted(now - set(pinned)) == []
    assert [
        old for old in pinned if old not in now and not any(extends(it, old) for it in now)
    ] == []


def test_only_optional_arguments_extend_a_signature():
    assert extends("f(a, b=(), *, c=1)", "f(a)")
    assert extends("f(a, *, c=1, **how)", "f(a, *, **how)")
    assert extends("json x: rows a b", "json x: rows a")
    assert not extends("json x: rows b", "json x: rows a")
    assert not extends("f(a, c=1, b=2)", "f(a, b=2)")
    assert not any(extends(new, "f(a)") for new in ("f(a, b)", "f(b, c=1)", "f(ab)", "f()"))
