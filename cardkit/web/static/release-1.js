/** Carries over what the page of release 1.1 stored in this browser. Its own keys stay as they are. */

import { shared, Store } from "./storage.js";
import { textsOf } from "./work.js";

const older = new Store("localStorage", "cardkit-1:");

/**
 * @param {import("./work.js").Work} work
 * @param {Iterable<import("./screen.js").Screen>} screens
 */
export function carryOver(work, screens) {
  if (shared.recall("carried-over") || !older.keys().length) return;
  const patch = {};
  for (const screen of screens) {
    const values = textsOf(older.recall(`${screen.id}.values`));
    const html = older.recall(`${screen.id}.parts`)?.parts?.["ask-answer"];
    if (typeof html === "string")
      values[`answer.${values.question || "odds"}`] = storedAnswer(html);
    older.keep(`${screen.id}.parts`, null); // that is only what was drawn, and it takes the room
    screen.patchFor(values, {}, patch);
  }
  if (older.recall("lang")) shared.keep("lang", older.recall("lang"));
  work.apply(patch);
  // What had no room is tried again at the next visit, since a second copy is better than a loss.
  if (!work.unsaved.size) shared.keep("carried-over", true);
}

/**
 * Return the text of an answer that was stored as HTML, in the form of results.py.
 * @param {string} html
 */
function storedAnswer(html) {
  const { body } = new DOMParser().parseFromString(html.replaceAll("</t", " </t"), "text/html");
  const lines = [...body.querySelectorAll("h2, p, tr")].map((line) => line.textContent ?? "");
  const text = lines.map((line) => line.replace(/\s+/g, " ").trim()).join("\n");
  return JSON.stringify({ result: { headline: "", text } });
}
