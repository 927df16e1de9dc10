"""Times the static site in a browser, and prints a table.

    python tests/benchmarks/page.py SITE [chromium | firefox-esr]

It needs Debian's `dealer`. A driver would slow the browser down, so the page times itself, with a
script that the server here adds to it. Each turn has a new profile, and so an empty cache.
"""

import gzip
import json
import os
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

from processes import DEALER, SCRIPTS, process

TURNS, TRIES, DEALERS_TRIES = 5, 10_000_000, 2_000_000
#: A browser is busy for a while after it starts.
WAITING = b"<script>setTimeout(() => location.replace('timed.html'), 4000)</script>"
TIMING = """
const main = () => document.querySelector("main");
const idle = () => new Promise((resolve) => new MutationObserver(() => {
  if (main()?.ariaBusy === "false") resolve(performance.now());
}).observe(document, { subtree: true, attributeFilter: ["aria-busy"] }));
async function press(job, pause = 300) {
  await new Promise((resolve) => setTimeout(resolve, pause)); // so that no earlier work is timed
  const [began, done] = [performance.now(), idle()];
  document.querySelector(`.screen:not([hidden]) [data-job=${job}]`).click();
  await done;
  document.body.offsetHeight; // so that the time includes the layout
  const ended = performance.now();
  if (document.querySelector(".messages .error, .problem")) throw new Error(job);
  return ended - began;
}
idle().then(async (first) => {
  await navigator.serviceWorker.ready;
  const later = [];
  for (let turn = 0; turn < 9; turn++) later.push(await press("next_deal"));
  location.hash = "boards";
  await idle();
  const count = document.querySelector("#boards [name=count]");
  count.value = "36";
  count.dispatchEvent(new Event("input", { bubbles: true }));
  await press("make");
  const edits = [];
  for (const job of ["move_down", "delete"])  // to delete the first board changes all the others
    for (let turn = 0; turn < 5; turn++) {
      edits.push(await press(job));
      if (job === "delete") await press("make");
    }
  const middle = (from) => edits.slice(from, from + 5).sort((a, b) => a - b)[2];
  const [move, deletion] = [middle(0), middle(5)];
  const script = document.querySelector("[name=script]");
  script.value = SCRIPT;
  script.dispatchEvent(new Event("input", { bubbles: true }));
  const search = await press("run_script");
  const solved = () => new Promise(function check(resolve) {
    if (main().matches("[data-background], [aria-busy=true]")) setTimeout(check, 5, resolve);
    else resolve(performance.now());
  });
  const fill = (selector, value) => {
    const field = Object.assign(document.querySelector(selector), { value });
    for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
    return idle();
  };
  const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];
  await press("open_board");
  await solved();
  const [cards, figures] = [[], []];
  for (let turn = 0; turn < 13; turn++) {
    cards.push(await press("play_card"));
    const shown = performance.now();
    figures.push(await solved() - shown);
  }
  location.hash = "table";
  await idle();
  await fill("#table [name=game]", "klondike");
  await press("start");
  const draws = [];
  for (let turn = 0; turn < 109; turn++) draws.push(await press("take", turn < 100 ? 0 : 300));
  const table = { card: median(cards), figures: median(figures), draw: median(draws.slice(100)) };
  const paint = performance.getEntriesByName("first-contentful-paint")[0].startTime;
  later.sort((a, b) => a - b);
  const body = JSON.stringify({ paint, first, later: later[4], move, deletion, search, ...table });
  fetch("times", { method: "POST", body });
});
"""
RESULTS = SimpleQueue()


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def do_GET(self):
        page = Path(self.directory, "index.html").read_bytes()
        script = json.dumps((SCRIPTS / "notrump.dlr").read_text())
        added = {
            "/waiting.html": WAITING,
            "/timed.html": page.replace(
                b"</head>", b'<script async src="timing.js"></script></head>'
            ),
            "/timing.js": TIMING.replace("SCRIPT", script).encode(),
        }
        if self.path not in added:
            return super().do_GET()
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(self.path))
        self.end_headers()
        self.wfile.write(added[self.path])

    def do_POST(self):
        RESULTS.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(204)
        self.end_headers()


def turn(browser, address):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        flags = ["--profile", profile]
        if "chrom" in browser:
            flags = [f"--user-data-dir={profile}", "--disable-gpu", "--no-first-run"]
            flags += ["--disable-background-networking", "--disable-component-update"]
            flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([browser, "--headless", *flags, address], **quiet) as running:
            try:
                times = RESULTS.get(timeout=90)
            finally:
                running.terminate()
    peer = DEALERS_TRIES / process(DEALER, "-g", DEALERS_TRIES, SCRIPTS / "notrump.dlr")
    rate = TRIES / times.pop("search") * 1000
    return times | {"rate": rate, "peer": peer, "ratio": rate / peer}


def main(site, browser="chromium"):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site))
    Thread(target=server.serve_forever, daemon=True).start()
    turns = [
        turn(browser, f"http://127.0.0.1:{server.server_port}/waiting.html") for _ in range(TURNS)
    ]
    median = {key: statistics.median(it[key] for it in turns) for key in turns[0]}
    files = (it for it in Path(site).iterdir() if it.name != "docs")
    size = sum(len(gzip.compress(it.read_bytes())) for it in files)
    print(f"| Gzipped size, without the manual | {size / 1e6:.1f} MB |")
    print("| First paint | {paint:.0f} ms |\n| First deal | {first:,.0f} ms |".format(**median))
    print("| A later deal | {later:.0f} ms |".format(**median))
    print("| Moving one of 36 boards | {move:.0f} ms |".format(**median))
    print("| Deleting the first of 36 boards | {deletion:.0f} ms |".format(**median))
    print("| A bridge card played | {card:.0f} ms |".format(**median))
    print("| The solver's figures, after that | {figures:.0f} ms |".format(**median))
    print("| A move of Klondike, after 100 others | {draw:.0f} ms |".format(**median))
    print(
        "| notrump.dlr, against dealer | {ratio:.1f} ({rate:,.0f} and {peer:,.0f} /s) |".format(
            **median
        )
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
