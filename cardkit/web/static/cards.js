/**
 * Lets the user choose cards and move them, by taps, by dragging or by keys.
 *
 * In an element with `data-table`, each `data-place` has a button with `data-target`, and cards
 * with `data-slot`. A move runs the job `move`, and a button with `data-acts` runs its own job on
 * the chosen cards. The job's `at` is JSON, with the `state` that was drawn, the `source`, the
 * `slots` and for a move the `target`. A tap on the cards of a place with `data-tapped` runs that
 * job instead of choosing them.
 */

import { all, say } from "./dom.js";
import { clearMessages, showMessage } from "./messages.js";

/** A pointer that moves fewer pixels than this has tapped, and not dragged. */
const LEAST_DRAG = 8;

/** @returns {HTMLElement | null} */
const placeOf = (/** @type {any} */ element) => element?.closest("[data-place]") ?? null;
/** @returns {HTMLElement | null} */
const cardOf = (/** @type {any} */ element) => element?.closest("[data-slot]") ?? null;

class Cards {
  /** @type {HTMLElement[]} */
  #chosen = [];
  /** Whether all of the place is chosen, even the cards of a pile that are not drawn. */
  #isWhole = false;

  /**
   * @param {import("./screen.js").Screen} screen
   * @param {import("./session.js").Session} session
   */
  constructor(screen, session) {
    this.screen = screen;
    this.session = session;
  }

  /** The cards that are chosen. Drawing the table again lets go of them. */
  get chosen() {
    return this.#chosen.filter((card) => card.isConnected && card.ariaPressed === "true");
  }

  get source() {
    return placeOf(this.chosen[0]);
  }

  /** @param {HTMLElement[]} cards */
  choose(cards, isWhole = false) {
    for (const card of this.#chosen) card.ariaPressed = "false";
    for (const card of cards) card.ariaPressed = "true";
    [this.#chosen, this.#isWhole] = [cards, isWhole];
  }

  /**
   * Return a card, and those that lie on it if its place is one where they move along with it.
   * @param {HTMLElement} card
   */
  withFollowers(card) {
    const cards = all("[data-slot]", placeOf(card) ?? card);
    return card.matches("[data-runs] :not(.back)") ? cards.slice(cards.indexOf(card)) : [card];
  }

  /** @param {Element} element */
  tap(element) {
    const [place, card, { chosen, source }] = [placeOf(element), cardOf(element), this];
    if (!place) return this.choose([]);
    if (source && place !== source) return this.run("move", place);
    const { tapped } = place.dataset;
    if (tapped && !source && !element.closest("[data-target]"))
      return this.session.run(this.screen, { job: tapped });
    if (!card) return this.choose(source ? [] : all("[data-slot]", place), !source);
    if (card.matches("[data-runs] .back:last-child")) {
      this.choose([card]);
      return this.run("turn_over"); // that is all that anyone does with such a card
    }
    if (card.closest("[data-runs]"))
      return this.choose(chosen[0] === card ? [] : this.withFollowers(card));
    return this.choose(
      chosen.includes(card) ? chosen.filter((it) => it !== card) : [...chosen, card],
    );
  }

  /**
   * @param {string} job
   * @param {HTMLElement} [target]
   */
  run(job, target) {
    const { source, screen } = this;
    if (!source) {
      clearMessages(screen.form);
      return showMessage(screen.form, say("chooseFirst"));
    }
    const at = JSON.stringify({
      state: source.closest("[data-table]")?.getAttribute("data-table"),
      source: source.dataset.place,
      slots: this.#isWhole ? null : this.chosen.map((card) => Number(card.dataset.slot)),
      target: target?.dataset.place,
    });
    this.choose([]);
    // A card that had the focus may be gone afterwards.
    const then = all("[data-target]", target ?? source)[0]?.id;
    const hadFocus = document.activeElement?.matches("[data-slot]:focus-visible");
    return this.session.run(screen, { job, at, then: hadFocus ? then : undefined });
  }
}

/**
 * @param {HTMLElement} form
 * @param {Cards} cards
 */
function connectDragging(form, cards) {
  /** @type {{card: HTMLElement, x: number, y: number, hasMoved: boolean} | null} */
  let drag = null;
  const shift = (/** @type {string} */ translate) => {
    for (const card of cards.chosen) {
      card.classList.toggle("dragged", !!translate);
      card.style.translate = translate;
    }
  };
  form.addEventListener("pointerdown", ({ target, button, clientX: x, clientY: y }) => {
    const card = cardOf(target);
    drag = card && !button ? { card, x, y, hasMoved: false } : null;
  });
  addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!drag) return;
    const [x, y] = [clientX - drag.x, clientY - drag.y];
    if (!drag.hasMoved && Math.hypot(x, y) < LEAST_DRAG) return;
    if (!cards.chosen.includes(drag.card)) cards.choose(cards.withFollowers(drag.card));
    drag.hasMoved = true;
    shift(`${x}px ${y}px`);
  });
  addEventListener("pointerup", ({ clientX, clientY }) => {
    const { hasMoved } = drag ?? {};
    drag = null;
    if (!hasMoved) return;
    const target = placeOf(document.elementFromPoint(clientX, clientY));
    shift("");
    if (target && target !== cards.source) cards.run("move", target);
    else cards.choose([]);
    // The browser may follow the drag with a click, which is no tap.
    const swallow = (/** @type {Event} */ event) => event.stopPropagation();
    addEventListener("click", swallow, true);
    setTimeout(() => removeEventListener("click", swallow, true));
  });
  addEventListener("pointercancel", () => {
    if (drag?.hasMoved) shift("");
    drag = null;
  });
}

/**
 * @param {import("./screen.js").Screen} screen
 * @param {import("./session.js").Session} session
 */
export function connectCards(screen, session) {
  const [{ form }, cards] = [screen, new Cards(screen, session)];
  connectDragging(form, cards);
  form.addEventListener("click", (/** @type {any} */ { target }) => {
    const job = target.closest("[data-acts]")?.dataset.acts;
    if (job) cards.run(job);
    else if (target.closest("[data-table]")) cards.tap(target);
  });
  // Tab goes from place to place, and the arrows go through the cards of one.
  form.addEventListener("keydown", (event) => {
    const focused = /** @type {HTMLElement} */ (event.target);
    const place = placeOf(focused);
    if (event.key === "Escape") cards.choose([]);
    if (!place) return;
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    const stops = all("[data-target], [data-slot]", place);
    if (step) stops.at((stops.indexOf(focused) + step) % stops.length).focus();
    else if (cardOf(focused) && [" ", "Enter"].includes(event.key)) cards.tap(focused);
    else return;
    event.preventDefault();
  });
}
