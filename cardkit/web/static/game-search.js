/** The search box beside a menu of games. */

import { all, element, one, say } from "./dom.js";

const MOST_FOUND = 8;
const collator = new Intl.Collator(document.documentElement.lang);

/** @param {string} text */
const plain = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** @param {HTMLElement} picker */
export function connectSearch(picker) {
  const [menu, box, found] = ["select", "[type=search]", ".found"].map((part) => one(part, picker));
  // Only the browser knows the order of each language, such as pinyin for Chinese.
  const chosen = menu.value;
  for (const group of all("optgroup", menu))
    group.append(...all("option", group).sort((a, b) => collator.compare(a.text, b.text)));
  menu.value = chosen;

  /** @param {HTMLOptionElement} option */
  function buttonFor(option) {
    const button = Object.assign(element("button", "", option.text), { type: "button" });
    button.addEventListener("click", () => {
      [menu.value, box.value] = [option.value, ""];
      found.replaceChildren();
      for (const type of ["input", "change"])
        menu.dispatchEvent(new Event(type, { bubbles: true }));
      menu.focus();
    });
    return button;
  }

  box.addEventListener("input", () => {
    const words = box.value.split(/\s+/).map(plain).filter(Boolean);
    const has = (/** @type {string} */ text) =>
      words.every((/** @type {string} */ word) => plain(text).includes(word));
    const options = words.length ? all("[data-words]", menu) : [];
    const matches = new Set([
      ...options.filter((option) => has(option.text)),
      ...options.filter((option) => has(option.dataset.words)),
    ]);
    found.replaceChildren(...[...matches].slice(0, MOST_FOUND).map(buttonFor));
    if (words.length && !matches.size) found.append(element("p", "hint", say("noGame")));
  });
  box.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Enter" && !event.isComposing) found.querySelector("button")?.click();
  });
}
