"""Fuzzes our parsers with atheris, which steers by the lines that each input reaches.

    pip install atheris && python tests/fuzzing/run.py [--minutes 10] [TARGET ...]

It goes on past a fault, and saves one input for each in tests/data/fuzzed/, where the tests
replay it. Taking long in silence is a fault too.
"""

import argparse
import hashlib
import os
import pkgutil
import signal
import subprocess
import sys
import tempfile
import time
import traceback
from importlib import import_module
from itertools import count
from pathlib import Path

import atheris

TESTS = Path(__file__).resolve().parents[1]
FOUND = TESTS / "data" / "fuzzed"
SILENT_SECONDS = 8


class TooSlow(BaseException):
    pass


def too_slow(number, frame):
    raise TooSlow


def fuzz(name, minutes):
    with atheris.instrument_imports(include=["cardkit"]):
        for module in pkgutil.walk_packages(import_module("cardkit").__path__, "cardkit."):
            if not module.name.endswith(("__main__", "endplay_solver")):
                import_module(module.name)
    from fuzz_targets import TARGETS

    target, places, inputs = TARGETS[name], set(), count()
    Path("corpus").mkdir()
    for at, sample in enumerate(target.samples()):
        Path("corpus", str(at)).write_bytes(sample)

    # The processor's time, so that a busy machine does as much as an idle one.
    end = time.process_time() + 60 * minutes

    def attempt(data):
        if (done := next(inputs)) and time.process_time() > end:
            print(f"{name}: {done:,} inputs", flush=True)
            os._exit(0)
        signal.setitimer(signal.ITIMER_VIRTUAL, SILENT_SECONDS)
        try:
            target(data)
        except (Exception, TooSlow) as error:
            cause = error.__cause__ or error
            frame = traceback.extract_tb(cause.__traceback__)[-1 - isinstance(error, TooSlow)]
            if (place := (type(cause), frame.filename, frame.lineno)) not in places:
                places.add(place)
                path = FOUND / name / hashlib.sha256(data).hexdigest()[:10]
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
                print(f"fault in {path}: {cause!r:.200} at {place[1]}:{place[2]}", flush=True)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    signal.signal(signal.SIGVTALRM, too_slow)
    atheris.Setup([name, "corpus", "-max_len=6000", "-verbosity=0"], attempt)
    atheris.Fuzz()


def in_a_process(name, minutes):
    """Whether all went well. The fuzzer ends the process that it runs in."""
    command = [sys.executable, __file__, "--here", f"--minutes={minutes}", name]
    before = set(FOUND.glob(f"{name}/*"))
    with tempfile.TemporaryDirectory() as folder:
        run = subprocess.run(command, cwd=folder, stderr=subprocess.PIPE, errors="replace")
        for crash in Path(folder).glob("*-" + "[0-9a-f]" * 40):  # as libFuzzer names them
            (FOUND / name).mkdir(parents=True, exist_ok=True)
            (FOUND / name / crash.name).write_bytes(crash.read_bytes())
    if run.returncode:
        print(f"{name}: {run.stderr[-3000:]}", flush=True)
    return not run.returncode and before == set(FOUND.glob(f"{name}/*"))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("targets", nargs="*", metavar="TARGET", help="by default, all of them")
    parser.add_argument("--minutes", type=float, default=10, help="for each target")
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    sys.path.append(os.fspath(TESTS / "support"))
    if arguments.here:
        fuzz(arguments.targets[0], arguments.minutes)
    names = arguments.targets or import_module("fuzz_targets").TARGETS
    results = [in_a_process(name, arguments.minutes) for name in names]
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
