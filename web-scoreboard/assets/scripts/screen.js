/**
 * What `screen_patch` writes: the lines that have changed, as runs of text with their classes.
 * @typedef {object} Patch
 * @property {number} columns
 * @property {number} rows
 * @property {Record<string, [string, string][]>} lines
 */

/** A game's screen, in the markup that styles/screen.css expects. */
export class ScreenView {
  #element;

  /** @param {HTMLElement} element A `<div class="screen">`. */
  constructor(element) {
    this.#element = element;
  }

  /** @param {Patch} patch */
  apply(patch) {
    const element = this.#element;
    element.style.setProperty("--columns", String(patch.columns));
    element.style.setProperty("--rows", String(patch.rows));
    if (element.children.length !== patch.rows) {
      element.replaceChildren(...Array.from({ length: patch.rows }, emptyLine));
    }
    for (const [row, runs] of Object.entries(patch.lines)) {
      element.children[Number(row)]?.replaceChildren(...runs.map(spanOf));
    }
  }

  /** The next patch must have every line. */
  clear() {
    this.#element.replaceChildren();
  }
}

function emptyLine() {
  const line = document.createElement("div");
  line.className = "line";
  return line;
}

/** @param {[string, string]} run */
function spanOf([text, classes]) {
  const span = document.createElement("span");
  span.className = classes;
  span.textContent = text;
  return span;
}
