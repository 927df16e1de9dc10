/** Shows a sheet before it is printed. */

import { all, element, one } from "./dom.js";

/**
 * Some tablets print the page when asked for its frame, so the page prints as the sheet too.
 * @param {string} html a whole page, from one of Python's templates
 */
export function showSheet(html) {
  one("#sheet iframe").srcdoc = html;
  one("#sheet").showModal();
  const sheet = new DOMParser().parseFromString(html, "text/html");
  const rules = all("style", sheet)
    .map((style) => style.textContent)
    .join("\n");
  const paper = one("#paper");
  const root = paper.shadowRoot ?? paper.attachShadow({ mode: "open" });
  root.replaceChildren(element("style", "", rules), sheet.body);
  // A rule for the printed page has no effect inside a shadow tree.
  paper.replaceChildren(element("style", "", /@page[^}]*}/.exec(rules)?.[0] ?? ""));
}
