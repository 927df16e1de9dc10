/** The list of the user's documents, the menus that pick one, and the file that holds them all. */

import { all, one, saveFile, say } from "./dom.js";
import { KIND, NAME, OPEN, textsOf } from "./work.js";

/** @typedef {import("./work.js").Patch} Patch */

const FORMAT = "cardkit work";
const MOST_BYTES = 32 * 2 ** 20;

/**
 * Bring the list and the menus up to date.
 * @param {import("./work.js").Work} work
 */
export function showDocuments(work) {
  const { documents } = work;
  for (const menu of all("[data-documents]")) {
    const kind = menu.dataset.documents;
    const own = documents.filter((id) => work.canOpen(id) && work.record(id)[KIND] === kind);
    const entries = own.map((id) => [work.record(id)[NAME], id]);
    if (!work.openId(kind)) entries.push([say("noDocument"), ""]);
    if (menu.dataset.shown !== JSON.stringify(entries))
      menu.replaceChildren(...entries.map(([name, id]) => new Option(name, id)));
    menu.dataset.shown = JSON.stringify(entries);
    menu.value = work.openId(kind);
  }
  const list = one("#shelf-list");
  if (list.dataset.shown !== documents.join())
    list.replaceChildren(...documents.map(rowFor).reverse());
  list.dataset.shown = documents.join();
  for (const row of all("li", list)) {
    const record = work.record(row.dataset.id);
    one("small", row).textContent = work.kinds[record[KIND]]?.title ?? record[KIND];
    if (one("input", row).value !== record[NAME]) one("input", row).value = record[NAME];
    one("[data-action=open-document]", row).disabled = !work.canOpen(row.dataset.id);
  }
}

/** @param {string} id */
function rowFor(id) {
  const row = one("#shelf-row").content.firstElementChild.cloneNode(true);
  row.dataset.id = id;
  return row;
}

/**
 * Return the patch that deletes a document.
 * @param {import("./work.js").Work} work
 * @param {string} id
 * @returns {Patch}
 */
export const deletion = (work, id) => ({
  [id]: Object.fromEntries(Object.keys(work.record(id)).map((name) => [name, null])),
});

/**
 * Return the patch that copies a document.
 * @param {import("./work.js").Work} work
 * @param {string} id
 */
export function copying(work, id) {
  const [patch, record] = [{}, work.record(id)];
  work.addDocument(patch, { ...record, [NAME]: `${record[NAME]} (${say("copy")})` });
  return patch;
}

/**
 * Save every document and form as one file.
 * @param {import("./work.js").Work} work
 * @param {Iterable<string>} screens
 */
export function saveWork(work, screens) {
  const ids = work.documents;
  const documents = ids.map((id) => work.record(id));
  const open = Object.keys(work.kinds).map((kind) => [kind, ids.indexOf(work.openId(kind))]);
  const forms = [...screens].map((screen) => [screen, work.record(`form.${screen}`)]);
  const content = { documents, open: Object.fromEntries(open), forms: Object.fromEntries(forms) };
  const text = JSON.stringify({ format: FORMAT, version: 1, ...content }, null, 1);
  saveFile({ name: "cardkit-work.json", text });
}

/**
 * Return the patch that adds a saved file's documents and sets up its forms, or null if it is no
 * such file. A document that is here already, just as it was saved, is not added again.
 * @param {import("./work.js").Work} work
 * @param {File} file
 */
export async function readWork(work, file) {
  const saved = file.size > MOST_BYTES ? null : await new Response(file).json().catch(() => null);
  if (saved?.format !== FORMAT || saved.version !== 1 || !Array.isArray(saved.documents))
    return null;
  /** @type {Record<string, string>[]} */
  const documents = saved.documents.map(textsOf);
  if (!documents.every((record) => record[KIND] && NAME in record)) return null;
  const spelled = (/** @type {object} */ record) => JSON.stringify(Object.entries(record).sort());
  const known = new Map(work.documents.map((id) => [spelled(work.record(id)), id]));
  /** @type {Patch} */
  const patch = {};
  const ids = documents.map(
    (record) => known.get(spelled(record)) ?? work.addDocument(patch, record),
  );
  for (const [screen, fields] of Object.entries(saved.forms ?? {})) {
    const id = `form.${screen}`;
    patch[id] = { ...deletion(work, id)[id], ...textsOf(fields) };
  }
  patch[OPEN] = Object.fromEntries(
    Object.keys(work.kinds).map((kind) => [kind, ids[saved.open?.[kind]] ?? null]),
  );
  return patch;
}
