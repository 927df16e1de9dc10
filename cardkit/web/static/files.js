/** Puts the files that the user picks or drops into the work, where a reload does not lose them. */

import { base64Of, say } from "./dom.js";
import { clearMessages, showMessage } from "./messages.js";

/** A request may have 4 MiB, and base64 takes a third more than the file. */
const MOST_BYTES = 2.5 * 2 ** 20;

/**
 * Return the patch that opens a text file as a new document.
 * @param {import("./screen.js").Screen} screen
 * @param {string} field
 * @param {File} file
 */
async function opening(screen, field, file) {
  const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  const name = file.name.replace(/(.)\.\w+$/, "$1");
  return screen.patchFor({ [field]: text }, { [screen.kindOf(field) ?? ""]: name });
}

/**
 * Return the patch that keeps each file in a field of its own, in base64.
 * @param {import("./screen.js").Screen} screen
 * @param {string} prefix
 * @param {File[]} files
 */
async function keeping(screen, prefix, files) {
  const pairs = files.map(async (file) => [prefix + file.name, await base64Of(file)]);
  return screen.patchFor(Object.fromEntries(await Promise.all(pairs)));
}

/**
 * Return the size of some files, together with the others that are kept under a prefix.
 * @param {import("./screen.js").Screen} screen
 * @param {string | undefined} prefix
 * @param {File[]} files
 */
function bytesWith(screen, prefix, files) {
  const sizes = new Map();
  for (const [name, base64] of Object.entries(screen.ownValues))
    if (prefix && name.startsWith(prefix)) sizes.set(name, 0.75 * base64.length);
  for (const { name, size } of files) sizes.set(prefix + name, size);
  return [...sizes.values()].reduce((bytes, size) => bytes + size, 0);
}

/**
 * A field with `data-opens` starts a document, and one with `data-keeps` collects files.
 * @param {import("./screen.js").Screen} screen
 * @param {import("./session.js").Session} session
 */
export function connectFiles(screen, session) {
  screen.form.addEventListener("change", async (/** @type {any} */ { target }) => {
    const { opens, keeps } = target.dataset;
    /** @type {File[]} */
    const files = opens || keeps ? [...target.files] : [];
    if (!files.length) return;
    target.value = ""; // so that the same file can be picked again
    clearMessages(screen.form);
    if (bytesWith(screen, keeps, files) > MOST_BYTES)
      return showMessage(screen.form, say("tooLarge"), "error");
    try {
      const patch = opens ? opening(screen, opens, files[0]) : keeping(screen, keeps, files);
      session.history.change(await patch, screen.id);
    } catch {
      return showMessage(screen.form, say("notText"), "error");
    }
    await session.refresh(screen);
  });
}
