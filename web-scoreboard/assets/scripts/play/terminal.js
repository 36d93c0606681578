import { FitAddon } from "../../vendor/addon-fit.js";
import { Terminal } from "../../vendor/xterm.js";
import { keepStylesWithinPolicy } from "./strict_styles.js";

const least = { columns: 80, rows: 24 };
const fontPixels = { largest: 18, smallest: 4, step: 0.1 };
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
 * Fills the parent, in the largest letters that leave room for the least size.
 * @param {Terminal} terminal
 * @param {FitAddon} fitter
 */
function fit(terminal, fitter) {
  let pixels = fontPixels.largest;
  let room;
  for (;;) {
    terminal.options.fontSize = pixels;
    room = fitter.proposeDimensions();
    if (!room || Number.isNaN(room.cols + room.rows)) {
      return;
    }
    if ((room.cols >= least.columns && room.rows >= least.rows) || pixels <= fontPixels.smallest) {
      break;
    }
    // The room is rounded down, so with one more cell this never shrinks too far.
    const scale = Math.min((room.cols + 1) / least.columns, (room.rows + 1) / least.rows);
    pixels = Math.max(Math.min(pixels * scale, pixels - fontPixels.step), fontPixels.smallest);
  }
  terminal.resize(Math.max(room.cols, least.columns), Math.max(room.rows, least.rows));
}

/** A terminal that keeps filling its parent. @param {HTMLElement} parent */
export function openTerminal(parent) {
  keepStylesWithinPolicy();
  const terminal = new Terminal({
    fontFamily: getComputedStyle(parent).getPropertyValue("--mono"),
    theme: siteTheme(parent),
    scrollback: 0,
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
  fit(terminal, fitter);
  new ResizeObserver(() => fit(terminal, fitter)).observe(parent);
  return terminal;
}
