"""The main jobs in Firefox and WebKit. A script beside the site does them, with no driver."""

import os
import signal
import subprocess
from base64 import b64decode
from pathlib import Path

import pytest

import cardkit

SCRIPT = Path(__file__).with_name("main_jobs.js")
BROWSERS = {
    "firefox": ["firefox-esr", "--headless", "--no-remote", "--profile", "."],
    "webkit": [
        "xvfb-run",
        "--auto-servernum",
        *Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"),
    ][:3],
}


@pytest.mark.parametrize("name", BROWSERS)
def test_the_main_jobs(name, new_host, cli, tmp_path):
    page = b"<!DOCTYPE html><iframe width=1200></iframe><script type=module src=jobs.js></script>"
    host = new_host(extras={"/jobs.html": page, "/jobs.js": SCRIPT.read_bytes()})
    site = host.address.split("/")[3]
    command = [*BROWSERS[name], f"http://127.0.0.1:{host.server_port}/jobs.html?{site}"]
    # WebKit's own sandbox cannot start inside a container.
    variables = {"HOME": str(tmp_path), "WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS": "1"}
    with subprocess.Popen(command, env=os.environ | variables, start_new_session=True) as browser:
        try:
            seen = host.posted.get(timeout=240)
        finally:
            os.killpg(browser.pid, signal.SIGKILL)
    assert seen.pop("errors") == []
    game = cardkit.load("doudizhu")
    assert seen["cards"][:17] == list(map(game.table.label, game.deal(2, seed=7).hands["p1"]))
    lesson = ("--rules", "weak-twos", "--seed", 7, "-n", 2, "--set", "solve=true")
    assert b64decode(seen["pbn"]).decode() == cli("deal", *lesson, "--format", "pbn").out
    assert (seen["afterDelete"], seen["afterUndo"], seen["noteAfterReload"]) == (1, 2, "Mine")
    assert "Exactly 5359/20825" in seen["odds"]
    assert seen["cardWidth"] > 40
