// Does the page's usual jobs with the packages in a folder, and lists the modules that they import.
import { loadPyodide } from "pyodide";

const python = await loadPyodide();
python.mountNodeFS("/packages", process.argv[2]);
console.log(
  python.runPython(`
import json, sys
sys.dont_write_bytecode = True
sys.path.append("/packages")
from cardkit.web.answering import answer

for job, fields in [
    ("deal", {"game": "bridge"}),
    ("make_boards", {"source": "lesson", "lesson": "transfers", "count": "1"}),
    ("ask", {"question": "odds", "game": "holdem", "where": "count(p1, A) == 2"}),
]:
    answered = json.loads(answer(json.dumps({"job": job, "lang": "en", "fields": fields})))
    assert "error" not in answered, answered
"\\n".join(getattr(it, "__file__", None) or "" for it in list(sys.modules.values()))
`),
);
