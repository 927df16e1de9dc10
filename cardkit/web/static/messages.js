/** Shows errors and notes, always as text and never as markup. */

import { all, element, isInUse, one, say } from "./dom.js";
import { numberLines, pointAtLine } from "./editor.js";

/** @param {HTMLFormElement} form */
export function clearMessages(form) {
  for (const message of all(".messages > *, .problem", form)) message.remove();
  for (const field of all("[aria-invalid]", form)) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-errormessage");
    if (field.matches(".editor textarea")) numberLines(field);
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {string} text
 * @param {"" | "error"} [kind]
 */
export function showMessage(form, text, kind = "") {
  const message = element("p", `message ${kind}`, text);
  one(".messages", form).append(message);
  if (kind) message.scrollIntoView({ block: "nearest" });
}

/**
 * Show an error under the field that is wrong, or as a message if the form has no such field.
 * @param {HTMLFormElement} form
 * @param {import("./engines.js").Problem} problem
 */
export function showProblem(form, { text, message, field: name, line }) {
  const field = all("[name]", form).find((input) => input.name === name && input.type !== "radio");
  if (!field || !isInUse(field)) return showMessage(form, text, "error");
  const hasLines = line > 0 && field.matches(".editor textarea, [type=file]");
  const note = element("p", "problem", hasLines ? `${say("line")} ${line}: ${message}` : message);
  Object.assign(note, { id: `${form.id}-problem`, role: "alert" });
  (field.closest(".editor, .limits, .stepper") ?? field).after(note);
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-errormessage", note.id);
  field.closest("details")?.setAttribute("open", "");
  field.focus();
  if (hasLines && field.type !== "file") pointAtLine(field, line);
  note.scrollIntoView({ block: "nearest" });
}
