import json
import os
import random
import shutil
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from helpers import DEALER

from cardkit.cli import main
from cardkit.core import library
from cardkit.model import randomness

# Wheels are tested with pytest alone.
if find_spec("hypothesis"):
    from hypothesis import HealthCheck, Phase, settings

    examples = int(os.environ.get("FUZZ_EXAMPLES", 0))
    settings.register_profile(
        "cardkit",
        max_examples=examples or 80,
        phases=[Phase.generate] + [Phase.shrink] * ("SHRINK" in os.environ),
        derandomize=not examples,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("cardkit")


#: Folders of tests that need what a script in .ci builds, and the variable in which it names that.
BUILT = {"web/in_chromium": "CARDKIT_SITE", "promises": "CARDKIT_RELEASE"}
collect_ignore = [folder for folder, name in BUILT.items() if name not in os.environ]

TOOLS = {
    "dealer": DEALER,
    "browser": shutil.which("chromium") and shutil.which("pdftotext"),
    "solver": find_spec("endplay"),
}


def pytest_configure(config):
    config.addinivalue_line("markers", "long_search: a pinned deal that takes millions of tries")


def pytest_runtest_setup(item):
    """A CI job that cannot have a tool must say so, with `-m "not TOOL"`."""
    for tool, present in TOOLS.items():
        if item.get_closest_marker(tool) and not present:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"the {tool} is not installed")


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")


@pytest.fixture(autouse=True)
def repeatable_fresh_seeds(request, monkeypatch):
    """A test that gives no seed, as a user of the page does, still goes the same way each time."""
    system = SimpleNamespace(urandom=random.Random(request.node.name).randbytes)
    monkeypatch.setattr(randomness, "os", system)


@pytest.fixture(autouse=True)
def endless_patience(monkeypatch):
    """An answer that follows the form is whole, however busy the machine is."""
    monkeypatch.setattr("cardkit.web.screens.ask._PATIENCE_SECONDS", 3600)


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        capsys.readouterr()
        return Result(main(list(map(str, arguments))), *capsys.readouterr())

    return run


@pytest.fixture
def write():
    def write(name, content):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return write


@pytest.fixture(params=library.KERNELS)
def each_path(request, monkeypatch):
    """Once for each row of the kernel table that this processor can run."""
    monkeypatch.setattr(library, "IN_USE", request.param)
