/** Sends the screens' jobs to the engine one after another, and shows how they get on. */

import { all, announce, base64Of, isInUse, one, saveFile, say } from "./dom.js";
import { EngineFailure } from "./engines.js";
import { clearMessages, showMessage, showProblem } from "./messages.js";

/**
 * @typedef {import("./screen.js").Screen} Screen
 * @typedef {{job: string, at?: string, then?: string, undoable?: string}} Job as a button's dataset
 */

/** The same limit as in answering.py. */
const MAX_REQUEST = 4 * 2 ** 20;
const PATIENCE_MS = 400;
const { lang } = document.documentElement;

export class Session {
  #queue = Promise.resolve();
  #waiting = 0;
  /** Goes up at each Stop, which also drops the jobs that have not started. */
  #round = 0;

  /**
   * @param {import("./engines.js").ServerEngine | import("./engines.js").BrowserEngine} engine
   * @param {Map<string, Screen>} screens
   */
  constructor(engine, screens) {
    this.engine = engine;
    this.screens = screens;
  }

  /**
   * @param {Screen} screen
   * @param {Job} job
   */
  run(screen, job) {
    const round = this.#round;
    this.#count(1);
    // Buttons name boards by position, which the job may change, so they are frozen until it ends.
    const hold = (/** @type {boolean} */ inert) => {
      if ("undoable" in job)
        for (const part of all("[data-edited]", screen.form)) part.inert = inert;
    };
    hold(true);
    this.#queue = this.#queue
      .then(() => (round === this.#round ? this.#carryOut(screen, job) : undefined))
      .catch((error) => {
        const isKnown = error instanceof EngineFailure;
        const kind = error.message === "stopped" ? "" : "error";
        showMessage(screen.form, isKnown ? say(error.message) : String(error), kind);
      })
      .finally(() => {
        hold(false);
        if (job.then) document.getElementById(job.then)?.focus();
        this.#count(-1);
      });
    return this.#queue;
  }

  stop() {
    this.#round++;
    this.engine.stop();
  }

  /** @param {number} change */
  #count(change) {
    this.#waiting += change;
    one("main").ariaBusy = String(this.#waiting > 0);
  }

  /**
   * @param {Screen} screen
   * @param {Job} job
   */
  async #carryOut(screen, job) {
    const before = screen.state;
    clearMessages(screen.form);
    const fields = { ...before.values, ...(await this.#extras(screen)), at: job.at ?? "" };
    const body = JSON.stringify({ job: job.job, lang, fields });
    if (new Blob([body]).size > MAX_REQUEST) throw new EngineFailure("tooLarge");
    const answer = await this.#askWithProgress(body);
    if (answer.error) return showProblem(screen.form, answer.error);

    if ("undoable" in job) screen.remember(before);
    screen.take(answer, before.values);
    for (const note of answer.notes) showMessage(screen.form, note);
    if (answer.file) saveFile(answer.file);
    if (answer.parts["sheet-preview"]) {
      one("#sheet-preview").innerHTML = answer.parts["sheet-preview"];
      one("#sheet").showModal();
    }
    announce(answer.summary);
  }

  /**
   * Return a request's extra fields: a chosen file, and those of a screen that this one borrows.
   * @param {Screen} screen
   */
  async #extras(screen) {
    /** @type {Record<string, string>} */
    const extras = {};
    for (const { name, files } of all("[type=file]", screen.form).filter(isInUse)) {
      if (!files[0]) continue;
      if (files[0].size > MAX_REQUEST) throw new EngineFailure("tooLarge");
      extras[`${name}_name`] = files[0].name;
      extras[`${name}_content`] = await base64Of(files[0]);
    }
    const lender = this.screens.get(screen.lender ?? "");
    for (const [name, value] of Object.entries(lender?.values ?? {})) {
      extras[`${screen.lender}.${name}`] = value;
    }
    return extras;
  }

  /**
   * Send a request, and show its progress if it takes a while.
   * @param {string} body
   */
  async #askWithProgress(body) {
    const [work, words, bar] = [one("#work"), one("#work-words"), one("#work progress")];
    const began = performance.now();
    let detail = "";
    const show = () => {
      const seconds = Math.floor((performance.now() - began) / 1000);
      const doing = say(this.engine.isReady ? "working" : "starting");
      words.textContent = [doing, detail, seconds && `${seconds} s`].filter(Boolean).join(" · ");
      if (work.hidden) announce(doing);
      work.hidden = false;
    };
    bar.removeAttribute("value");
    const timer = setInterval(show, PATIENCE_MS);
    try {
      return await this.engine.ask(body, ({ done, total, words: status }) => {
        if (total && done) Object.assign(bar, { max: total, value: done });
        const counts = [done, total].filter(Boolean).map((count) => count?.toLocaleString(lang));
        detail = (lang === "en" && status) || (done ? counts.join(" / ") : "");
      });
    } finally {
      clearInterval(timer);
      work.hidden = true;
    }
  }
}
