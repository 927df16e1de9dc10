"""Runs the examples on a page of the docs, in the current folder.

A block after `<!-- name -->` is saved as that file. A `console` block is run by the shell and a
`pycon` block by doctest. In their output, `...` stands for anything.
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"(?:<!-- ([^\n]*) -->\n)?```(\w+)\n(.*?)```", re.S)
NEEDS = re.compile(r"needs: (\w+)")
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def shell(command):
    # pip installs into the page's folder, with the setuptools that is already here.
    site = str(Path("site").resolve())
    env = {"PIP_TARGET": site, "PYTHONPATH": site, "PIP_NO_BUILD_ISOLATION": "0"}
    env["PATH"] = str(Path(sys.executable).parent) + os.pathsep + os.environ["PATH"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "stdin": subprocess.DEVNULL}
    return subprocess.run(command, shell=True, env=os.environ | env, encoding="utf-8", **streams)


def with_more_lines(expected):
    lines = [line.strip() for line in expected.splitlines() if line.strip()]
    # A last full stop would run into the dots.
    return "..." + "\n...".join(lines).rstrip(".") + "..." if lines else expected


def differences(page, may_grow=False):
    """Yield each command that prints something else than the page says, with what it printed.

    With `may_grow`, an answer in text may have more lines, such as those that restate a question.
    """
    names = {}
    for comment, language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if comment and not NEEDS.match(comment):
            Path(comment).parent.mkdir(parents=True, exist_ok=True)
            Path(comment).write_bytes(text.encode())
        if language == "pycon":
            example = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            for step in example.examples if may_grow else ():
                if re.match(r"print\(.*(odds|simulate)\(", step.source):
                    step.want = with_more_lines(step.want)
            assert (
                not doctest.DocTestRunner(optionflags=FLAGS).run(example, clear_globs=False).failed
            )
            names = example.globs
        for step in re.split(r"(?m)^\$ ", text)[1:] if language == "console" else ():
            command, _, expected = step.partition("\n")
            result = shell(command)
            if may_grow and re.match("cardkit (?!.*--format)", command):
                expected = with_more_lines(expected)
            assert result.returncode == int(command.partition("# exits with ")[2] or 0), (
                result.stdout
            )
            if not doctest.OutputChecker().check_output(expected, result.stdout, FLAGS):
                yield command, result.stdout
