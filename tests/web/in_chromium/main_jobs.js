/** Does the page's main jobs in a frame, and posts what it saw. */

const frame = document.querySelector("iframe");
const seen = { errors: [] };
const find = (selector) => frame.contentDocument.querySelector(selector);
const findAll = (selector) => [...frame.contentDocument.querySelectorAll(selector)];

async function idle() {
  do await new Promise((resolve) => setTimeout(resolve, 50));
  while (!find("html[data-ready] main[aria-busy=false]"));
  seen.errors.push(...findAll(".messages .error, .problem").map((it) => it.textContent));
}

async function load(start) {
  await new Promise((resolve) => ((frame.onload = resolve), start()));
  await idle();
}

async function press(selector) {
  find(selector).click();
  await idle();
}

async function enter(name, value) {
  const field = find(`.screen:not([hidden]) [name="${name}"]`);
  field.value = value;
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  await idle();
}

async function download(selector) {
  let saved;
  const { URL, HTMLAnchorElement } = frame.contentWindow;
  URL.createObjectURL = (blob) => ((saved = blob), "");
  HTMLAnchorElement.prototype.click = () => {};
  await press(selector);
  return btoa(String.fromCharCode(...new Uint8Array(await saved.arrayBuffer())));
}

try {
  await load(() => (frame.src = `${location.search.slice(1)}/index.html`));
  await enter("game", "doudizhu");
  await enter("seed", "7");
  await press("[data-job=next_deal]");
  seen.cards = findAll(".card").map((card) => card.getAttribute("aria-label"));
  seen.cardWidth = find(".card").offsetWidth;

  await press('nav a[href="#ask"]');
  await press("#ask [data-job=example]");
  await press("[data-job=answer]");
  seen.odds = find("#ask-answer").textContent;

  await press('nav a[href="#boards"]');
  await enter("lesson", "weak-twos");
  await enter("seed", "7");
  await enter("count", "2");
  await press("[data-job=make]");
  await press("[name=solve]");
  seen.pbn = await download("[data-at=pbn]");
  await enter("note.1", "Mine");
  await press("#delete-1");
  seen.afterDelete = findAll(".diagram").length;
  await press("#undo");
  seen.afterUndo = findAll(".diagram").length;
  await load(() => frame.contentWindow.location.reload());
  seen.noteAfterReload = find('[name="note.1"]').value;
} catch (error) {
  seen.errors.push(String(error));
}
fetch("seen", { method: "POST", body: JSON.stringify(seen) });
