/** The strip that shows how long work is getting on. */

import { announce, one, say } from "./dom.js";

const PATIENCE_MS = 400;
const { lang } = document.documentElement;

export class Progress {
  /** How many more jobs are waiting. */
  waiting = 0;

  /**
   * Send a request, and show its progress if it takes a while.
   * @param {import("./engines.js").ServerEngine | import("./engines.js").BrowserEngine} engine
   * @param {string} body
   * @param {(answer: import("./engines.js").Answer) => void} onInterim
   */
  async follow(engine, body, onInterim) {
    const [work, words, bar] = [one("#work"), one("#work-words"), one("#work progress")];
    const began = performance.now();
    let detail = "";
    const show = () => {
      const seconds = Math.floor((performance.now() - began) / 1000);
      const doing = say(engine.isReady ? "working" : "starting");
      const more = this.waiting && `${say("waiting")} ${this.waiting}`;
      words.textContent = [doing, detail, seconds && `${seconds} s`, more]
        .filter(Boolean)
        .join(" · ");
      if (work.hidden) announce(doing);
      work.hidden = false;
    };
    bar.removeAttribute("value");
    const timer = setInterval(show, PATIENCE_MS);
    try {
      return await engine.ask(body, ({ done, total, words: status, so_far: interim }) => {
        if (total) Object.assign(bar, { max: total, value: done });
        const counts = [done, total].filter((count) => count || total);
        const counted = counts.map((count) => count?.toLocaleString(lang)).join(" / ");
        detail = status || counted;
        if (interim) onInterim(interim);
      });
    } finally {
      clearInterval(timer);
      work.hidden = true;
    }
  }
}
