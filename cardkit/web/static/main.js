/** Connects the page's controls. A control names its work in `data-job` or `data-action`. */

import { connectCards } from "./cards.js";
import { all, announce, isInUse, one, say } from "./dom.js";
import { BrowserEngine, ServerEngine } from "./engines.js";
import { connectFiles } from "./files.js";
import { connectSearch } from "./game-search.js";
import { connectGrids } from "./grids.js";
import { History } from "./history.js";
import { holdersOf, isShared, linkTo, readLink } from "./links.js";
import { clearMessages, showMessage } from "./messages.js";
import { carryOver } from "./release-1.js";
import { Screen } from "./screen.js";
import { Session } from "./session.js";
import { copying, deletion, readWork, saveWork, showDocuments } from "./shelf.js";
import { shared } from "./storage.js";
import { connectFields } from "./typing.js";
import { KIND, NAME, OPEN, Work } from "./work.js";

/** The fields that say which form it is, and which game. */
const CHOICES = "[type=radio], [data-job]:not([data-at])";
const isStatic = document.documentElement.dataset.engine === "browser";
const work = new Work(JSON.parse(one("#shelf").dataset.kinds));
const steps = new History(work);
const { earlyWorker } = /** @type {any} */ (window);
const newEngine = (/** @type {boolean} */ isFirst) =>
  isStatic ? new BrowserEngine(isFirst ? earlyWorker : undefined) : new ServerEngine();
const session = new Session(newEngine, steps, (screen) => {
  scrollTo(0, 0);
  redraw(screen.id);
});
/** @type {Map<string, Screen>} */
const screens = new Map();
for (const form of all("form.screen"))
  screens.set(form.getAttribute("id"), new Screen(form, work, screens));
const [firstScreen] = screens.values();
let current = firstScreen;

/** Make everything on the page but what Python draws show the work. */
function showWork() {
  for (const screen of screens.values()) screen.show();
  showDocuments(work);
  one("#not-saved").hidden = !work.unsaved.size;
}

/**
 * Show a screen and bring it up to date.
 * @param {Screen} screen
 * @param {boolean} isCautious whether the user did not ask for this, so that it starts no search
 */
function goTo(screen, isCautious) {
  current = screen;
  for (const { form } of screens.values()) form.hidden = form !== screen.form;
  for (const tab of all("nav a")) tab.ariaCurrent = tab.hash === `#${screen.id}` ? "page" : null;
  if ((location.hash.slice(1) || firstScreen.id) !== screen.id)
    history.pushState(null, "", `#${screen.id}`);
  return session.refresh(screen, isCautious);
}

/** Show the screen that the address names, with any set-up that it holds. */
async function arrive() {
  const linked = readLink(screens, location.hash);
  const screen = linked?.screen ?? screens.get(location.hash.slice(1)) ?? firstScreen;
  // A reload must not lay the link over later work, and its seed should not stay on show.
  if (location.hash) history.replaceState(null, "", `#${screen.id}`);
  if (linked) {
    steps.change(linked.patch, screen.id);
    clearMessages(screen.form);
    showMessage(screen.form, say("fromLink"));
  }
  await goTo(screen, true);
}

/**
 * Make a change that can be undone, and draw it.
 * @param {import("./work.js").Patch} patch
 */
function change(patch) {
  steps.change(patch, current.id);
  return redraw(current.id);
}

/**
 * Show the screen on which the work has just changed.
 * @param {string | undefined} name
 */
function redraw(name) {
  const screen = screens.get(name ?? "") ?? current;
  clearMessages(screen.form);
  return goTo(screen, false);
}

/**
 * @param {string} id of a dialog's line for errors
 * @param {string} problem the name of a sentence, or nothing
 */
function tell(id, problem) {
  Object.assign(one(`#${id}`), { textContent: problem && say(problem), hidden: !problem });
}

function showLink() {
  const result = linkTo(current, one("#share-seed").checked);
  one("#share-link").value = "link" in result ? result.link : "";
  tell("share-problem", "problem" in result ? result.problem : "");
}

/** @param {HTMLElement} button */
const documentOf = (button) => /** @type {string} */ (button.closest("li")?.dataset.id);

/** @type {Record<string, (button: HTMLElement) => unknown>} */
const ACTIONS = {
  stop: () => session.stop(),
  print: () => one("#sheet iframe").contentWindow.print(),
  undo: () => redraw(steps.undo()),
  redo: () => redraw(steps.redo()),
  /** An example is a whole question, and goes into new documents so that it replaces no text. */
  example() {
    const fields = all("[data-example]", current.form).filter(isInUse);
    const values = Object.fromEntries(
      fields.map(({ name, dataset }) => [name, dataset.example || null]),
    );
    const kinds = fields.flatMap(({ name }) => current.kindOf(name) ?? []);
    const started = Object.fromEntries(kinds.map((kind) => [kind, work.kinds[kind].title]));
    return change(current.patchFor(values, started));
  },
  /** Empty the fields in sight. Documents are only put away, and which form it is stays. */
  clear() {
    const isChoice = (/** @type {string} */ name) =>
      current.fields.some((field) => field.name === name && field.matches(CHOICES));
    const names = Object.keys(current.ownValues).filter(
      (name) =>
        isShared(current, name) && holdersOf(current, name).some(isInUse) && !isChoice(name),
    );
    const own = names.filter((name) => !current.kindOf(name));
    const patch = current.patchFor(Object.fromEntries(own.map((name) => [name, null])));
    const kinds = names.flatMap((name) => current.kindOf(name) ?? []);
    return change({ ...patch, [OPEN]: Object.fromEntries(kinds.map((kind) => [kind, null])) });
  },
  new: ({ dataset: { kind = "" } }) => change({ [OPEN]: { [kind]: null } }),
  shelf() {
    tell("shelf-problem", "");
    one("#shelf").showModal();
  },
  /** Open a document, and make the choice that brings its editor into sight. */
  "open-document"(button) {
    const [id, kind] = [documentOf(button), work.record(documentOf(button))[KIND]];
    const screen = /** @type {Screen} */ (screens.get(work.kinds[kind].screen));
    const part = one(`[data-documents="${kind}"]`, screen.form).closest("[data-when][hidden]");
    const [name, ...wanted] = part?.dataset.when.trim().split(" ") ?? [];
    const patch = screen.patchFor(
      name ? { [name]: wanted.at(-1) } : {},
      {},
      { [OPEN]: { [kind]: id } },
    );
    const job = screen.fields.find((field) => field.name === name)?.dataset.job;
    one("#shelf").close();
    steps.change(patch, screen.id, patch);
    if (job) session.run(screen, { job, act: patch });
    return redraw(screen.id);
  },
  "copy-document": (button) => change(copying(work, documentOf(button))),
  "delete-document": (button) => change(deletion(work, documentOf(button))),
  "save-work": () => saveWork(work, screens.keys()),
  "pick-work": () => one("#shelf-file").click(),
  share() {
    one("#share-seed").checked = false;
    showLink();
    one("#share").showModal();
  },
  "open-link"() {
    const setUp = /#\w+\?.*/.exec(one("#share-open").value.trim());
    if (!setUp) return tell("share-problem", "badLink");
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
  const result = form.querySelector(".result");
  const top = result?.getBoundingClientRect().top ?? 0;
  const isOutOfSight = top > 0.4 * innerHeight || top < 0;
  if (isOutOfSight && !form.querySelector(".problem"))
    result?.scrollIntoView({ behavior: "smooth" });
}

document.addEventListener("click", async (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (!button || button.ariaDisabled) return;
  const [screen, { action, job, at, then, repeats }] = [current, button.dataset];
  if (action) ACTIONS[action]?.(button);
  if (!job) return;
  event.preventDefault();
  const isRepeat = event.detail > 1 || (job !== "draw" && session.has(screen, { job, at }));
  if (isRepeat && repeats === undefined) return; // a double click means one
  await session.run(screen, { job, at, then });
  if (!then && button.closest(".asking > .buttons, .side-panels :not([data-private]) > .buttons"))
    revealResult(screen);
});

// In a field, these keys undo the typing there, as they do anywhere.
document.addEventListener("keydown", (event) => {
  const isTyping = /** @type {Element} */ (event.target).matches("input, textarea");
  const key = event.key?.toLowerCase();
  if (isTyping || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  event.preventDefault();
  one(key === "z" && !event.shiftKey ? "#undo" : "#redo").click();
});

work.addEventListener("change", showWork);
work.addEventListener("history", () => {
  one("#undo").disabled = !steps.undoable.length;
  one("#redo").disabled = !steps.redoable.length;
});
// Without this, a browser may clear the storage of a site that has not been visited for a week.
work.addEventListener("change", function askToPersist() {
  if (!work.documents.length) return;
  work.removeEventListener("change", askToPersist);
  navigator.storage?.persist?.();
});
one("#shelf-list").addEventListener("input", (/** @type {any} */ { target }) =>
  steps.change({ [documentOf(target)]: { [NAME]: target.value } }, current.id, target),
);
one("#shelf-file").addEventListener("change", async (/** @type {any} */ { target }) => {
  const patch = await readWork(work, target.files[0]);
  target.value = "";
  tell("shelf-problem", patch ? "" : "notWork");
  if (patch) steps.change(patch, current.id);
  await session.refresh(current, true);
});
one("#share-seed").addEventListener("change", showLink);
one("#language").addEventListener("click", () => {
  shared.keep("lang", one("#language").hreflang);
  one("#language").hash = location.hash;
});
addEventListener("hashchange", arrive);
addEventListener("storage", () => current.isCurrent || session.refresh(current, true));
addEventListener("beforeunload", (event) => work.unsaved.size && event.preventDefault());
all(".picker").forEach(connectSearch);
for (const screen of screens.values())
  for (const connect of [connectFields, connectGrids, connectFiles, connectCards])
    connect(screen, session);
carryOver(work, screens.values());

// Only the site's bare address leaves the language to the visitor's earlier choice or browser.
const preferred = shared.recall("lang") ?? navigator.language.slice(0, 2);
if (location.pathname.endsWith("/") && preferred === one("#language").hreflang) {
  location.replace(one("#language").href + location.hash);
} else {
  showWork();
  const arrived = arrive();
  document.documentElement.dataset.ready = "";
  await arrived;
  if (isStatic) await navigator.serviceWorker?.register("offline.js");
}
