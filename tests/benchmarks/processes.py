"""Timing whole processes, such as Debian's dealer."""

import os
import shutil
import subprocess
import time
from pathlib import Path

SCRIPTS = Path(__file__).parents[1] / "data" / "scripts"
DEALER = shutil.which("dealer", path=os.environ["PATH"] + os.pathsep + "/usr/games")


def process(*command, stdin="", env=None):
    """Seconds for the whole process, with its output read through a pipe."""
    began = time.perf_counter()
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        list(map(str, command)), env=os.environ | (env or {}), **streams
    ) as child:
        child.stdin.write(stdin.encode())
        child.stdin.close()
        while child.stdout.read1(1 << 20):
            pass
    if child.returncode:
        raise SystemExit(f"failed: {command}")
    return time.perf_counter() - began
