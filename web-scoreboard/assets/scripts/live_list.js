const LEAST_MILLISECONDS = 2000;
const MOST_MILLISECONDS = 15000;

/** Keeps the table under the wall in step with it, by fetching the page again. */
export class LiveList {
  #list = document.querySelector(".live-list");
  #timer = 0;
  #fetchedAt = 0;

  refresh() {
    this.#fetchIn(this.#fetchedAt + LEAST_MILLISECONDS - Date.now());
  }

  /** @param {number} milliseconds */
  #fetchIn(milliseconds) {
    window.clearTimeout(this.#timer);
    if (this.#list) {
      this.#timer = window.setTimeout(() => void this.#fetch(), milliseconds);
    }
  }

  async #fetch() {
    if (document.hidden) {
      return;
    }
    this.#fetchedAt = Date.now();
    this.#fetchIn(MOST_MILLISECONDS);
    const text = await fetch(location.href).then((answer) => answer.text()).catch(() => "");
    const fresh = new DOMParser().parseFromString(text, "text/html").querySelector(".live-list");
    const focused = this.#list?.querySelector("a:focus")?.getAttribute("href");
    if (fresh && this.#list) {
      this.#list.replaceChildren(...fresh.childNodes);
      [...this.#list.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus();
    }
  }
}
