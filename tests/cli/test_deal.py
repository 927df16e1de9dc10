"""`cardkit deal` in a real process. These run on every built wheel too, with only pytest."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import COMMAND, DATA, process

import cardkit

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


def test_bridge_prints_a_column_for_each_player_as_the_api_does():
    result = process("deal", "--rules", "bridge.yaml", "--seed", 7)
    lines = result.stdout.decode().splitlines()
    assert (result.returncode, result.stderr) == (0, b"")
    assert lines[2].split() == ["North", "East", "South", "West"]
    assert [len(line.split()) for line in lines[3:]] == [4] * 13
    assert result.stdout.decode() == f"{cardkit.load('bridge').deal(seed=7)}\n"


@pytest.mark.parametrize("encoding", ["cp1252", "gbk", "ascii"])
def test_chinese_and_suit_symbols_go_through_a_pipe_as_utf8(encoding):
    env = os.environ | {"PYTHONIOENCODING": encoding}
    assert "♠" in process("deal", env=env).stdout.decode()
    assert "底牌" in process("deal", "--rules", "斗地主", env=env).stdout.decode()
    assert "桥牌" in process("rules", env=env).stdout.decode()


def test_a_path_may_have_spaces_and_chinese(write):
    rules = write("我的 牌局/家规 1.yaml", "options: {players: [甲, 乙], cards: 3}")
    assert process("deal", "--rules", rules, "-o", "我的 牌局/结果 1.json").returncode == 0
    (deal,) = json.loads(Path("我的 牌局/结果 1.json").read_bytes())
    assert list(deal["hands"]) == ["甲", "乙"]


def test_output_replaces_a_file_but_only_with_a_whole_one(write):
    write("out.jsonl", "old")
    assert process("deal", "-o", "out.jsonl", "-o", "out.nonsense").returncode == 2
    assert (os.listdir(), Path("out.jsonl").read_text()) == (["out.jsonl"], "old")
    assert process("deal", "-n", 3, "-o", "out.jsonl").returncode == 0
    assert (os.listdir(), Path("out.jsonl").read_bytes().count(b"}\n")) == (["out.jsonl"], 3)


def test_a_random_seed_is_reported_and_repeats_the_deal():
    first = process("deal", "--format", "jsonl")
    seed = first.stderr.decode().removeprefix("seed: ").strip()
    assert len(seed) == 64
    assert process("deal", "--format", "jsonl", "--seed", seed).stdout == first.stdout
    assert process("deal", "--format", "jsonl").stdout != first.stdout


@pytest.mark.parametrize("original", sorted((DATA / "originals").iterdir()), ids=lambda it: it.stem)
def test_the_classic_games_print_what_the_originals_print(original):
    program, generator, seed = original.stem.split("-")
    flags = ["--shuffle", "naive-swap"] * (program == "bridge")
    result = process(
        "deal", "--rules", f"classic-{program}", "--generator", generator, "--seed", seed, *flags
    )
    assert result.stdout == original.read_bytes()
    assert (b"biased" in result.stderr) == bool(flags)


def test_bad_input_exits_with_2_and_one_line():
    result = process("deal", "--rules", "standard", "--set", "cards=15")
    assert (result.returncode, result.stdout, result.stderr.count(b"\n")) == (2, b"", 1)
    assert b"needs 60 cards, but the deck has 52" in result.stderr


def test_version():
    assert process("--version").stdout.decode() == f"cardkit {cardkit.__version__}\n"


def test_a_closed_pipe_ends_quietly():
    command = [*COMMAND, "deal", "-n", "1e9", "--seed", "1", "--format", "jsonl"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as child:
        child.stdout.readline()
        child.stdout.close()
        assert (child.stderr.read(), child.wait(60)) == (b"", 0)


def test_one_deal_imports_nothing_that_it_does_not_need():
    script = (
        "import sys; from cardkit.cli import main; "
        "main(['deal', '-o', 'a.txt']); print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-Pc", script], input=b"", capture_output=True
    ).stdout.split()
    assert b"cardkit.core.dealer" in loaded
    assert not {b"numpy", b"jinja2", b"rich", b"json", b"cardkit.conditions.parser"} & set(loaded)


@posix_only
@pytest.mark.parametrize("flags", [[], ["--where", "rnd(2000000000) == 1", "--max-tries", "1e12"]])
def test_ctrl_c_leaves_the_old_file(write, flags):
    write("out.jsonl", "old")
    command = [*COMMAND, "deal", "-n", "1e10", "--seed", "1", "-o", "out.jsonl", *flags]
    # A shell makes its background jobs ignore Ctrl-C, and they pass that on.
    listen = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=listen) as child:
        while len(os.listdir()) < 2 and child.poll() is None:
            time.sleep(0.01)
        child.send_signal(signal.SIGINT)
        assert b"Traceback" not in child.communicate(timeout=60)[1]
    assert (child.returncode, os.listdir()) == (130, ["out.jsonl"])
    assert Path("out.jsonl").read_text() == "old"


def on_a_terminal(*arguments, until=None, **env):
    import pty

    ours, theirs = pty.openpty()
    env = {k: v for k, v in os.environ.items() if k != "NO_COLOR"} | {"TERM": "xterm"} | env
    shown = b""
    with subprocess.Popen([*COMMAND, *arguments], stdout=theirs, stderr=theirs, env=env) as child:
        os.close(theirs)
        try:
            while not (until and until in shown) and (more := os.read(ours, 4096)):
                shown += more
        except OSError:
            pass  # how Linux ends a terminal
        child.terminate()
    os.close(ours)
    return shown.decode(errors="replace")


@posix_only
def test_red_suits_are_red_on_a_terminal_unless_no_color_is_set():
    assert "\x1b[31m♥A" in on_a_terminal("deal")
    assert "\x1b" not in on_a_terminal("deal", NO_COLOR="1")
    assert b"\x1b" not in process("deal").stdout


@posix_only
def test_a_long_run_shows_progress_on_a_terminal():
    assert f"/{10**13}" in on_a_terminal("simulate", "-n", "1e13", until=b"/%d" % 10**13)


def test_a_comment_ends_with_its_condition(cli):
    plain = cli("deal", "--seed", 1, "--where", "hcp(N) > 15", "--where", "hcp(S) > 12")
    assert (
        cli("deal", "--seed", 1, "--where", "hcp(N) > 15 # strong", "--where", "hcp(S) > 12")
        == plain
    )
