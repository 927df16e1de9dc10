/**
 * All of the user's work, as records of named texts. Nothing else on the page holds any.
 *
 * A document has a kind and a name, and all tabs share it. A form belongs to a screen, and each tab
 * has its own. The form `open` says which document of each kind is in use.
 */

import { ownTab, PREFIX, shared } from "./storage.js";

/**
 * @typedef {Record<string, string>} Fields
 * @typedef {Record<string, Record<string, string | null>>} Patch new values by record; null removes
 * @typedef {{title: string, fields: string[], screen: string}} Kind
 */

/** The fields that every document has. No form's field has such a name. */
export const [KIND, NAME, VERSION] = ["#kind", "#name", "#version"];
export const OPEN = "form.open";

/** @param {string} id */
export const isDocument = (id) => id.startsWith("document.");

/**
 * Tell whether a list of fields has a name. An entry that ends in a dot is a prefix.
 * @param {string[]} names
 * @param {string} name
 */
export const covers = (names, name) =>
  names.some((entry) => (entry.endsWith(".") ? name.startsWith(entry) : name === entry));

/**
 * Return the texts of something that was stored, whatever it is.
 * @param {unknown} value
 * @returns {Fields}
 */
export const textsOf = (value) =>
  Object.fromEntries(Object.entries(value ?? {}).filter(([, text]) => typeof text === "string"));

export class Work extends EventTarget {
  /** @type {Map<string, Fields>} */
  #records = new Map();
  /** The records that the browser refused to store. */
  unsaved = new Set();

  /** @param {Record<string, Kind>} kinds */
  constructor(kinds) {
    super();
    this.kinds = kinds;
    for (const id of shared.keys().filter((key) => /^(document|form)\./.test(key))) {
      // A new tab starts from the forms as they were last used.
      const stored = (!isDocument(id) && ownTab.recall(id)) || shared.recall(id);
      this.#records.set(id, textsOf(stored));
      if (!isDocument(id)) ownTab.keep(id, stored);
    }
    addEventListener("storage", ({ key }) => {
      const id = key?.startsWith(PREFIX) ? key.slice(PREFIX.length) : "";
      if (!isDocument(id) || this.unsaved.has(id)) return;
      this.#records.set(id, textsOf(shared.recall(id)));
      this.dispatchEvent(new Event("change"));
    });
  }

  /**
   * @param {string} id
   * @returns {Fields}
   */
  record(id) {
    return this.#records.get(id) ?? {};
  }

  /** The ids of the documents, oldest first. */
  get documents() {
    return [...this.#records.keys()].filter((id) => KIND in this.record(id)).sort();
  }

  /**
   * Tell whether this page can edit a document. One from a plugin or a later version is only kept.
   * @param {string} id
   */
  canOpen(id) {
    return this.record(id)[KIND] in this.kinds && this.record(id)[VERSION] === "1";
  }

  /**
   * Return the id of the document of a kind that is in use, or "" if there is none.
   * @param {string} kind
   */
  openId(kind) {
    const id = this.record(OPEN)[kind] ?? "";
    return this.canOpen(id) && this.record(id)[KIND] === kind ? id : "";
  }

  /**
   * Add a document to a patch, under a name that no other has, and return its id.
   * @param {Patch} patch
   * @param {Fields} fields with its kind and its name
   */
  addDocument(patch, fields) {
    const records = [...this.documents.map((id) => this.record(id)), ...Object.values(patch)];
    const taken = new Set(records.map((record) => record[NAME]));
    let name = fields[NAME];
    for (let number = 2; taken.has(name); number++) name = `${fields[NAME]} ${number}`;
    const order = [Date.now().toString(36), records.length.toString(36).padStart(3, "0")];
    const id = ["document", ...order, crypto.getRandomValues(new Uint32Array(1))].join(".");
    patch[id] = { [VERSION]: "1", ...fields, [NAME]: name };
    return id;
  }

  /**
   * Make some changes and store them. Return the patch that takes them back.
   * @param {Patch} patch
   */
  apply(patch) {
    /** @type {Patch} */
    const inverse = {};
    for (const [id, changes] of Object.entries(patch)) {
      // Another tab may have stored other fields a moment ago, and those must stay.
      const stored = textsOf(shared.recall(id));
      const before = isDocument(id) && !this.unsaved.has(id) ? stored : this.record(id);
      const changed = Object.keys(changes).filter(
        (name) => (before[name] ?? null) !== changes[name],
      );
      if (!changed.length) continue;
      inverse[id] = Object.fromEntries(changed.map((name) => [name, before[name] ?? null]));
      const after = textsOf({ ...before, ...changes });
      this.#records.set(id, after);
      if (isDocument(id)) this.unsaved.add(id);
      else this.#saveForm(id, textsOf({ ...stored, ...changes }));
    }
    // A deletion may have made room for what was refused before.
    for (const id of [...this.unsaved].filter(isDocument).reverse()) this.#saveDocument(id);
    this.dispatchEvent(new Event("change"));
    return inverse;
  }

  /** @param {string} id */
  #saveDocument(id) {
    const record = this.record(id);
    if (shared.keep(id, KIND in record ? record : null)) this.unsaved.delete(id);
  }

  /**
   * @param {string} id
   * @param {Fields} merged the form as the next new tab will find it
   */
  #saveForm(id, merged) {
    const kept = [ownTab.keep(id, this.record(id)), shared.keep(id, merged)];
    if (kept.every(Boolean)) this.unsaved.delete(id);
    else this.unsaved.add(id);
  }
}
