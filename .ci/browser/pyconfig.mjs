// Rewrites a native pyconfig.h with the values that Pyodide's own sysconfig records.
import fs from "node:fs";
import { loadPyodide } from "pyodide";

const [python, file] = [await loadPyodide(), process.argv[2]];
const values = JSON.parse(
  python.runPython("import json, sysconfig; json.dumps(sysconfig.get_config_vars())"),
);
const setting = /^(?:#define ([A-Z]\w+) .*|\/\* #undef ([A-Z]\w+) \*\/)$/gm;
const rewritten = fs.readFileSync(file, "utf8").replace(setting, (_, defined, missing) => {
  const name = defined ?? missing;
  return values[name] ? `#define ${name} ${values[name]}` : `/* #undef ${name} */`;
});
fs.writeFileSync(file, rewritten);
