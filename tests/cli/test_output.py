"""Exit 0 means that every file is whole, and nothing that goes wrong harms an existing one."""

import os
import shlex
import signal
import stat
import subprocess
import time
from pathlib import Path

import pytest
from helpers import COMMAND, DATA, process

import cardkit

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a shell, links and signals")


def shell(line, **streams):
    """`cardkit` in the line is the one under test."""
    command = ["bash", "-o", "pipefail", "-c", line.replace("cardkit", shlex.join(COMMAND))]
    return subprocess.run(
        command, **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    )


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


def count(path):
    return len(list(cardkit.load().read(path)))


@pytest.mark.parametrize("name", ["/dev/stdout", "-", "/dev/fd/1", "link"])
def test_standard_output_is_written_to_and_never_replaced(write, name):
    os.symlink("/dev/stdout", "link")
    write("log", "before\n")
    assert shell(f"{{ cardkit deal --seed 1 -o {name}; echo after; }} >> log").returncode == 0
    assert Path("log").read_text() == f"before\n{cardkit.load().deal(seed=1)}\nafter\n"


@pytest.mark.parametrize("name", ["/dev/stdout", "-"])
def test_a_closed_pipe_leaves_the_other_files_whole(name):
    assert shell(f"cardkit deal -n 5000 -o keep.pbn -o {name} | head -1").returncode == 0
    assert (os.listdir(), count("keep.pbn")) == (["keep.pbn"], 5000)


@pytest.mark.parametrize("closing", [">&-", "2>&-", "<&- >&- 2>&-", ""])
def test_files_are_written_whatever_has_become_of_the_streams(closed_pipe, closing):
    assert shell(f"cardkit deal -n 9 -o a.pbn {closing}", stderr=closed_pipe).returncode == 0
    assert (
        shell(f"cardkit bridge convert a.pbn -o b.lin {closing}", stderr=closed_pipe).returncode
        == 0
    )
    assert count("a.pbn") == count("b.lin") == 9


def test_deals_that_go_nowhere_are_an_error():
    result = shell("cardkit deal --seed 1 >&-")
    assert (result.returncode, result.stderr.count(b"\n")) == (2, 1)


@pytest.mark.parametrize("unbuffered", ["", "PYTHONUNBUFFERED=1"])
def test_a_verdict_outlasts_a_closed_pipe(closed_pipe, unbuffered):
    files = shlex.quote(str(DATA / "version-1"))
    verify = (
        f"verify {files}/cup.commitment --secret {files}/cup.secret --deals {files}/played.jsonl"
    )
    for public, code in (("43275.91", 0), ("1", 1)):
        command = [*COMMAND, *shlex.split(verify), "--public", public]
        env = os.environ | {"PYTHONUNBUFFERED": "1" if unbuffered else ""}
        assert subprocess.run(command, stdout=closed_pipe, env=env).returncode == code


def test_a_write_protected_file_is_refused(cli, write):
    os.chmod(write("a.pbn", "old"), 0o444)
    result = cli("deal", "-o", "b.lin", "-o", "a.pbn")
    assert (result.code, "a.pbn: cannot be written: it is write-protected" in result.err) == (
        2,
        True,
    )
    assert (os.listdir(), Path("a.pbn").read_text()) == (["a.pbn"], "old")


@pytest.mark.parametrize("old", ["old", "old" * 9999], ids=["shorter", "longer"])
@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_links_and_modes_are_kept(cli, write, link, old):
    os.chmod(write("a.pbn", old), 0o640)
    link("a.pbn", "b.pbn")
    assert cli("deal", "-n", 2, "-o", "b.pbn").code == 0
    assert (count("a.pbn"), os.path.samefile("a.pbn", "b.pbn")) == (2, True)
    assert (stat.S_IMODE(os.stat("a.pbn").st_mode), "old" in Path("a.pbn").read_text()) == (
        0o640,
        False,
    )
    assert "named twice" in cli("deal", "-o", "a.pbn", "-o", "b.pbn").err


def test_a_named_pipe_is_written_to():
    os.mkfifo("a.jsonl")
    assert shell("cardkit deal -n 3 -o a.jsonl & wc -l < a.jsonl; wait").stdout.split() == [b"3"]
    assert stat.S_ISFIFO(os.stat("a.jsonl").st_mode)


@pytest.mark.parametrize("outputs", ["-o x.pbn -o x.lin", "-o x.lin -o x.pbn"])
def test_the_file_that_does_not_fit_is_blamed_and_none_is_replaced(write, outputs):
    write("x.lin", "old")
    result = shell(f"ulimit -f 20; cardkit deal --seed 1 -n 100 {outputs}")
    assert (result.returncode, result.stderr.startswith(b"cardkit: x.pbn: cannot be")) == (2, True)
    assert (os.listdir(), Path("x.lin").read_text()) == (["x.lin"], "old")


def test_a_format_that_refuses_names_its_file(cli):
    assert "x.dup: a DUP file holds" in cli("deal", "-n", 100, "-o", "x.dup", "-o", "x.lin").err


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGQUIT"])
def test_a_signal_leaves_no_part_of_a_file(write, name):
    write("out.jsonl", "old")
    number, command = getattr(signal, name), [*COMMAND, "deal", "-n", "1e10", "-o", "out.jsonl"]
    with subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as child:
        while len(os.listdir()) < 2 and child.poll() is None:
            time.sleep(0.01)
        child.send_signal(number)
    assert (child.returncode, os.listdir(), Path("out.jsonl").read_text()) == (
        130,
        ["out.jsonl"],
        "old",
    )


@pytest.mark.parametrize("format", ["jsonl", "pbn", "html"])
def test_text_that_is_not_unicode_is_an_error(cli, format):
    result = cli("deal", "--rules", "duplicate", "--set", "event=Caf\udce9", "--format", format)
    assert (result.code, result.out, "--set event: this is not valid" in result.err) == (
        2,
        "",
        True,
    )


def test_a_rule_file_is_not_written_over(cli, write):
    assert (
        cli("deal", "--rules", write("a.yaml", "title: A"), "-o", "a.yaml", "--format", "json").code
        == 2
    )
    assert Path("a.yaml").read_text() == "title: A"


@pytest.mark.skipif(os.name != "posix", reason="Windows tidies a path before it looks")
@pytest.mark.parametrize("path", ["a.pbn/", "no/../a.pbn", "no/", "loop", "detour"])
def test_a_path_that_leads_nowhere_is_refused(cli, write, path):
    write("a.pbn", "old")
    os.symlink("loop", "loop")
    os.symlink("no/../a.pbn", "detour")
    assert cli("deal", "--format", "pbn", "-o", path).code == 2
    assert (Path("a.pbn").read_text(), sorted(os.listdir())) == ("old", ["a.pbn", "detour", "loop"])


@pytest.mark.skipif(os.name != "posix", reason="descriptors have no names")
def test_a_closed_descriptor_is_not_taken_for_one_of_our_files():
    result = process("deal", "--format", "jsonl", "-o", "a.jsonl", "-o", "/dev/fd/3")
    assert (result.returncode, os.listdir()) == (2, [])
