/** Undo and redo, for every change that the user makes to the work. */

import { say } from "./dom.js";
import { isDocument, KIND, NAME } from "./work.js";

/**
 * @typedef {import("./work.js").Patch} Patch
 * @typedef {object} Step
 * @property {Patch} patch what takes the step
 * @property {Record<string, import("./work.js").Fields>} left each record as this tab left it
 * @property {string} screen where the change was made
 */

const MOST_STEPS = 200;

export class History {
  /** @type {Step[]} */
  undoable = [];
  /** @type {Step[]} */
  redoable = [];
  /** @type {unknown} */
  #lastAct = null;

  /** @param {import("./work.js").Work} work */
  constructor(work) {
    this.work = work;
  }

  /**
   * Make a change that can be undone. Changes in a row that are of one `act` are one step.
   * @param {Patch} patch
   * @param {string} screen
   * @param {unknown} act
   */
  change(patch, screen, act = {}) {
    const inverse = this.work.apply(patch);
    if (!Object.keys(inverse).length) return;
    const earlier = act === this.#lastAct ? this.undoable.pop() : undefined;
    for (const [id, fields] of Object.entries(earlier?.patch ?? {}))
      inverse[id] = { ...inverse[id], ...fields };
    this.undoable = [...this.undoable.slice(1 - MOST_STEPS), this.#step(inverse, screen)];
    this.redoable = [];
    this.#lastAct = act;
    this.work.dispatchEvent(new Event("history"));
  }

  undo() {
    return this.#travel(this.undoable, this.redoable);
  }

  redo() {
    return this.#travel(this.redoable, this.undoable);
  }

  /**
   * @param {Patch} patch
   * @param {string} screen
   * @returns {Step}
   */
  #step(patch, screen) {
    const left = Object.fromEntries(Object.keys(patch).map((id) => [id, this.work.record(id)]));
    return { patch, left, screen };
  }

  /**
   * Take the last step of one list, and put its opposite on the other. Return its screen.
   * @param {Step[]} from
   * @param {Step[]} to
   */
  #travel(from, to) {
    const step = from.pop();
    if (!step) return undefined;
    this.#lastAct = null;
    const patch = { ...step.patch };
    for (const id of Object.keys(patch).filter(isDocument)) {
      const [now, left] = [this.work.record(id), step.left[id]];
      const names = Object.keys(KIND in patch[id] ? { ...now, ...left } : patch[id]);
      if (names.every((name) => now[name] === left[name])) continue;
      // Another tab has changed it since, and what that tab wrote is kept as a copy.
      const copy = {};
      if (KIND in now)
        this.work.addDocument(copy, { ...now, [NAME]: `${now[NAME]} (${say("otherTab")})` });
      this.work.apply(copy);
      const cleared = Object.fromEntries(Object.keys(now).map((name) => [name, null]));
      patch[id] = { ...cleared, ...left, ...patch[id] };
    }
    to.push(this.#step(this.work.apply(patch), step.screen));
    this.work.dispatchEvent(new Event("history"));
    return step.screen;
  }
}
