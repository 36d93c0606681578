// What the page keeps between visits. Only this site's own scripts can read it.

/** A value in the browser's storage, or in memory where the browser allows none. */
class Kept {
  #storage;
  #name;
  #value = "";

  /**
   * @param {"localStorage" | "sessionStorage"} storage
   * @param {string} name
   */
  constructor(storage, name) {
    this.#storage = storage;
    this.#name = name;
  }

  get() {
    try {
      return window[this.#storage].getItem(this.#name) ?? "";
    } catch {
      return this.#value;
    }
  }

  /** @param {string} value */
  set(value) {
    try {
      window[this.#storage].setItem(this.#name, value);
    } catch {
      this.#value = value;
    }
  }
}

export const token = new Kept("localStorage", "gloam.token");
export const spoken = new Kept("localStorage", "gloam.spoken");
/** The game to return to. Each tab has its own. */
export const resume = new Kept("sessionStorage", "gloam.resume");
