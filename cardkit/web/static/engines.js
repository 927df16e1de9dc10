/** The two back ends. Each takes one request at a time, and gives what Python answered. */

/**
 * @typedef {{done: number, total: number | null, words: string, so_far?: Answer}} Progress
 * @typedef {{message: string, field: string, line: number}} Problem
 * @typedef {object} Answer as in forms.py
 * @property {Record<string, string>} parts
 * @property {Record<string, string | null>} fields
 * @property {Record<string, string>} new_documents
 * @property {{name: string, base64: string} | null} file
 * @property {string} to_print
 * @property {string} announcement
 * @property {Problem | null} error
 * @property {boolean} keep_if_stale
 * @property {boolean} is_undoable
 * @property {string} next_job
 * @property {string} background_job
 * @property {string} dialog
 * @property {string} screen
 * @property {string[]} read the fields that the job read
 * @property {string[] | null} basis the fields that its parts were drawn from
 * @property {string[]} [notes]
 * @typedef {(progress: Progress) => void} Listener
 */

/** A back end's failure. Its message names the sentence that `say` has for the user. */
export class EngineFailure extends Error {}

/** The same limit as in answering.py. */
export const MAX_REQUEST = 4 * 2 ** 20;

/**
 * Return the text of a request.
 * @param {string} screen
 * @param {string} job
 * @param {Record<string, string>} fields
 */
export function requestFor(screen, job, fields) {
  const body = JSON.stringify({ screen, job, lang: document.documentElement.lang, fields });
  if (new Blob([body]).size > MAX_REQUEST) throw new EngineFailure("tooLarge");
  return body;
}

/** The server of `cardkit web`. Stop hangs up, and the server then ends the work. */
export class ServerEngine {
  isReady = true;
  #request = new AbortController();

  /**
   * @param {string} body
   * @param {Listener} listener
   * @returns {Promise<Answer>}
   */
  async ask(body, listener) {
    const { signal } = (this.#request = new AbortController());
    let failure = "unreachable";
    try {
      const response = await fetch("answer", { method: "POST", body, signal });
      if (!response.ok || !response.body) throw new Error(response.statusText);
      for await (const line of linesOf(response.body)) {
        const message = JSON.parse(line);
        if (message.progress) listener(message.progress);
        else if (message.failure) failure = message.failure;
        else return message;
      }
    } catch {
      // The server is gone, unless this page hung up.
    }
    throw new EngineFailure(signal.aborted ? "stopped" : failure);
  }

  stop() {
    this.#request.abort();
  }
}

/** @param {ReadableStream<Uint8Array<ArrayBuffer>>} body */
async function* linesOf(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = piece.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    yield* lines.filter(Boolean);
  }
}

/** Python in a worker. Nothing can interrupt a worker, so Stop ends it and starts another. */
export class BrowserEngine {
  isReady = false;
  /** @type {Worker | null} */
  #worker;
  /** @type {{resolve: (answer: Answer) => void, reject: (error: Error) => void, listener: Listener} | null} */
  #waiting = null;

  /** @param {Worker} [worker] one that has already begun to load */
  constructor(worker) {
    this.#worker = this.#start(worker);
  }

  #start(worker = new Worker("worker.js", { type: "module" })) {
    worker.onerror = (event) => {
      event.preventDefault();
      this.#fail(this.isReady ? "died" : "unreachable");
    };
    worker.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.ready) this.isReady = true;
      else if (message.failure) this.#fail(message.failure);
      else if (message.progress) this.#waiting?.listener(message.progress);
      else this.#waiting?.resolve(message);
    };
    return worker;
  }

  /** @param {string} failure */
  #fail(failure) {
    this.#worker?.terminate();
    // A worker that never started would only fail again, so the next request replaces it.
    this.#worker = this.isReady ? this.#start() : null;
    this.isReady = false;
    this.#waiting?.reject(new EngineFailure(failure));
  }

  /**
   * @param {string} body
   * @param {Listener} listener
   * @returns {Promise<Answer>}
   */
  ask(body, listener) {
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject, listener };
      (this.#worker ??= this.#start()).postMessage(body);
    });
  }

  stop() {
    this.#fail("stopped");
  }
}
