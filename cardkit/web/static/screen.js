/** One of the page's forms: what is typed in it, what Python drew in it, and their history. */

import { all, isInUse, one, say } from "./dom.js";
import { numberLines } from "./editor.js";
import { clearMessages, showMessage } from "./messages.js";
import { keep, recall } from "./storage.js";

/** @typedef {{values: Record<string, string>, parts: Record<string, string>}} State */

const MOST_UNDONE = 30;
const { lang } = document.documentElement;

/** @param {HTMLInputElement} field */
const isTickable = (field) => field.type === "radio" || field.type === "checkbox";

export class Screen {
  /** @type {State[]} */
  #history = [];
  /** @type {Record<string, string>} */
  #parts = {};
  /**
   * What each part held before Python drew in it.
   * @type {Record<string, string>}
   */
  #blank = {};
  #hasWarned = false;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    /** @type {Record<string, string>} */
    this.defaults = {};
    for (const field of this.fields) {
      if (!isTickable(field) || field.checked) this.defaults[field.name] = field.value;
      else this.defaults[field.name] ??= "";
    }
    /** @type {Record<string, string>} */
    this.values = {};
    this.load();
  }

  /** Restore what was saved last, by an earlier visit or by another tab. */
  load() {
    const values = { ...this.defaults, ...recall(`${this.form.id}.values`) };
    const drawn = recall(`${this.form.id}.parts`);
    // Parts in another language are redrawn, except for answers, which may have taken long.
    const isUseful = drawn && (drawn.lang === lang || !this.form.dataset.open);
    this.#show({ values, parts: isUseful ? drawn.parts : {} });
  }

  /** @returns {HTMLInputElement[]} */
  get fields() {
    return all("[name]:not([type=file])", this.form);
  }

  get isBlank() {
    return !Object.keys(this.#parts).length;
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  get state() {
    return { values: { ...this.values }, parts: { ...this.#parts } };
  }

  /** The screen whose set-up this one's question is about, if any. */
  get lender() {
    const option = all("[data-borrows]", this.form).find(
      (choice) => choice.selected && isInUse(choice),
    );
    return /** @type {string | undefined} */ (option?.dataset.borrows);
  }

  /** @param {HTMLInputElement} field */
  read(field) {
    this.values[field.name] = isTickable(field) && !field.checked ? "" : field.value;
    if (field.matches(".editor textarea")) numberLines(/** @type {any} */ (field));
    this.#showWhatApplies();
    this.#save(false);
  }

  /**
   * Apply Python's answer, except to fields that the user has changed since they were `asked`.
   * @param {import("./engines.js").Answer} answer
   * @param {Record<string, string>} asked
   */
  take({ fields, parts }, asked) {
    for (const [name, value] of Object.entries(fields)) {
      if (this.values[name] !== asked[name]) continue;
      if (value === null) delete this.values[name];
      else this.values[name] = value;
    }
    this.#draw(parts);
    this.#save(true);
  }

  /** @param {State} state */
  remember(state) {
    this.#history = [...this.#history.slice(1 - MOST_UNDONE), state];
  }

  undo() {
    const state = this.#history.pop();
    if (state) this.become(state);
  }

  /** @param {State} state */
  become(state) {
    this.#show(state);
    this.#save(true);
  }

  /** @param {State} state */
  #show({ values, parts }) {
    clearMessages(this.form);
    this.values = values;
    for (const id of Object.keys(this.#parts)) one(`#${id}`).innerHTML = this.#blank[id];
    this.#parts = {};
    this.#draw(parts);
  }

  /**
   * Put HTML into the parts. It is safe, since Python's templates escape every text.
   * @param {Record<string, string>} parts
   */
  #draw(parts) {
    const focused = document.activeElement?.id;
    const opened = all("details[id][open]", this.form).map(({ id }) => id);
    for (const [id, html] of Object.entries(parts)) {
      const part = all("[id]", this.form).find((element) => element.id === id);
      if (!part || this.#parts[id] === html) continue;
      this.#blank[id] ??= part.innerHTML;
      part.innerHTML = this.#parts[id] = html;
    }
    for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
    for (const field of this.fields) this.#fill(field);
    this.#showWhatApplies();
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  /** @param {HTMLInputElement} field */
  #fill(field) {
    const value = this.values[field.name];
    const differs = value !== undefined && field.value !== value;
    if (isTickable(field)) field.checked = field.value === value;
    else if (differs) field.value = value;
    // Numbering makes the browser lay out the page, which takes longer than a deal.
    if (field.matches(differs ? ".editor textarea" : ".gutter:empty + textarea")) {
      numberLines(/** @type {any} */ (field));
    }
  }

  /** `data-when="game deck"` shows a part only while the field `game` is `deck`. */
  #showWhatApplies() {
    for (const part of all("[data-when], [data-unless]", this.form)) {
      const [name, ...wanted] = (part.dataset.when ?? part.dataset.unless).split(" ");
      part.hidden = wanted.includes(this.values[name]) === "unless" in part.dataset;
    }
  }

  /** @param {boolean} alsoParts */
  #save(alsoParts) {
    const key = `${this.form.id}.parts`;
    if (alsoParts) keep(key, null); // the values get the room first, as parts can be redrawn
    const isKept = keep(`${this.form.id}.values`, this.values);
    if (alsoParts && isKept) keep(key, { lang, parts: this.#parts });
    if (!isKept && !this.#hasWarned) showMessage(this.form, say("notSaved"));
    this.#hasWarned = !isKept;
  }
}
