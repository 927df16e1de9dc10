"""Plugins from outside: loaded from files, installed, and broken."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent, indent

import pytest
from cardkit.plugins.bridge.solver import load_solver
from helpers import process

import cardkit
from cardkit.testing import check_plugin

HEAD = (
    "from dataclasses import dataclass, replace\nimport "
    "os, random as module, cardkit\nfrom cardkit import *\n"
)


def source(body):
    return f"{HEAD}\n@dataclass(frozen=True)\nclass Mine:\n{indent(dedent(body).strip(), '    ')}\n"


def hook(signature, *lines, wrapper=False):
    return f"@hookimpl(wrapper={wrapper})\ndef cardkit_{signature}:\n    " + "\n    ".join(lines)


def registers(kind, value):
    return hook("register(self, registry)", f"registry.add({kind!r}, {{'mine': {value}}})")


@pytest.mark.parametrize(
    ("body", "flags", "message"),
    [
        (hook("build_deck(self)", "1 / 0"), [], "division by zero (mine.py, line 9)"),
        (hook("build_deck(self)", "raise SystemExit"), [], "SystemExit"),
        (hook("build_deck(self)", "yield", wrapper=True), [], "must return"),
        (hook("build_deck(self)", "return ['AS']"), [], "Card objects"),
        (hook("build_deck(self)", "return 5"), [], "not iterable"),
        (hook("build_deck(self, deck)", "pass"), [], "deck"),
        (hook("build_dek(self)", "pass"), [], "did you mean 'cardkit_build_deck'"),
        ("def cardkit_build_deck(self): pass", [], "@cardkit.hookimpl"),
        (hook("plan_deal(self)", "return []"), [], "not a cardkit.Plan"),
        (hook("plan_deal(self)", "return Plan(['a'], [Step('a', -1)])"), [], "whole number"),
        (hook("plan_deal(self)", "return Plan(['a'], [Step(['a'])])"), [], "name"),
        (
            hook("plan_deal(self)", "return Plan(['a'], [Step('a', face_up=7)])"),
            [],
            "true or false",
        ),
        (hook("plan_deal(self)", "return Plan(['a'], iter(lambda: Step('a'), 0))"), [], "fewer"),
        (
            registers("shuffles", "Shuffle(lambda *_: iter(int, 1), True)"),
            ["--shuffle=mine"],
            "lost",
        ),
        (hook("sort_key(self)", "return lambda card: card.index or 'a'"), [], "not supported"),
        (hook("after_deal(self, draft)", "draft.cards['p1'].pop()"), [], "lost"),
        (hook("after_deal(self, draft)", "draft.cards['p1'] += draft.cards['p2']"), [], "doubled"),
        (hook("after_deal(self, draft)", "draft.cards['new'] = []"), [], "declare piles"),
        (hook("after_deal(self, draft)", "draft.redeal()"), [], "1,000 redeals"),
        (hook("after_deal(self, random)", "random.below(0)"), [], "below 0"),
        (hook("annotate(self)", "return [Fact('a', [])]"), [], "1 values"),
        (hook("annotate(self)", "return [Fact('a', [object()])]"), [], "cannot be"),
        (registers("shuffle", "1"), [], "did you mean 'shuffles'"),
        (registers("shuffles", "1"), ["--shuffle", "mine"], "Shuffle"),
        (
            registers("shuffles", "Shuffle(lambda pack, _: pack[1:], True)"),
            ["--shuffle", "mine"],
            "lost",
        ),
        (
            registers("shuffles", "Shuffle(lambda pack, _: [9999] * 52, True)"),
            ["--shuffle", "mine"],
            "lost",
        ),
        (registers("formats", "Format"), ["--format", "mine"], "write method"),
        (registers("formats", "lambda *_: 1"), ["--format", "mine"], "Format"),
        (registers("functions", "1"), ["--where", "1"], "Function"),
        (
            registers("functions", "Function(('seat',), lambda hand: 'a')"),
            ["--where", "mine(p1)"],
            "32 bits",
        ),
        (
            registers(
                "functions", "Function(('seat',), lambda _: Expr.python(lambda _: [7], 0, 1))"
            ),
            ["--where", "mine(p1)"],
            "from 0 to 1",
        ),
        (
            registers(
                "functions", "Function(('seat',), lambda _: Expr.python(lambda _: 1 / 0, 0, 1))"
            ),
            ["--where", "mine(p1)"],
            "ZeroDivision",
        ),
        (registers("notations", "lambda *_: [1]"), ["--give", "p1=AS"], "notation"),
        (
            "size: set[int] = frozenset()\n" + hook("after_deal(self)", "pass"),
            ["--set", "size=1"],
            "type",
        ),
        ("syntax error", [], "SyntaxError"),
    ],
)
def test_a_faulty_plugin_is_named(cli, write, body, flags, message):
    result = cli(
        "deal", "--rules", "standard", "--load", write("mine.py", source(body)), "--seed", 1, *flags
    )
    assert (result.code, result.out) == (2, "")
    assert "plugin 'mine'" in result.err
    assert message in result.err


def test_a_fault_under_a_wrapper_is_not_the_wrappers(cli, write):
    rules, plugin = (
        write("a.yaml", "plugin: [mine, jokers]"),
        source(hook("build_deck(self)", "1 / 0")),
    )
    assert (
        "plugin 'mine' failed"
        in cli("deal", "--rules", rules, "--load", write("mine.py", plugin)).err
    )


def test_later_plugins_win_and_wrappers_wrap_whichever_wins(write):
    write(
        "mine.py",
        source("jokers: int = 3\n" + hook("build_deck(self)", "return [Card('X')] * self.jokers")),
    )
    rules = write("a.yaml", "plugin: [jokers, standard, mine]\noptions: {players: 1}")
    assert list(cardkit.load(rules, load="mine.py", **{"mine.jokers": 1}).deck) == ["X", "RJ", "BJ"]
    with pytest.raises(cardkit.InputError, match=r"say jokers\.jokers or mine\.jokers"):
        cardkit.load(rules, load="mine.py", jokers=1)


def test_arrays_and_statistics_skip_annotations(write):
    game = cardkit.load("standard", load=write("mine.py", source(hook("annotate(self)", "1 / 0"))))
    assert (game.array(2).shape, game.simulate(2).matched) == ((2, 52), 2)


def test_a_function_may_have_large_and_negative_weights(write):
    weigh = "Function(('seat',), lambda hand: hand.total(lambda it: (it.index - 26) * 54321))"
    game = cardkit.load("standard", load=write("mine.py", source(registers("functions", weigh))))
    batch = next(game.deals(4).batches())
    expected = [sum((it.index - 26) * 54321 for it in deal.hands["p1"]) for deal in batch]
    assert list(game.evaluator(["mine(p1)"])(batch)[0]) == expected


@pytest.fixture
def install(write):
    def install(distribution, name, code):
        write(f"site/{distribution}.py", code)
        write(
            f"site/{distribution}-1.0.dist-info/METADATA", f"Name: {distribution}\nVersion: 1.0\n"
        )
        write(
            f"site/{distribution}-1.0.dist-info/entry_points.txt",
            f"[cardkit]\n{name} = {distribution}:Mine\n",
        )

    return install


def run(*arguments):
    result = process(*arguments, env=os.environ | {"PYTHONPATH": "site"})
    return result.returncode, (result.stdout + result.stderr).decode()


def test_a_broken_plugin_stops_only_the_games_that_use_it(install):
    install("bad", "broken", "import missing_module")
    for command in (
        ["deal"],
        ["deal", "--rules", "hearts", "--format", "lin"],
        ["rules", "--schema"],
        ["--help"],
    ):
        assert run(*command)[0] == 0
    assert "BROKEN: plugin 'broken'" in run("plugins")[1]
    code, text = run("deal", "--rules", "broken")
    assert (code, "plugin 'broken'" in text, "missing_module" in text) == (2, True, True)


def test_names_that_clash(install, write):
    for distribution, name in (("one", "twin"), ("two", "twin"), ("three", "jokers")):
        install(
            distribution,
            name,
            source(hook("build_deck(self)", f"return [Card({distribution!r})] * 4")),
        )
    assert "say one:twin or two:twin" in run("deal", "--rules", write("a.yaml", "plugin: twin"))[1]
    assert "two  " in run("deal", "--rules", write("a.yaml", "plugin: two:twin"))[1]
    assert "three" not in run("deal", "--rules", "jokers")[1]
    assert "name it three:jokers" in run("plugins")[1]


def test_a_plugin_adds_a_shuffle_a_format_and_a_command(install):
    code = source(
        hook(
            "register(self, registry)",
            "registry.add('shuffles', {'flip': Shuffle(lambda pack, _: pack[::-1], False)})",
            "write = lambda self, batch: f'{batch.seed} {next(iter(batch)).hands[\"north\"][0]}'",
            "registry.add('formats', {'top': type('Top', (Format,), {'write': write})})",
            "registry.add('commands', {'hello': lambda "
            "parser: lambda arguments: print('hi') or 1})",
        )
    )
    install("extras", "extras", code)
    assert run("deal", "--shuffle", "flip,flip", "--format", "top", "--seed", 1) == (0, "None AC")
    assert run("hello") == (1, "hi\n")
    assert run("audit", "--shuffle", "flip", "-n", 500)[0] == 1


def test_new_plugin_never_overwrites(cli):
    assert cli("new-plugin", "my-game").code == 0
    Path("cardkit-my-game/README.md").write_text("mine")
    assert "never overwritten" in cli("new-plugin", "my-game").err
    assert Path("cardkit-my-game/README.md").read_text() == "mine"
    assert [cli("new-plugin", name).code for name in ("../up", "bridge", "9")] == [2, 2, 2]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (hook("after_deal(self, draft)", "draft.cards['p1'].pop()"), "lost"),
        (hook("after_deal(self, draft)", "module.shuffle(draft.cards['p1'])"), "hidden randomness"),
        (
            hook("annotate(self, batch)", "return [Fact('a', [os.urandom(9).hex()] * len(batch))]"),
            "does not repeat",
        ),
        (hook("annotate(self, batch)", "return [Fact('a', range(len(batch)))]"), "hidden state"),
        (
            hook("build_deck(self)", "return [Card(os.urandom(9).hex()) for _ in range(8)]"),
            "hidden randomness",
        ),
        (hook("sort_key(self)", "return lambda card: card.suit"), "total order"),
        (hook("sort_key(self)", "return lambda card: {card.code}"), "total order"),
    ],
)
def test_check_plugin_finds(body, message, monkeypatch):
    module = type(sys)("mine")
    monkeypatch.setitem(sys.modules, "mine", module)
    exec(source(body), vars(module))
    with pytest.raises(AssertionError, match=message):
        check_plugin(module.Mine)


def test_a_class_with_no_hook_is_refused():
    @dataclass(frozen=True)
    class Idle:
        pass

    with pytest.raises(cardkit.PluginError, match="'idle' implements no hook"):
        cardkit.load(load=[Idle])


@pytest.mark.parametrize(
    ("module", "flags"),
    [("scipy", ["audit"]), ("endplay.dds", ["deal", "--rules", "duplicate", "--set", "solve=on"])],
)
def test_a_missing_extra_gets_one_line(cli, monkeypatch, module, flags):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(sys.modules, "cardkit.plugins.bridge.endplay_solver", raising=False)
    load_solver.cache_clear()  # an earlier test may have loaded it
    result = cli(*flags, "--seed", 1)
    assert (result.code, result.err.count("\n"), 'pip install ".[' in result.err) == (2, 1, True)
