// Does the page's usual jobs with the library in a folder, which compiles their templates there,
// and lists the modules that they import.
import { loadPyodide } from "pyodide";

const [folder, emptyZip] = process.argv.slice(2);
const LIBRARY = "/lib/python3.14";
const python = await loadPyodide({
  stdLibURL: emptyZip,
  env: { PYTHONPATH: LIBRARY, PYTHONDONTWRITEBYTECODE: "1" },
  fsInit: async (files) => files.mount(files.filesystems.NODEFS, { root: folder }, LIBRARY),
});
const listing = python.runPython(`
import json, sys
from cardkit.web.answering import answer

for screen, job, fields in [
    ("deal", "draw", {"game": "bridge"}),
    ("boards", "make", {"source": "lesson", "lesson": "transfers", "count": "1"}),
    ("boards", "draw", {}),
    ("board", "draw", {}),
    ("ask", "answer", {"question": "odds", "where.1.what": "rank A", "where.1.number": "2"}),
    ("ask", "answer", {"question": "equity", "hands": "AsKd vs QQ", "board": "2c3c4c"}),
    ("ask", "answer", {"question": "turns", "list": "40 Owl", "want": "Owl"}),
    ("table", "start", {"game": "klondike"}),
    ("table", "draw", {}),
    ("fairness", "draw", {"task": "check"}),
]:
    fields = fields or made
    answered = json.loads(answer(json.dumps({"screen": screen, "job": job, "lang": "en", "fields": fields})))
    made = fields | answered["fields"]
    assert not answered["error"], answered
paths = (getattr(it, "__file__", None) or "" for it in list(sys.modules.values()))
" ".join(it.removeprefix("${LIBRARY}/") for it in paths)
`);
console.log(listing);
