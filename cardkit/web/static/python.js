/** Starts Python with cardkit in it. Only the static site has the files that this loads. */

import { loadPyodide } from "./pyodide.js";

const LIBRARY = "/lib/python3.14";

/**
 * Fetch Python's library and the packages: a line of JSON with each file's path and size, and then
 * the files. Unpacking them here is several times as fast as Python's reading a zip file.
 */
async function fetchLibrary() {
  const { ok, body } = await fetch(new URL("library.bin", import.meta.url));
  if (!ok || !body) throw new Error("library.bin is missing");
  const unzipped = new Response(body.pipeThrough(new DecompressionStream("gzip")));
  return new Uint8Array(await unzipped.arrayBuffer());
}

/**
 * @param {Uint8Array} library
 * @param {any} fileSystem
 */
function unpack(library, fileSystem) {
  let at = library.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(library.subarray(0, at)));
  for (const [name, size] of Object.entries(sizes)) {
    const path = `${LIBRARY}/${name}`;
    fileSystem.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    fileSystem.writeFile(path, library.subarray(at, (at += size)), { canOwn: true });
  }
}

export async function startPython() {
  const library = fetchLibrary();
  const fsInit = async (/** @type {any} */ fileSystem) => unpack(await library, fileSystem);
  return loadPyodide({ fsInit, env: { PYTHONPATH: LIBRARY } });
}
