/** The static site's back end: it hands each request to Python, and posts back what that says. */

import { DoubleDummy } from "./double-dummy.js";
import { startPython } from "./python.js";

const solver = new DoubleDummy();

/** @param {object} message */
const post = (message) => postMessage(JSON.stringify(message));

/** @param {unknown} error */
function cannotLoad(error) {
  console.error(error);
  post({ failure: "unreachable" });
  return new Promise(() => {}); // the page ends this worker
}

// Pyodide only logs it when WebAssembly fails to start, and then waits for ever.
if (!globalThis.WebAssembly) post({ failure: "noWebassembly" });
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = (...given) =>
  instantiateStreaming(...given).catch((error) => {
    post({ failure: error instanceof TypeError ? "unreachable" : "noWebassembly" });
    throw error;
  });

const started = startPython().then((python) => {
  python.registerJsModule("double_dummy", { call: solver.call });
  return python.pyimport("cardkit.web.answering").answer;
});

/** @param {string} request */
async function answerTo(request) {
  const answer = await started.catch(cannotLoad);
  const attempt = () => answer(request, (/** @type {string} */ line) => postMessage(line));
  post({ ready: true });
  try {
    const answered = attempt();
    if (!solver.isMissed) return answered;
  } catch (error) {
    if (!solver.isMissed) throw error;
  }
  // Python cannot wait for a download, so it starts again once the solver is here.
  await solver.load().catch(cannotLoad);
  return attempt();
}

onmessage = async ({ data }) => {
  try {
    postMessage(await answerTo(data));
  } catch (error) {
    console.error(error);
    post({ failure: "died" });
  }
};
