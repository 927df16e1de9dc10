import gzip
import json
import os
from pathlib import Path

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
    files = [it for it in SITE.iterdir() if it.stem not in ("dds", "docs")]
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


def test_it_works_offline_and_loads_the_solver_only_when_asked(visit, host):
    user = visit(host.address)
    user.go("boards")
    user.enter(count=1)
    user.press("Make a new set")
    user.page.wait_for_function("() => navigator.serviceWorker.controller")
    assert not any("dds" in it for it in host.asked)
    user.open(host.address + "#boards").enter(solve=True)
    assert b"OptimumScore" in user.download()
    assert any("dds" in it for it in host.asked)

    host.close()
    user.open(host.address + "#boards").press("Make a new set")
    assert b"OptimumScore" in user.download()
    user.open(host.address + "zh.html").press("洗牌并发牌")
    assert len(user.cards()) == 52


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
