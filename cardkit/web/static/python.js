/** Starts Python with cardkit in it. Only the static site has the files that this loads. */

import { loadPyodide } from "./pyodide.mjs";

export async function startPython() {
  const archive = fetch(new URL("packages.zip", import.meta.url)).then((it) => it.arrayBuffer());
  const python = await loadPyodide();
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(await archive, "zip", { extractDir });
  return python;
}
