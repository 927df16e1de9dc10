/** One of the page's forms. It shows the work, and says which record each of its fields is in. */

import { all, isInUse } from "./dom.js";
import { numberLines } from "./editor.js";
import { morph } from "./morph.js";
import { covers, KIND, NAME, OPEN } from "./work.js";

/**
 * @typedef {import("./work.js").Fields} Fields
 * @typedef {import("./work.js").Patch} Patch
 */

/** @param {HTMLInputElement} field */
export const isTickable = (field) => field.type === "radio" || field.type === "checkbox";

/**
 * Return a text that differs whenever one of some fields does.
 * @param {Fields} values
 * @param {string[]} names
 */
export function fingerprint(values, names) {
  // Under a prefix, a field that is empty differs from one that is absent.
  const isKept = (/** @type {string} */ name) => values[name] !== "" || !names.includes(name);
  const read = Object.keys(values).filter((name) => covers(names, name) && isKept(name));
  return JSON.stringify(read.sort().map((name) => [name, values[name]]));
}

/**
 * Tell whether a part is shown. `data-when="source file"` shows it while `source` is `file`.
 * @param {HTMLElement} part
 * @param {Fields} values
 */
export function applies(part, values) {
  const [name, ...wanted] = (part.dataset.when ?? part.dataset.unless ?? "").trim().split(" ");
  return wanted.includes(values[name]) !== "unless" in part.dataset;
}

export class Screen {
  /**
   * The HTML that Python last drew in each part.
   * @type {Record<string, string>}
   */
  #parts = {};
  /**
   * The fields that the parts were drawn from, and what they held.
   * @type {{names: string[], print: string} | null}
   */
  #basis = null;

  /**
   * @param {HTMLFormElement} form
   * @param {import("./work.js").Work} work
   * @param {Map<string, Screen>} screens
   */
  constructor(form, work, screens) {
    this.form = form;
    this.id = /** @type {string} */ (form.getAttribute("id"));
    this.work = work;
    this.screens = screens;
    this.kinds = (form.dataset.kinds ?? "").split(" ").filter(Boolean);
    /** @type {Fields} */
    this.defaults = {};
    for (const field of this.fields) {
      const isChosen = field.type === "radio" && field.checked;
      if (isChosen || !(field.name in this.defaults))
        this.defaults[field.name] = isTickable(field) && !field.checked ? "" : field.value;
    }
  }

  /** @returns {HTMLInputElement[]} */
  get fields() {
    return all("[name]:not([type=file])", this.form);
  }

  /** The screen whose set-up this one's question is about, if any. */
  get lender() {
    const options = all("[data-borrows]", this.form);
    const option = options.find((choice) => choice.selected && isInUse(choice));
    return this.screens.get(option?.dataset.borrows);
  }

  /**
   * What is in the form and in its open documents.
   * @returns {Fields}
   */
  get ownValues() {
    const documents = this.kinds.map((kind) => this.work.record(this.work.openId(kind)));
    const values = Object.assign(
      {},
      this.defaults,
      this.work.record(`form.${this.id}`),
      ...documents,
    );
    return Object.fromEntries(Object.entries(values).filter(([name]) => name[0] !== "#"));
  }

  /**
   * What a job is given, which has the fields of any screen that this one borrows from.
   * @returns {Fields}
   */
  get values() {
    const { lender, ownValues } = this;
    const borrowed = Object.entries(lender?.ownValues ?? {});
    return {
      ...ownValues,
      ...Object.fromEntries(borrowed.map(([name, text]) => [`${lender?.id}.${name}`, text])),
    };
  }

  /** Whether the parts show the work as it is now. */
  get isCurrent() {
    return !!this.#basis && this.#basis.print === fingerprint(this.values, this.#basis.names);
  }

  /**
   * Return the kind of document that a field is stored in, if it is not the form's own.
   * @param {string} name
   */
  kindOf(name) {
    return this.kinds.find((kind) => covers(this.work.kinds[kind].fields, name));
  }

  /**
   * Add new values of fields to a patch, and return it. A document is started where one is needed.
   * @param {Record<string, string | null>} values
   * @param {Fields} started for each kind of document to start afresh, its name
   * @param {Patch} patch
   */
  patchFor(values, started = {}, patch = {}) {
    const start = (/** @type {string} */ kind, /** @type {string} */ name) => {
      const id = this.work.addDocument(patch, { [KIND]: kind, [NAME]: name });
      return ((patch[OPEN] ??= {})[kind] = id);
    };
    for (const [kind, name] of Object.entries(started)) start(kind, name);
    for (const [name, text] of Object.entries(values)) {
      const kind = this.kindOf(name);
      let id = kind ? patch[OPEN]?.[kind] || this.work.openId(kind) : `form.${this.id}`;
      if (!id && kind && text) id = start(kind, this.work.kinds[kind].title);
      if (id) (patch[id] ??= {})[name] = text;
    }
    return patch;
  }

  /**
   * Put HTML into the parts. It is safe, since Python's templates escape every text.
   * @param {Record<string, string>} parts
   */
  draw(parts) {
    const focused = document.activeElement?.id;
    for (const [id, html] of Object.entries(parts)) {
      const part = this.form.querySelector(`[id="${CSS.escape(id)}"]`);
      if (part && this.#parts[id] !== html) morph(part, (this.#parts[id] = html));
    }
    this.show();
    if (focused && document.activeElement?.id !== focused)
      document.getElementById(focused)?.focus({ preventScroll: true });
  }

  /**
   * Note that the parts now show the work, and depend on these fields.
   * @param {string[]} names
   */
  markCurrent(names) {
    this.#basis = { names, print: fingerprint(this.values, names) };
    this.form.classList.remove("stale");
  }

  /** Make the fields show the work, and dim what was drawn from other values. */
  show() {
    const values = this.ownValues;
    for (const field of this.fields) fill(field, values[field.name]);
    for (const part of all("[data-when], [data-unless]", this.form))
      part.hidden = !applies(part, values);
    this.form.classList.toggle("stale", !!this.#basis && !this.isCurrent);
  }
}

/**
 * @param {HTMLInputElement} field
 * @param {string | undefined} stored a field that Python drew may have no value of the user's
 */
function fill(field, stored) {
  const usual = field.matches("select") && field.querySelector("[selected]")?.getAttribute("value");
  const value = (stored ?? field.defaultValue) || usual || "";
  if (isTickable(field)) return void (field.checked = field.value === stored);
  const differs = field.value !== value;
  if (differs) field.value = value;
  // Numbering makes the browser lay out the page, which takes longer than a deal.
  if (field.matches(differs ? ".editor textarea" : ".gutter:empty + textarea"))
    numberLines(/** @type {any} */ (field));
}
