/** A set-up as a link: `#deal?game=hearts&set.players=3`. No server ever sees that part. */

import { isInUse } from "./dom.js";

/** @typedef {import("./screen.js").Screen} Screen */

const MOST_CHARACTERS = 100_000;
/** Matches the seed in a rule file or a script, unless it runs over several lines. */
const SEED_LINES = /^seed[ \t]*:[ \t]*\S.*$(?!\s*\n[ \t])|^[ \t]*seed[ \t]+\d+[ \t;]*$/gim;
const PROGRAMS = ["rules", "script"];

/**
 * Tell whether a link may hold a field. It holds what to deal or ask, but never the boards.
 * @param {Screen} screen
 * @param {string} name
 */
function isShared(screen, name) {
  const field = screen.fields.find((other) => other.name === name);
  if (/^(set\.[\w.-]+|until)$/.test(name)) return true; // Python draws these fields later
  return name in screen.defaults && !!field && !field.closest("[data-private]");
}

/**
 * Return the names and values of the fields that a link to this screen needs.
 * @param {Screen} screen
 * @param {boolean} withSeed
 * @returns {[string, string][]}
 */
function sharedFields(screen, withSeed) {
  const unused = screen.fields.filter((field) => !isInUse(field)).map(({ name }) => name);
  const { seed, drawn } = screen.values;
  return Object.entries({ ...screen.values, seed: (withSeed && (seed || drawn)) || "" })
    .filter(([name, value]) => value !== (screen.defaults[name] ?? "") && !unused.includes(name))
    .filter(([name]) => isShared(screen, name))
    .map(([name, value]) => [
      name,
      withSeed || !PROGRAMS.includes(name) ? value : value.replace(SEED_LINES, ""),
    ]);
}

/**
 * @param {Map<string, Screen>} screens
 * @param {Screen} screen
 * @param {boolean} withSeed
 * @returns {{link: string} | {problem: string}}
 */
export function linkTo(screens, screen, withSeed) {
  const lender = screens.get(screen.lender ?? "");
  const [own, borrowed] = [
    sharedFields(screen, withSeed),
    lender ? sharedFields(lender, false) : [],
  ];
  const texts = [...(withSeed ? [] : own), ...borrowed].filter(([name]) => PROGRAMS.includes(name));
  if (texts.some(([, text]) => /\bseed\b/i.test(text))) return { problem: "seedInText" };
  const query = new URLSearchParams(own);
  for (const [name, value] of borrowed) query.set(`${screen.lender}.${name}`, value);
  const link = new URL(`./#${screen.form.id}?${query}`, location.href).href;
  return link.length > MOST_CHARACTERS ? { problem: "tooLarge" } : { link };
}

/**
 * Fill in the forms from a link. That starts no work, and can be undone.
 * @param {Map<string, Screen>} screens
 * @param {string} link
 * @returns {Screen | undefined} the screen that the link is for, if it is a link to a set-up
 */
export function followLink(screens, link) {
  const [, id, query] = (link.length <= MOST_CHARACTERS && /#(\w+)\?(.*)/.exec(link)) || [];
  const screen = screens.get(id ?? "");
  if (!screen) return undefined;
  const pairs = [...new URLSearchParams(query)];
  fill(screen, pairs);
  const [lender, prefix] = [screens.get(screen.lender ?? ""), `${screen.lender}.`];
  const borrowed = pairs.filter(([name]) => name.startsWith(prefix));
  if (lender)
    fill(
      lender,
      borrowed.map(([name, value]) => [name.slice(prefix.length), value]),
    );
  return screen;
}

/**
 * @param {Screen} screen
 * @param {[string, string][]} pairs
 */
function fill(screen, pairs) {
  const before = screen.state;
  const values = { ...before.values };
  for (const name of Object.keys(values)) {
    if (name === "drawn" || isShared(screen, name)) values[name] = screen.defaults[name] ?? "";
  }
  for (const [name, value] of pairs) if (isShared(screen, name)) values[name] = value;
  screen.remember(before);
  screen.become({ values, parts: {} });
}
