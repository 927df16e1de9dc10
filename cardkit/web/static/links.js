/** A set-up as a link: `#deal?game=NAME&set.players=3`. No server ever sees that part. */

import { all, isInUse, say } from "./dom.js";
import { applies } from "./screen.js";
import { covers, OPEN } from "./work.js";

/**
 * @typedef {import("./screen.js").Screen} Screen
 * @typedef {import("./work.js").Patch} Patch
 */

const MOST_CHARACTERS = 100_000;
/** Matches the seed in a rule file or a script, unless it runs over several lines. */
const SEED_LINES = /^seed[ \t]*:[ \t]*\S.*$(?!\s*\n[ \t])|^[ \t]*seed[ \t]+\d+[ \t;]*$/gim;
/** Matches any other way in which such a text may give a seed. */
const SEED_ELSEWHERE = /\bseed["']?\s*(?:[:=\d]|\/[*/]|#)/i;

/**
 * Return the fields of a name, and the parts that name it in `data-linked` as one that they draw.
 * @param {Screen} screen
 * @param {string} name
 * @returns {HTMLElement[]}
 */
export function holdersOf(screen, name) {
  const parts = all("[data-linked]", screen.form);
  return [
    ...screen.fields.filter((field) => field.name === name && name in screen.defaults),
    ...parts.filter((part) => covers(part.dataset.linked.split(" "), name)),
  ];
}

/**
 * Tell whether a link may hold a field. It holds what to deal or ask, but never what was dealt.
 * @param {Screen} screen
 * @param {string} name
 */
export const isShared = (screen, name) =>
  holdersOf(screen, name).some((holder) => !holder.closest("[data-private]"));

/**
 * Return the names and values of the fields that a link to this screen needs.
 * @param {Screen} screen
 * @param {boolean} withSeed
 * @returns {[string, string][]}
 */
function sharedFields(screen, withSeed) {
  const values = screen.ownValues;
  return Object.entries({ ...values, seed: (withSeed && (values.seed || values.drawn)) || "" })
    .filter(([name, value]) => value !== (screen.defaults[name] ?? ""))
    .filter(([name]) => isShared(screen, name) && holdersOf(screen, name).some(isInUse))
    .map(([name, value]) => [
      name,
      withSeed || !screen.kindOf(name) ? value : value.replace(SEED_LINES, ""),
    ]);
}

/**
 * @param {Screen} screen
 * @param {boolean} withSeed
 * @returns {{link: string} | {problem: string}}
 */
export function linkTo(screen, withSeed) {
  const { lender } = screen;
  const [own, borrowed] = [
    sharedFields(screen, withSeed),
    lender ? sharedFields(lender, false) : [],
  ];
  const texts = [...(withSeed ? [] : own), ...borrowed].filter(([name]) => screen.kindOf(name));
  if (texts.some(([, text]) => SEED_ELSEWHERE.test(text))) return { problem: "seedInText" };
  const query = new URLSearchParams(own);
  for (const [name, value] of borrowed) query.set(`${lender?.id}.${name}`, value);
  const link = new URL(`./#${screen.id}?${query}`, location.href).href;
  return link.length > MOST_CHARACTERS ? { problem: "tooLarge" } : { link };
}

/**
 * Return the screen that a link is for and the patch that sets it up, if it is such a link.
 * @param {Map<string, Screen>} screens
 * @param {string} link
 */
export function readLink(screens, link) {
  const [, id, query] = (link.length <= MOST_CHARACTERS && /#(\w+)\?(.*)/.exec(link)) || [];
  const screen = screens.get(id ?? "");
  if (!screen) return undefined;
  const pairs = Object.fromEntries(new URLSearchParams(query));
  const patch = setUp(screen, pairs, {});
  const borrows = all("[data-borrows]", screen.form).find(
    (option) => pairs[option.closest("select").name] === option.value,
  );
  const lender = screens.get(borrows?.dataset.borrows);
  if (lender) {
    const borrowed = Object.entries(pairs).filter(([name]) => name.startsWith(`${lender.id}.`));
    const renamed = borrowed.map(([name, value]) => [name.slice(lender.id.length + 1), value]);
    setUp(lender, Object.fromEntries(renamed), patch);
  }
  return { screen, patch };
}

/**
 * Add a link's values to a patch. Its texts become new documents, so the user's own are untouched.
 * @param {Screen} screen
 * @param {Record<string, string>} given
 * @param {Patch} patch
 */
function setUp(screen, given, patch) {
  const { work } = screen;
  /** @type {Record<string, string | null>} */
  const values = {};
  const linked = { ...screen.defaults, ...given };
  const parts = all("[data-when]", screen.form);
  const isUsed = (/** @type {Element} */ field) =>
    parts.every((part) => !part.contains(field) || applies(part, linked));
  // The link means the same to everyone, so its set-up uses nothing that it does not bring.
  for (const name of Object.keys(work.record(`form.${screen.id}`))) {
    if (name === "drawn" || (isShared(screen, name) && holdersOf(screen, name).some(isUsed)))
      values[name] = null;
  }
  for (const field of screen.fields.filter(({ name }) => isShared(screen, name))) {
    const kind = screen.kindOf(field.name);
    if (kind && isUsed(field)) (patch[OPEN] ??= {})[kind] ??= null;
  }
  /** @type {Record<string, string>} */
  const started = {};
  for (const [name, value] of Object.entries(given)) {
    const kind = screen.kindOf(name);
    if (!isShared(screen, name) || (kind && !value)) continue;
    values[name] = value;
    if (kind) started[kind] = `${work.kinds[kind].title} (${say("linked")})`;
  }
  return screen.patchFor(values, started, patch);
}
