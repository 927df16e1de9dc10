/** Sends the screens' jobs to the engine one after another, and applies their answers. */

import { all, announce, base64Of, isInUse, one, saveFile, say } from "./dom.js";
import { Background } from "./background.js";
import { EngineFailure, MAX_REQUEST, requestFor } from "./engines.js";
import { clearMessages, showMessage, showProblem } from "./messages.js";
import { showSheet } from "./paper.js";
import { Progress } from "./progress.js";
import { fingerprint } from "./screen.js";
import { isDocument } from "./work.js";

/**
 * @typedef {import("./screen.js").Screen} Screen
 * @typedef {import("./engines.js").Answer} Answer
 * @typedef {object} Job
 * @property {string} job
 * @property {string} [at] what a button says that it is for, such as one board
 * @property {string} [then] the id of what gets the focus afterwards
 * @property {unknown} [act] the user's change that the job completes, with which it is one step
 * @property {boolean} [isRefresh] whether nobody asked, and it only brings the screen up to date
 * @property {boolean} [isAutomatic] whether the answer to another job called for it
 * @property {boolean} [isCautious] whether it must start no long work
 */

/** The address under which other devices can reach this page, if they can. */
const SITE =
  document.documentElement.dataset.engine === "browser" ? new URL("./", location.href).href : "";
/** An automatic job waits this long, so that it does not hold up the next of some quick taps. */
const PAUSE_MS = 150;

/** @param {Job} job */
const isAskedFor = (job) => !job.isRefresh && !job.isAutomatic;

export class Session {
  #queue = Promise.resolve();
  /** @type {{screen: Screen, job: Job}[]} */
  #waiting = [];
  #progress = new Progress();

  /**
   * @param {(isFirst: boolean) => import("./background.js").Engine} newEngine
   * @param {import("./history.js").History} history
   * @param {(screen: Screen) => unknown} goTo shows a screen
   */
  constructor(newEngine, history, goTo) {
    this.engine = newEngine(true);
    this.background = new Background(
      () => newEngine(false),
      (screen) => this.refresh(screen),
    );
    this.history = history;
    this.goTo = goTo;
  }

  /**
   * Tell whether the same job is already running or waiting.
   * @param {Screen} screen
   * @param {Job} job
   */
  has(screen, { job, at }) {
    return this.#waiting.some(
      (other) => other.screen === screen && other.job.job === job && other.job.at === at,
    );
  }

  /**
   * Draw a screen again if it no longer shows the work.
   * @param {Screen} screen
   */
  refresh(screen, isCautious = false) {
    return this.run(screen, { job: "draw", isRefresh: true, isCautious });
  }

  /**
   * @param {Screen} screen
   * @param {Job} job
   */
  run(screen, job) {
    this.#count([...this.#waiting, { screen, job }]);
    this.#queue = this.#queue
      .then(async () => {
        if (await this.#isWanted(screen, job)) await this.#carryOut(screen, job);
      })
      .catch((error) => {
        const isKnown = error instanceof EngineFailure;
        const kind = error.message.startsWith("stopped") ? "" : "error";
        showMessage(screen.form, isKnown ? say(error.message) : String(error), kind);
      })
      .finally(() => {
        if (job.then) document.getElementById(job.then)?.focus();
        this.#count(this.#waiting.slice(1));
      });
    return this.#queue;
  }

  /**
   * Tell whether a job whose turn has come is still of use.
   * @param {Screen} screen
   * @param {Job} job
   */
  async #isWanted(screen, job) {
    if (!job.isAutomatic) return !(job.isRefresh && screen.isCurrent);
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const later = this.#waiting.slice(1).filter((other) => other.screen === screen);
    return screen.isCurrent && later.every((other) => other.job.isRefresh);
  }

  /** Stop the job that is running. Those that wait go on, unless they would only start it again. */
  stop() {
    const stopped = this.#waiting[0]?.screen;
    for (const { screen, job } of this.#waiting)
      job.isCautious ||= screen === stopped && job.isRefresh;
    this.engine.stop();
  }

  /** @param {{screen: Screen, job: Job}[]} waiting */
  #count(waiting) {
    this.#waiting = waiting;
    this.#progress.waiting = waiting.slice(1).filter(({ job }) => isAskedFor(job)).length;
    one("main").ariaBusy = String(waiting.length > 0);
  }

  /**
   * @param {Screen} screen
   * @param {Job} job
   */
  async #carryOut(screen, job) {
    // What the last job said still holds while its result is only being drawn.
    clearMessages(screen.form, !isAskedFor(job));
    const files = isAskedFor(job) ? await chosenFiles(screen.form) : {};
    const asked = screen.values;
    const context = { at: job.at ?? "", "#cautious": job.isCautious ? "yes" : "", "#site": SITE };
    const body = requestFor(screen.id, job.job, { ...asked, ...files, ...context });
    /** @type {Answer | undefined} */
    let soFar;
    const isUnchanged = (/** @type {string[]} */ names) =>
      fingerprint(asked, names) === fingerprint(screen.values, names);
    try {
      const answer = await this.#progress.follow(this.engine, body, (interim) => {
        soFar = interim;
        if (isUnchanged([...interim.read, ...(interim.basis ?? [])])) screen.draw(interim.parts);
      });
      this.#apply(screen, job, answer, isUnchanged);
    } catch (error) {
      if (!soFar) throw error;
      this.#apply(screen, job, soFar, isUnchanged);
      const isStopped = /** @type {Error} */ (error).message === "stopped";
      throw isStopped && Object.keys(soFar.fields).length
        ? new EngineFailure("stoppedEarly")
        : error;
    }
  }

  /**
   * Store and show an answer. One that is not fresh was worked out for an older state of the work.
   * @param {Screen} screen
   * @param {Job} job
   * @param {Answer} answer
   * @param {(names: string[]) => boolean} isUnchanged whether some fields are as the job had them
   */
  #apply(screen, job, answer, isUnchanged) {
    const [isFresh, isDrawnFresh] = [answer.read, answer.basis ?? []].map(isUnchanged);
    const target = screen.screens.get(answer.screen) ?? screen;
    if (isFresh || answer.keep_if_stale) {
      const patch = target.patchFor(answer.fields, answer.new_documents);
      // To draw or to download is no step to undo, even if a seed has to be stored for it.
      const isLooking = job.job === "draw" || !!answer.file;
      if (
        job.isAutomatic ||
        !answer.is_undoable ||
        (isLooking && !Object.keys(patch).some(isDocument))
      )
        screen.work.apply(patch);
      else this.history.change(patch, screen.id, job.act);
    }
    if (!isFresh && !answer.keep_if_stale && isAskedFor(job))
      showMessage(screen.form, say("overtaken"));
    if (isFresh || answer.keep_if_stale)
      for (const note of answer.notes ?? []) showMessage(screen.form, note);
    if (isFresh && answer.screen) this.goTo(target);
    else if (isFresh)
      this.#show(screen, job, isDrawnFresh ? answer : { ...answer, parts: {}, basis: null });
    if (!isFresh || !isDrawnFresh) this.refresh(screen, job.isCautious);
  }

  /**
   * @param {Screen} screen
   * @param {Job} job
   * @param {Answer} answer
   */
  #show(screen, job, answer) {
    screen.draw(answer.parts);
    if (answer.basis) screen.markCurrent(answer.basis);
    if (answer.error) return showProblem(screen.form, answer.error, isAskedFor(job) && !job.act);
    if (answer.next_job) this.run(screen, { job: answer.next_job, isAutomatic: true });
    if (answer.background_job) this.background.run(screen, answer.background_job);
    if (answer.dialog) showDialog(answer.dialog);
    if (answer.file) saveFile(answer.file);
    if (answer.to_print) showSheet(answer.to_print);
    announce(answer.announcement);
  }
}

/** @param {string} html from one of Python's templates */
function showDialog(html) {
  one("#dialog-content").innerHTML = html;
  one("#dialog").showModal();
}

/**
 * Return the name and the content of each file that is chosen in a form, as fields.
 * @param {HTMLFormElement} form
 */
async function chosenFiles(form) {
  /** @type {Record<string, string>} */
  const fields = {};
  for (const { name, files } of all("[type=file][name]", form).filter(isInUse)) {
    if (!files[0]) continue;
    if (files[0].size > MAX_REQUEST) throw new EngineFailure("tooLarge");
    fields[`${name}_name`] = files[0].name;
    fields[`${name}_content`] = await base64Of(files[0]);
  }
  return fields;
}
