/** Small helpers for the document. */

/**
 * Find an element that the page is known to have.
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {any}
 */
export function one(selector, within = document) {
  const found = within.querySelector(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {any[]}
 */
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/**
 * Return one of the scripts' few sentences, in the page's language.
 * @param {string} name
 * @returns {string}
 */
export const say = (name) => one("#words").dataset[name];

/**
 * Have a screen reader speak some text.
 * @param {string} text
 */
export function announce(text) {
  one("#announcer").textContent = text;
}

/**
 * Make an element. Its text can never become markup.
 * @param {string} tag
 * @param {string} className
 * @param {string} text
 */
export const element = (tag, className, text) =>
  Object.assign(document.createElement(tag), { className, textContent: text });

/**
 * Tell whether a field applies to its form's current choices, even if the whole screen is hidden.
 * @param {Element} field
 */
export const isInUse = (field) => !field.closest("[data-when][hidden]");

/** @param {{name: string, base64?: string, text?: string}} file */
export function saveFile({ name, base64 = "", text }) {
  const bytes = text ?? Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
export function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
