/** Shows one seat's cards, which are all in the page's own address. phones.py writes that. */

import { element, one } from "./dom.js";

const MOST_BYTES = 2 ** 20;

/** @param {string} packed */
async function unpack(packed) {
  const text = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Blob([Uint8Array.from(text, (byte) => byte.charCodeAt(0))]);
  let size = 0;
  const limit = new TransformStream({
    transform(piece, onward) {
      if ((size += piece.length) > MOST_BYTES) throw new Error("too large");
      onward.enqueue(piece);
    },
  });
  const unzipped = bytes.stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(unzipped.pipeThrough(limit)).json();
}

/** @param {[string, string] | null} card its label and its colour, or null if it is hidden */
function picture(card) {
  const drawn = element("span", "card", card?.[0] ?? "");
  drawn.style.color = card?.[1] ?? "";
  return drawn;
}

/**
 * @param {[string, string[], [string, number[][]][]]} deal
 * @param {([string, string] | null)[]} cards
 */
function fold([heading, facts, places], cards) {
  const drawn = element("details", "", "");
  drawn.setAttribute("name", "deal"); // so that only one is open at a time
  drawn.append(element("summary", "", heading), element("p", "", facts.join(" · ")));
  for (const [name, rows] of places) {
    drawn.append(element("h2", "", name));
    for (const indices of rows)
      drawn
        .appendChild(element("div", "row", ""))
        .append(...indices.map((index) => picture(cards[index])));
  }
  return drawn;
}

async function show() {
  one("main").replaceChildren();
  try {
    const { version, lang, seat, cards, deals } = await unpack(location.hash.slice(1));
    if (version !== 1) throw new Error("another version");
    const folds = deals.map((/** @type {any} */ deal) => fold(deal, cards));
    folds[0].open = true;
    one("main").append(element("h1", "", (document.title = seat)), ...folds);
    document.documentElement.lang = lang;
  } catch (error) {
    console.warn(error);
  }
  one("#damaged").hidden = one("main").hasChildNodes();
}

addEventListener("hashchange", show);
await show();
