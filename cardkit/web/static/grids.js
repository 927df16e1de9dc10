/** Grids of small buttons, such as a pack of cards, which take taps, strokes and arrow keys. */

/**
 * @param {import("./screen.js").Screen} screen
 * @param {import("./session.js").Session} session
 */
export function connectGrids(screen, session) {
  const { form } = screen;
  /** @type {HTMLButtonElement[]} */
  let stroke = [];
  /** @returns {HTMLButtonElement | null | undefined} */
  const cellOf = (/** @type {any} */ target) => target?.closest("[data-grid] > button");

  /** @param {HTMLButtonElement[]} cells */
  async function press(cells) {
    const at = [cells[0].parentElement?.dataset.grid, ...cells.map(({ value }) => value)].join(" ");
    await session.run(screen, { job: "press", at });
    for (const cell of cells) cell.classList.remove("touched");
  }

  /** @param {HTMLButtonElement} cell */
  function touch(cell) {
    cell.classList.add("touched");
    stroke.push(cell);
  }

  form.addEventListener("pointerdown", ({ target, button }) => {
    const cell = cellOf(target);
    if (cell && !button && !stroke.length) touch(cell);
  });
  form.addEventListener("pointermove", ({ clientX, clientY }) => {
    const cell = stroke.length ? cellOf(document.elementFromPoint(clientX, clientY)) : null;
    if (cell && cell.parentElement === stroke[0].parentElement && !stroke.includes(cell))
      touch(cell);
  });
  addEventListener("pointerup", () => stroke.length && press(stroke.splice(0)));
  addEventListener("pointercancel", () => {
    for (const cell of stroke) cell.classList.remove("touched");
    stroke = [];
  });
  // A click that no pointer made comes from a key or a screen reader.
  form.addEventListener("click", ({ target, detail }) => {
    const cell = cellOf(target);
    if (cell && !detail) press([cell]);
  });
  form.addEventListener("keydown", (event) => {
    const cell = cellOf(event.target);
    if (!cell?.parentElement) return;
    const cells = /** @type {HTMLElement[]} */ ([...cell.parentElement.children]);
    const columns = Number(cell.parentElement.style.getPropertyValue("--columns"));
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!step) return;
    event.preventDefault();
    cells[cells.indexOf(cell) + step]?.focus();
  });
}
