/** Turns what the user types and picks in a screen into changes to the work. */

import { numberLines } from "./editor.js";
import { isTickable } from "./screen.js";
import { covers, OPEN } from "./work.js";

/** How long after the last key a form with `data-live` is drawn again. */
const PAUSE_MS = 500;

/**
 * @param {import("./screen.js").Screen} screen
 * @param {import("./session.js").Session} session
 */
export function connectFields(screen, session) {
  const { form } = screen;
  const fieldOf = (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.target);
  /** Typing in one field is one step to undo, however long it goes on. */
  let act = {};
  let timer = 0;

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("focusin", () => (act = {}));
  form.addEventListener("input", (event) => {
    const field = fieldOf(event);
    if (!field.name || field.type === "file") return;
    if (!field.matches("textarea, input:not([type])")) act = {};
    // `data-clears` names fields that would otherwise override what is typed here.
    const cleared = Object.keys(screen.ownValues).filter((name) =>
      covers([field.dataset.clears ?? ""], name),
    );
    const values = Object.fromEntries(cleared.map((name) => [name, ""]));
    values[field.name] = isTickable(field) && !field.checked ? "" : field.value;
    session.history.change(screen.patchFor(values), screen.id, act);
    if (field.matches(".editor textarea")) numberLines(/** @type {any} */ (field));
    clearTimeout(timer);
    if (field.closest("[data-live]")) timer = setTimeout(() => session.refresh(screen), PAUSE_MS);
  });
  form.addEventListener("change", (event) => {
    const field = fieldOf(event);
    const { job, at, documents: kind } = field.dataset;
    clearTimeout(timer);
    if (field.type === "file" && !field.name) return;
    if (kind) session.history.change({ [OPEN]: { [kind]: field.value } }, screen.id);
    if (job) session.run(screen, { job, at, act });
    else session.refresh(screen);
    act = {};
  });
  // Enter does what the field is for, and never what the form's first button happens to do.
  form.addEventListener("keydown", (event) => {
    const field = fieldOf(event);
    if (event.key !== "Enter" || event.isComposing || !field.matches("input:not([type=file])"))
      return;
    event.preventDefault();
    const button = field.closest(".panel")?.querySelector("[data-enter]");
    if (field.type === "search") return;
    if (button) /** @type {HTMLElement} */ (button).click();
    else session.refresh(screen);
  });
}
