/** Connects the page's controls. A control names its work in `data-job` or `data-action`. */

import { all, announce, isInUse, one, say } from "./dom.js";
import { BrowserEngine, ServerEngine } from "./engines.js";
import { followLink, linkTo } from "./links.js";
import { showMessage } from "./messages.js";
import { Screen } from "./screen.js";
import { Session } from "./session.js";
import { keep, recall } from "./storage.js";

const isStatic = document.documentElement.dataset.engine === "browser";
const screens = new Map(all("form.screen").map((form) => [form.id, new Screen(form)]));
const session = new Session(isStatic ? new BrowserEngine() : new ServerEngine(), screens);
let current = /** @type {Screen} */ (screens.get("deal"));

/** @param {import("./session.js").Job} job */
async function run(job, screen = current) {
  await session.run(screen, job);
  one("#undo").disabled = !current.canUndo;
}

/** Show the screen that the address names, with any set-up that it holds. */
async function arrive() {
  const linked = followLink(screens, location.hash);
  const screen = linked ?? screens.get(location.hash.slice(1)) ?? current;
  // A reload must not lay the link over later work, and its seed should not stay on show.
  if (linked) history.replaceState(null, "", `#${screen.form.id}`);
  current = screen;
  for (const { form } of screens.values()) form.hidden = form !== screen.form;
  for (const tab of all("nav a"))
    tab.ariaCurrent = tab.hash === `#${screen.form.id}` ? "page" : null;
  one("#undo").disabled = !screen.canUndo;
  const job = screen.form.dataset.open;
  if (job && screen.isBlank) await run({ job });
  if (linked) showMessage(screen.form, say("fromLink"));
}

function showLink() {
  const result = linkTo(screens, current, one("#share-seed").checked);
  one("#share-link").value = "link" in result ? result.link : "";
  const textContent = "problem" in result ? say(result.problem) : "";
  Object.assign(one("#share-problem"), { textContent, hidden: !textContent });
}

/** @type {Record<string, (button: HTMLElement) => unknown>} */
const ACTIONS = {
  stop: () => session.stop(),
  print: () => one("#sheet iframe").contentWindow.print(),
  undo() {
    current.undo();
    return arrive();
  },
  example() {
    for (const field of all("[data-example]", current.form).filter(isInUse)) {
      field.value ||= field.placeholder;
      current.read(field);
    }
  },
  share() {
    one("#share-seed").checked = false;
    showLink();
    one("#share").showModal();
  },
  "open-link"() {
    const setUp = /#\w+\?.*/.exec(one("#share-open").value.trim());
    if (!setUp)
      return Object.assign(one("#share-problem"), { textContent: say("badLink"), hidden: false });
    one("#share").close();
    return (location.hash = setUp[0]);
  },
  async copy(button) {
    const source = one("input, code", button.parentElement ?? button);
    if (source.select) source.select();
    else getSelection()?.selectAllChildren(source);
    await navigator.clipboard.writeText(source.value ?? source.textContent);
    announce(say("copied"));
  },
};

/**
 * Scroll to the result if it is out of sight, as it is below the form on a narrow screen.
 * @param {Screen} screen
 */
function revealResult({ form }) {
  const result = one(".result", form);
  const { top } = result.getBoundingClientRect();
  const isOutOfSight = top > 0.4 * innerHeight || top < 0;
  if (isOutOfSight && !form.querySelector(".problem"))
    result.scrollIntoView({ behavior: "smooth" });
}

document.addEventListener("click", async (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (!button || button.ariaDisabled) return;
  const [screen, { action, job }] = [current, button.dataset];
  if (action) ACTIONS[action]?.(button);
  if (!job) return;
  event.preventDefault();
  if (event.detail > 1 && "undoable" in button.dataset) return; // a double click means one
  await run({ ...button.dataset, job });
  if (button.closest(".asking, .side-panels :not([data-private]) > .buttons")) revealResult(screen);
});

for (const screen of screens.values()) {
  const { form } = screen;
  const fieldOf = (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.target);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", (event) => {
    const field = fieldOf(event);
    if (field.type === "file") return;
    // A note is one step to undo, however long it is. Between edits it has no value of its own.
    const isMidEdit = field.type === "textarea" && field.name in screen.values;
    if ("undoable" in field.dataset && !isMidEdit) screen.remember(screen.state);
    screen.read(field);
  });
  form.addEventListener("change", (event) => {
    const { job } = fieldOf(event).dataset;
    if (job) run({ job }, screen);
  });
  // Enter does what the field is for, and not whatever the form's first button does.
  form.addEventListener("keydown", (event) => {
    const field = fieldOf(event);
    if (event.key !== "Enter" || event.isComposing || !field.matches("input:not([type=file])"))
      return;
    const button = field.closest(".panel")?.querySelector("[data-enter]");
    const { job } = field.dataset;
    if (!job && !button) return;
    event.preventDefault();
    if (job) run({ job }, screen);
    else /** @type {HTMLElement} */ (button).click();
  });
}

one("#share-seed").addEventListener("change", showLink);
one("#language").addEventListener("click", () => {
  keep("lang", one("#language").hreflang);
  one("#language").hash = location.hash;
});
addEventListener("hashchange", arrive);
// Load what another tab saves, or this tab would later save its old state over that.
addEventListener("storage", ({ key }) => {
  for (const [id, screen] of screens) if (key?.includes(`:${id}.`)) screen.load();
});
addEventListener("focus", () => current.isBlank && one("main").ariaBusy !== "true" && arrive());

// Only the site's bare address leaves the language to the visitor's earlier choice or browser.
const preferred = recall("lang") ?? navigator.language.slice(0, 2);
if (location.pathname.endsWith("/") && preferred === one("#language").hreflang) {
  location.replace(one("#language").href + location.hash);
} else {
  const arrived = arrive();
  document.documentElement.dataset.ready = "";
  await arrived;
  if (isStatic) await navigator.serviceWorker?.register("offline.js");
}
