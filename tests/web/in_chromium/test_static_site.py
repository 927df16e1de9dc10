import gzip
import json
import os
import shutil
import socket
import subprocess
import time
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest
from helpers import DATA, ROOT

SITE = Path(os.environ["CARDKIT_SITE"])
IN_PYTHON = """async ([code, given]) => {
  const python = await (await import("./python.js")).startPython();
  const solver = new (await import("./double-dummy.js")).DoubleDummy();
  await solver.load();
  python.registerJsModule("double_dummy", { call: solver.call });
  return python.runPython(code)(given);
}"""


def test_it_is_small():
    files = [it for it in SITE.iterdir() if it.name != "docs"]
    assert sum(len(gzip.compress(it.read_bytes())) for it in files) < 9_000_000


def test_the_pinned_deals(visit, host):
    source = (ROOT / "tests" / "test_pinned.py").read_text("utf-8")
    fingerprint = source[source.index("def fingerprint") :].partition("\n\n\n")[0]
    code = f"""
import cardkit, hashlib, json, warnings
from cardkit.core.library import IN_USE
warnings.simplefilter("ignore")
codes = lambda cards: " ".join(map(str, cards))
{fingerprint}
lambda cases: json.dumps([IN_USE, list(map(fingerprint, json.loads(cases)))])
"""
    cases = (DATA / "pinned.json").read_text("utf-8")
    found = json.loads(visit(host.address).page.evaluate(IN_PYTHON, [code, cases]))
    assert found == ["wasm", [[it["first hand"], it["digest"]] for it in json.loads(cases)]]


def test_the_browsers_solver_analyses_play_as_the_native_one_does(visit, host):
    code = """
import cardkit, json
from cardkit.plugins.bridge import analyse
def analysed(line):
    deals = cardkit.load("duplicate").deals(3, seed=1, where="hcp(NS) > 27")
    boards = analyse(deals, contract="4HS", play=line, best_from="3")
    return json.dumps([board.to_dict() for board in boards])
analysed
"""
    line, native = "high, x, cover, x, " * 13, {}
    exec(code, native)
    expected = native["analysed"](line)
    assert visit(host.address).page.evaluate(IN_PYTHON, [code, line]) == expected
    assert '"cost": 1' in expected


@pytest.mark.parametrize("redirects", [False, True])
def test_all_of_it_works_offline_after_one_visit(visit, new_host, redirects):
    user = visit((host := new_host(redirects=redirects)).address)
    user.page.wait_for_function("() => navigator.serviceWorker.controller")
    host.close()
    user.open(host.address + "#boards").enter(count=1)
    user.press("Make a new set")
    user.enter(solve=True)
    assert b"OptimumScore" in user.download()
    user.open(host.address + "zh.html").press("洗牌并发牌")
    assert len(user.cards()) == 52
    user.page.get_by_role("link", name="手册").click()
    user.page.get_by_role("link", name="For bridge teachers").first.click()
    assert "handouts" in user.page.inner_text("article")


def test_it_works_behind_stock_nginx(visit, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    temporary = " ".join(
        f"{kind}_temp_path {tmp_path};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    Path("nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} http {{ {temporary}"
        "include /etc/nginx/mime.types; default_type application/octet-stream; access_log off;"
        f"server {{ listen 127.0.0.1:{port}; root {SITE}; }} }}"
    )
    command = [
        shutil.which("nginx") or "/usr/sbin/nginx",
        "-e",
        "stderr",
        "-c",
        tmp_path / "nginx.conf",
    ]
    with subprocess.Popen(command) as nginx:
        try:
            while nginx.poll() is None and not Path("pid").exists():
                time.sleep(0.05)
            user = visit(f"http://127.0.0.1:{port}/")
            assert len(user.cards()) == 52
            user.go("boards")
            user.enter(count=1)
            user.press("Make a new set")
            user.enter(solve=True)
            assert "Par" in user.text(".board-list")
        finally:
            nginx.terminate()


def test_a_browser_that_cannot_start_webassembly_is_told_so(visit, new_host):
    broken = {f"/{SITE.name}/pyodide.asm.wasm": b"\0asm, but no more of it"}
    user = visit(new_host(extras=broken).address, service_workers="block")
    assert "could not start WebAssembly" in user.text(".messages")


def test_the_forms_can_be_used_while_the_engine_starts(visit, host):
    user = visit(host.address)
    held = []
    user.page.context.route("**/library.bin", lambda route: held.append(route))
    user.page.evaluate("navigator.serviceWorker.ready.then(it => it.unregister())")
    user.page.goto("about:blank")
    user.page.goto(host.address)
    user.page.wait_for_selector("html[data-ready]")
    user.field("game").select_option("hearts")
    user.field("seed").fill("early")
    user.button("Apply").click()
    assert user.cards() == []
    while not held:
        user.page.wait_for_timeout(20)
    user.page.context.unroute("**/library.bin")
    user.wait()
    assert user.text(".command code") == "cardkit deal --rules hearts --seed early"


def test_an_outside_plugin_brings_its_game_and_its_question(visit, host):
    """.ci/page builds the site with the package that `new-plugin` writes."""
    user = visit(host.address)
    user.enter(game="sample-game")
    assert user.text("#deal-table h1").startswith("Sample game")
    user.go("ask")
    user.enter(question="sample-game-aces", aces=4)
    user.press("Work it out")
    assert f"Exactly {Fraction(comb(28, 2), comb(32, 6))}" in user.text("#ask-answer")


def test_the_licences_name_what_the_site_holds():
    licences = (SITE / "licences.txt").read_text("utf-8")
    names = (
        "libffi zstd expat mpdecimal HACL* mimalloc hiwire Emscripten musl Sphinx Furo DDS Jinja2"
    )
    assert [name for name in names.split() if name.lower() not in licences.lower()] == []


def test_a_worker_that_dies_is_started_again(visit, host):
    user = visit(host.address)
    user.enter(seed="typed before")
    (worker,) = user.page.workers
    worker.evaluate("() => { onmessage = () => { throw new Error('out of memory'); }; }")
    user.press("Apply")
    assert "started again" in user.text(".messages")
    user.press("Apply")
    assert "'typed before'" in user.text(".command")


def test_the_manual_lies_beside_it_and_can_be_searched(visit, host):
    page = visit(host.address).page
    page.get_by_role("link", name="Manual").click()
    page.locator("input[name=q]").press_sequentially("committed_deals\n")
    page.locator(".search a", has_text="cardkit.committed_deals").click()
    assert "secret" in page.inner_text('[id="cardkit.committed_deals"]')
