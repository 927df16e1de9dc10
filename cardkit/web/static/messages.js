/** Shows errors and notes, always as text and never as markup. */

import { all, element, isInUse, one, say } from "./dom.js";
import { numberLines, pointAtLine } from "./editor.js";

/**
 * @param {HTMLFormElement} form
 * @param {boolean} [onlyErrors]
 */
export function clearMessages(form, onlyErrors = false) {
  const messages = onlyErrors ? ".messages > .error" : ".messages > *";
  for (const message of all(`${messages}, .problem`, form)) message.remove();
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
  for (const earlier of all(".messages > *", form))
    if (earlier.textContent === text) earlier.remove();
  one(".messages", form).append(message);
  if (kind) message.scrollIntoView({ block: "nearest" });
}

/**
 * Show an error under the field that is wrong, or as a message if the form has no such field.
 * @param {HTMLFormElement} form
 * @param {import("./engines.js").Problem} problem
 * @param {boolean} takesFocus false while the user may be typing somewhere else
 */
export function showProblem(form, { message, field: name, line }, takesFocus) {
  const fields = all("[name]", form).filter((input) => input.type !== "radio" && isInUse(input));
  const field = fields.find((input) => input.name === name);
  if (!field) return showMessage(form, message, "error");
  const hasLines = line > 0 && field.matches(".editor textarea, [type=file]");
  const note = element("p", "problem", hasLines ? `${say("line")} ${line}: ${message}` : message);
  Object.assign(note, { id: `${form.getAttribute("id")}-problem`, role: "alert" });
  (field.closest(".editor, .limits, .stepper, .clause") ?? field).after(note);
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-errormessage", note.id);
  field.closest("details")?.setAttribute("open", "");
  if (hasLines && field.type !== "file") (takesFocus ? pointAtLine : numberLines)(field, line);
  if (!takesFocus) return;
  field.focus();
  note.scrollIntoView({ block: "nearest" });
}
