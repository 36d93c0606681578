import { isTouched } from "./parts.js";

/**
 * Reports a click or a tap on a cell as a terminal with a mouse would. The terminal's own tracking is
 * left off, so that text can still be selected.
 * @param {import("../../vendor/xterm.js").Terminal} terminal
 * @param {HTMLElement} parent
 * @param {() => string} place Gives `lobby`, `gloam`, or the name of a guest game.
 */
export function reportClicks(terminal, parent, place) {
  let hadFocus = false;
  parent.addEventListener("pointerdown", () => (hadFocus = document.activeElement === terminal.textarea), true);
  parent.addEventListener("click", (event) => {
    const isTracked = terminal.modes.mouseTrackingMode !== "none";
    // A click that only gives the game the focus must not take a turn.
    const isWanted = place() === "lobby" || (place() === "gloam" && (hadFocus || isTouched));
    const isSelecting = !isTouched && (event.detail > 1 || terminal.hasSelection());
    const box = parent.querySelector(".xterm-screen")?.getBoundingClientRect();
    if (!box || isSelecting || !(isTracked ? isTouched : isWanted)) {
      return;
    }
    const column = Math.floor(((event.clientX - box.left) / box.width) * terminal.cols) + 1;
    const row = Math.floor(((event.clientY - box.top) / box.height) * terminal.rows) + 1;
    if (column >= 1 && row >= 1 && column <= terminal.cols && row <= terminal.rows) {
      terminal.input(`\x1b[<0;${column};${row}M\x1b[<0;${column};${row}m`);
    }
  });
}
