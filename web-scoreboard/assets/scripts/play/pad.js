import { answersTo, keysOfGuest } from "./guest_keys.js";
import { bytesOf, stepKeys } from "./keys.js";
import { isPressed, isTouched, part, setPressed } from "./parts.js";

/** The buttons that stand in for a keyboard. */
export class Pad {
  #terminal;
  #way = 0;
  #isForGuest = false;
  #offered = "";
  /** @type {[string, string][]} */
  #usualDeeds = [];

  /** @param {import("../../vendor/xterm.js").Terminal} terminal */
  constructor(terminal) {
    this.#terminal = terminal;
    const [play, padSwitch, control] = ["play", "play-pad-switch", "play-control"].map(part);
    const show = (/** @type {boolean} */ isShown) => {
      play.classList.toggle("has-pad", isShown);
      setPressed(padSwitch, isShown);
    };
    show(isTouched);
    padSwitch.addEventListener("click", () => show(!isPressed(padSwitch)));
    control.addEventListener("click", () => {
      setPressed(control, !isPressed(control));
      // The terminal needs the focus for the letter that comes next.
      terminal.focus();
    });
    part("play-step-keys").addEventListener("click", () => this.#setWay((this.#way + 1) % stepKeys.length));
    // The terminal keeps the focus, and so a phone keeps its keyboard as it is.
    play.addEventListener("mousedown", (event) => buttonOf(event) && event.preventDefault());
    play.addEventListener("click", (event) => this.#press(buttonOf(event)));
    terminal.onWriteParsed(() => this.#isForGuest && this.#readGuestsScreen());
  }

  /** @param {string} keys `lobby`, `gloam`, or the name of a guest game. */
  showPlace(keys) {
    this.#isForGuest = keys !== "lobby" && keys !== "gloam";
    const { steps, deeds } = this.#isForGuest ? keysOfGuest(keys) : { steps: "arrows", deeds: {} };
    this.#setWay(stepKeys.findIndex(({ name }) => name === steps));
    part("play-step-keys").hidden = !this.#isForGuest;
    this.#usualDeeds = Object.entries(deeds);
    this.#offer(this.#usualDeeds);
  }

  /** @param {import("./connection.js").Note} aside */
  showAside(aside) {
    /** @type {[string, string][]} */
    const deeds = [];
    for (let number = 0; `key.${number}` in aside; ++number) {
      deeds.push([aside[`label.${number}`], aside[`key.${number}`]]);
    }
    if (!this.#isForGuest) {
      this.#offer(deeds);
    }
  }

  // A guest game keeps its messages and its status in the first and last rows, which zoom may hide.
  #readGuestsScreen() {
    const buffer = this.#terminal.buffer.active;
    const rows = Array.from({ length: this.#terminal.rows }, (_, y) => buffer.getLine(y)?.translateToString() ?? "");
    const answers = answersTo(rows[buffer.cursorY].slice(0, buffer.cursorX), rows.slice(0, buffer.cursorY));
    this.#offer(answers.length > 0 ? answers : this.#usualDeeds);
    const status = rows.filter((row) => /\b(HP|Health|CHP)\b/.test(row)).slice(-1);
    part("play-caption").textContent = [rows[0], ...status].map((row) => row.trim().replace(/ +/g, " ")).join("\n");
  }

  /** @param {[string, string][]} deeds Each is a label and its key. */
  #offer(deeds) {
    if (this.#offered === JSON.stringify(deeds)) {
      return;
    }
    this.#offered = JSON.stringify(deeds);
    const buttons = deeds.map(([label, key]) => {
      const button = document.createElement("button");
      const name = button.appendChild(document.createElement("kbd"));
      name.textContent = button.dataset.key = key;
      name.setAttribute("aria-hidden", "true");
      button.type = "button";
      button.append(label);
      return button;
    });
    part("play-deeds").replaceChildren(...buttons);
    part("play-deeds").scrollTo(0, 0);
  }

  /** @param {number} way */
  #setWay(way) {
    this.#way = way;
    part("play-step-keys").textContent = `Steps: ${stepKeys[way].name}`;
  }

  /** @param {HTMLElement | null} button */
  #press(button) {
    if (button?.dataset.key) {
      const step = [...part("play-steps").children].indexOf(button);
      this.#terminal.input(stepKeys[this.#way].keys[step] ?? bytesOf(button.dataset.key));
    }
  }
}

/** @param {Event} event */
function buttonOf({ target }) {
  return target instanceof Element ? target.closest("button") : null;
}
