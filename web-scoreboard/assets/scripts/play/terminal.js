import { FitAddon } from "../../vendor/addon-fit.js";
import { Terminal } from "../../vendor/xterm.js";
import { isPressed, isTouched, setPressed } from "./parts.js";
import { keepStylesWithinPolicy } from "./strict_styles.js";

const least = { columns: 80, rows: 24 };
const fontPixels = { largest: 18, zoomed: 14, smallest: 4, step: 0.1 };
const hues = ["Black", "Red", "Green", "Yellow", "Blue", "Magenta", "Cyan", "White"];

/**
 * The sixteen colours of /assets/palette.css, so that a game looks the same played as watched.
 * @param {HTMLElement} parent
 * @returns {import("../../vendor/xterm.js").ITheme}
 */
function siteTheme(parent) {
  const screen = parent.appendChild(document.createElement("div"));
  screen.className = "screen";
  const probe = screen.appendChild(document.createElement("span"));
  const colourOf = (/** @type {string} */ className) => {
    probe.className = className;
    return getComputedStyle(probe).color;
  };
  const names = [...hues.map((hue) => hue.toLowerCase()), ...hues.map((hue) => `bright${hue}`)];
  const theme = {
    ...Object.fromEntries(names.map((name, index) => [name, colourOf(`f${index}`)])),
    foreground: getComputedStyle(screen).color,
    background: getComputedStyle(screen).backgroundColor,
    cursor: getComputedStyle(parent).getPropertyValue("--lantern").trim(),
  };
  screen.remove();
  return theme;
}

/**
 * Fills the parent, in the largest letters that leave room for the least size. When zoomed, letters
 * stay large enough to read, and the parent scrolls.
 * @param {Terminal} terminal
 * @param {FitAddon} fitter
 * @param {boolean} isZoomed
 */
function fit(terminal, fitter, isZoomed) {
  const smallest = isZoomed ? fontPixels.zoomed : fontPixels.smallest;
  let pixels = fontPixels.largest;
  let room;
  for (;;) {
    terminal.options.fontSize = pixels;
    room = fitter.proposeDimensions();
    if (!room || Number.isNaN(room.cols + room.rows)) {
      return;
    }
    if ((room.cols >= least.columns && room.rows >= least.rows) || pixels <= smallest) {
      break;
    }
    // The room is rounded down, so with one more cell this never shrinks too far.
    const scale = Math.min((room.cols + 1) / least.columns, (room.rows + 1) / least.rows);
    pixels = Math.max(Math.min(pixels * scale, pixels - fontPixels.step), smallest);
  }
  terminal.resize(Math.max(room.cols, least.columns), Math.max(room.rows, least.rows));
}

/**
 * Scrolls the parent when the cursor comes near an edge of what shows. It rests on the player or on
 * the chosen line.
 * @param {Terminal} terminal
 * @param {HTMLElement} parent
 */
function followCursor(terminal, parent) {
  const { cursorX, cursorY } = terminal.buffer.active;
  /** @type {(place: number, start: number, room: number) => number} */
  const showing = (place, start, room) => (Math.abs(place - start - room / 2) > room / 5 ? place - room / 2 : start);
  const x = ((cursorX + 0.5) / terminal.cols) * parent.scrollWidth;
  const y = ((cursorY + 0.5) / terminal.rows) * parent.scrollHeight;
  parent.scrollTo(showing(x, parent.scrollLeft, parent.clientWidth), showing(y, parent.scrollTop, parent.clientHeight));
}

/**
 * A terminal that keeps filling its parent.
 * @param {HTMLElement} parent
 * @param {HTMLElement} zoomSwitch
 */
export function openTerminal(parent, zoomSwitch) {
  keepStylesWithinPolicy();
  const terminal = new Terminal({
    fontFamily: getComputedStyle(parent).getPropertyValue("--mono"),
    theme: siteTheme(parent),
    scrollback: 0,
    cursorStyle: "underline",
    cursorInactiveStyle: "underline",
    drawBoldTextInBrightColors: false,
    // Alt-click and the wheel would send arrow keys, and each arrow is a step.
    altClickMovesCursor: false,
  });
  terminal.attachCustomWheelEventHandler(() => false);
  const fitter = new FitAddon();
  terminal.loadAddon(fitter);
  terminal.open(parent);
  // A soft keyboard that suggests words holds their letters back.
  terminal.textarea?.setAttribute("autocomplete", "off");
  let isCursorShown = true;
  for (const final of ["h", "l"]) {
    terminal.parser.registerCsiHandler({ prefix: "?", final }, (modes) => {
      isCursorShown = modes.includes(25) ? final === "h" : isCursorShown;
      return false;
    });
  }
  let followed = "";
  // A repaint that leaves the cursor where it was must not undo a finger's scrolling.
  terminal.onWriteParsed(() => {
    const { cursorX, cursorY } = terminal.buffer.active;
    const place = isCursorShown ? `${cursorX} ${cursorY}` : "";
    if (place !== followed) {
      followed = place;
      if (isCursorShown) {
        followCursor(terminal, parent);
      } else {
        parent.scrollTo(0, 0);
      }
    }
  });
  const refit = () => {
    parent.classList.toggle("is-zoomed", isPressed(zoomSwitch));
    fit(terminal, fitter, isPressed(zoomSwitch));
    requestAnimationFrame(() => isCursorShown && followCursor(terminal, parent));
  };
  setPressed(zoomSwitch, isTouched);
  zoomSwitch.addEventListener("click", () => {
    setPressed(zoomSwitch, !isPressed(zoomSwitch));
    refit();
  });
  refit();
  new ResizeObserver(refit).observe(parent);
  return terminal;
}
