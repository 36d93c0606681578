// Enhances a game's page, which also works without it. The chart shows its values as text, and is a
// single Tab stop within which the arrow keys move.

const LONG_STEP = 10;

/**
 * @param {string} key
 * @param {number} from
 * @param {number} last
 * @returns {number | undefined} the strip that the key leads to
 */
function stripAfterKey(key, from, last) {
  const wanted = new Map([
    ["ArrowLeft", from - 1],
    ["ArrowRight", from + 1],
    ["PageUp", from - LONG_STEP],
    ["PageDown", from + LONG_STEP],
    ["Home", 0],
    ["End", last],
  ]).get(key);
  return wanted === undefined ? undefined : Math.max(0, Math.min(last, wanted));
}

/** @param {SVGElement[]} strips */
function moveByArrows(strips) {
  const last = strips.length - 1;
  for (const [index, strip] of strips.entries()) {
    strip.tabIndex = index === last ? 0 : -1;
    strip.addEventListener("keydown", (event) => {
      const isChord = event.altKey || event.ctrlKey || event.metaKey;
      const wanted = isChord ? undefined : stripAfterKey(event.key, index, last);
      if (wanted !== undefined) {
        event.preventDefault();
        strips[wanted]?.focus();
      }
    });
    strip.addEventListener("focus", () => {
      for (const other of strips) {
        other.tabIndex = other === strip ? 0 : -1;
      }
    });
  }
}

/**
 * @param {Element} plot
 * @param {Element} reading
 */
function readOutValues(plot, reading) {
  const hint = reading.textContent;
  /** @param {Event} event */
  const labelOf = ({ target }) =>
    target instanceof Element ? target.closest("a")?.querySelector("title")?.textContent : undefined;

  plot.addEventListener("pointerover", (event) => {
    reading.textContent = labelOf(event) ?? hint;
  });
  plot.addEventListener("focusin", (event) => {
    reading.textContent = `${labelOf(event)}. The arrows move, and Enter opens the replay.`;
  });
  for (const type of ["pointerleave", "focusout"]) {
    plot.addEventListener(type, () => {
      reading.textContent = hint;
    });
  }
}

const plot = document.querySelector(".course-plot");
const reading = document.querySelector(".course-reading");
if (plot && reading) {
  moveByArrows([...plot.querySelectorAll(".course-strips a")].filter((a) => a instanceof SVGElement));
  readOutValues(plot, reading);
}

// Not every browser's styles can read a number from an attribute.
const map = document.querySelector(".last-map .screen");
if (map instanceof HTMLElement && map.dataset.columns) {
  map.style.setProperty("--columns", map.dataset.columns);
}
