"""Counts the arm64 instructions for each try of notrump.dlr, with each row of kernels.

    python tests/benchmarks/arm64.py PYTHON

PYTHON is one for arm64, with cardkit on its path. This needs gcc, and Debian 12's qemu-user and
libc6-arm64-cross. It says nothing of time, since real processors differ in what they run at once.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from processes import SCRIPTS

FEW, MANY = 100_000, 1_100_000


def run(python, plugin, row, tries):
    """Return what the script printed, and how many instructions the whole process ran."""
    qemu = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", "-plugin", plugin, python]
    words = ["bridge", "run", SCRIPTS / "notrump.dlr", "-s1", "--jobs=1", f"-g{tries}"]
    settings = os.environ | {"CARDKIT_KERNELS": row, "PYTHONHASHSEED": "0"}
    done = subprocess.run(
        [*qemu, "-P", "-m", "cardkit", *words], env=settings, capture_output=True, check=True
    )
    return done.stdout.partition(b"Time")[0], int(done.stderr.split()[-1])


def main(python):
    printed = set()
    with tempfile.TemporaryDirectory() as folder:
        plugin, source = Path(folder, "count.so"), Path(__file__).with_name("instructions.c")
        subprocess.run(["gcc", "-shared", "-fPIC", source, "-o", plugin], check=True)
        run(python, plugin, "portable", FEW)  # so that the others find the byte code
        for row in ("portable", "neon"):
            (_, few), (text, many) = (run(python, plugin, row, tries) for tries in (FEW, MANY))
            printed.add(text)
            print(f"| {row} | {(many - few) / (MANY - FEW):.0f} |")
    assert len(printed) == 1, printed


if __name__ == "__main__":
    main(*sys.argv[1:])
