import { find } from "./elements.js";

// Browsers refuse a page that rewrites its address too often.
const SETTLING_MILLISECONDS = 400;

/** Links to the moment that is shown. */
export class Address {
  #path;
  /** The query that opened the page is kept until the replay moves. */
  #query;
  /** @type {number | undefined} */
  #step;
  #timer = 0;

  /**
   * @param {string} path
   * @param {string} opening A query, such as `turn=0`.
   */
  constructor(path, opening) {
    this.#path = path;
    this.#query = opening;
  }

  /**
   * @param {number} step
   * @param {string} query The query that leads to the step.
   * @param {boolean} isPlaying
   */
  follow(step, query, isPlaying) {
    if (step !== (this.#step ?? step)) {
      this.#query = query;
    }
    this.#step = step;
    clearTimeout(this.#timer);
    if (!isPlaying) {
      const rewrite = () => history.replaceState(null, "", this.#link());
      this.#timer = window.setTimeout(rewrite, SETTLING_MILLISECONDS);
    }
  }

  /** @returns {Promise<string>} what to tell the user */
  async copy() {
    try {
      await navigator.clipboard.writeText(this.#link());
      return "Copied a link to this moment.";
    } catch {
      // A page served without TLS has no clipboard.
      const field = find("#link", HTMLInputElement);
      field.hidden = false;
      field.value = this.#link();
      field.focus();
      field.select();
      field.addEventListener("blur", () => (field.hidden = true), { once: true });
      return "The link is selected below, for you to copy.";
    }
  }

  #link() {
    return `${location.origin}${this.#path}?${this.#query}`;
  }
}
