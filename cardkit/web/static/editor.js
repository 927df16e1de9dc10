/** Line numbers beside a text area, with a mark on the line that is wrong. */

import { element, one } from "./dom.js";

/**
 * @param {HTMLTextAreaElement} area
 * @param {number} [wrong]
 */
export function numberLines(area, wrong = 0) {
  const gutter = one(".gutter", area.parentElement ?? area);
  const numbers = (area.value || area.placeholder).split("\n").map((_, at) => `${at + 1}\n`);
  gutter.replaceChildren(numbers.slice(0, wrong ? wrong - 1 : undefined).join(""));
  if (wrong) gutter.append(element("mark", "", `${wrong}\n`), numbers.slice(wrong).join(""));
  area.onscroll = () => (gutter.scrollTop = area.scrollTop);
  gutter.scrollTop = area.scrollTop;
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {number} line
 */
export function pointAtLine(area, line) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  area.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
  area.scrollTop = (line - 3) * parseFloat(getComputedStyle(area).lineHeight);
  numberLines(area, line);
}
