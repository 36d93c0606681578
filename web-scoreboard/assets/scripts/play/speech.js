import { part } from "./parts.js";

const MOST_LINES = 200;
// eslint-disable-next-line no-control-regex
const escapeSequence = /\x1b(\[[0-?]*[ -/]*[@-~]|[ -/]*[0-~])/g;

/** Puts the server's lines of text into a live region, which a screen reader speaks. */
export class Speech {
  #log = part("play-log");
  #decoder = new TextDecoder();

  /** @param {Uint8Array} bytes */
  add(bytes) {
    const text = this.#decoder.decode(bytes, { stream: true }).replace(escapeSequence, "");
    const [typed, ...lines] = text.split(/\r?\n/);
    this.#log.lastElementChild?.append(typed);
    for (const line of lines) {
      this.#log.appendChild(document.createElement("p")).textContent = line;
    }
    while (this.#log.children.length > MOST_LINES) {
      this.#log.firstElementChild?.remove();
    }
  }
}
