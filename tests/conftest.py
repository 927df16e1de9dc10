import json
import os
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import pytest

from cardkit.cli import main
from cardkit.core import native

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


@pytest.fixture(params=["avx2", "portable"])
def each_path(request, monkeypatch):
    if request.param == "avx2" and not native.AVX2:
        pytest.skip("AVX2 is not in use")
    monkeypatch.setattr(native, "AVX2", request.param == "avx2")
