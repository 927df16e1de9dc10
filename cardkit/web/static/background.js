/** Runs slow jobs in an engine of their own, so that they hold up nothing that the user does. */

import { one, say } from "./dom.js";
import { EngineFailure, requestFor } from "./engines.js";
import { showMessage } from "./messages.js";

/**
 * @typedef {import("./engines.js").ServerEngine | import("./engines.js").BrowserEngine} Engine
 * @typedef {import("./screen.js").Screen} Screen
 */

export class Background {
  /** @type {Engine | undefined} */
  #engine;
  /**
   * Only the last job that was called for waits, since it is for the latest state.
   * @type {{screen: Screen, job: string} | null}
   */
  #next = null;
  #isRunning = false;

  /**
   * @param {() => Engine} newEngine
   * @param {(screen: Screen) => unknown} refresh
   */
  constructor(newEngine, refresh) {
    this.newEngine = newEngine;
    this.refresh = refresh;
  }

  /**
   * @param {Screen} screen
   * @param {string} job
   */
  async run(screen, job) {
    this.#next = { screen, job };
    if (this.#isRunning) return;
    this.#isRunning = one("main").toggleAttribute("data-background", true);
    for (let next; (next = this.#next);) {
      this.#next = null;
      try {
        await this.#carryOut(next.screen, next.job);
      } catch (error) {
        const isKnown = error instanceof EngineFailure;
        showMessage(next.screen.form, isKnown ? say(error.message) : String(error), "error");
      }
    }
    this.#isRunning = one("main").toggleAttribute("data-background", false);
  }

  /**
   * @param {Screen} screen
   * @param {string} job
   */
  async #carryOut(screen, job) {
    const body = requestFor(screen.id, job, { ...screen.values, "#in_background": "yes" });
    const answer = await (this.#engine ??= this.newEngine()).ask(body, () => {});
    if (answer.error) return showMessage(screen.form, answer.error.message, "error");
    screen.work.apply(screen.patchFor(answer.fields));
    screen.form.classList.remove("stale"); // what is drawn is not wrong, and only lacks this
    this.refresh(screen);
  }
}
