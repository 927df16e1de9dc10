/** What survives a reload. A browser may refuse storage, and the page then works without it. */

/** Several sites may share one origin, as they do on GitHub Pages. */
export const PREFIX = "cardkit-2:";

/** One of the browser's two stores, under a prefix. */
export class Store {
  /**
   * @param {"localStorage" | "sessionStorage"} area
   * @param {string} prefix
   */
  constructor(area, prefix = PREFIX) {
    this.area = area;
    this.prefix = prefix;
  }

  keys() {
    try {
      const own = Object.keys(window[this.area]).filter((key) => key.startsWith(this.prefix));
      return own.map((key) => key.slice(this.prefix.length));
    } catch {
      return [];
    }
  }

  /** @param {string} key */
  recall(key) {
    try {
      return JSON.parse(window[this.area].getItem(this.prefix + key) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value null removes it
   * @returns {boolean} whether it was kept
   */
  keep(key, value) {
    try {
      if (value === null) window[this.area].removeItem(this.prefix + key);
      else window[this.area].setItem(this.prefix + key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
}

/** What all tabs share, and what this tab alone keeps. */
export const shared = new Store("localStorage");
export const ownTab = new Store("sessionStorage");
