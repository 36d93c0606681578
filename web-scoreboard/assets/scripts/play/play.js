import { bytesOf, routeKeys, stepKeys, withControl } from "./keys.js";
import { Connection } from "./connection.js";
import { openTerminal } from "./terminal.js";

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {HTMLElement} button */
const isPressed = (button) => button.getAttribute("aria-pressed") === "true";
/** @type {(button: HTMLElement, pressed: boolean) => void} */
const setPressed = (button, pressed) => button.setAttribute("aria-pressed", String(pressed));

const play = part("play");
const reconnect = part("play-reconnect");
const control = part("play-control");
const keyboard = part("play-keyboard");
const padSwitch = part("play-pad-switch");
const isTouched = matchMedia("(pointer: coarse)").matches;

/** @param {boolean} isShown */
function showPad(isShown) {
  play.classList.toggle("has-pad", isShown);
  setPressed(padSwitch, isShown);
}

/** @param {import("./connection.js").ConnectionState} state @param {string} words */
function showState(state, words) {
  play.dataset.line = state;
  part("play-state").textContent = words;
  reconnect.hidden = state !== "closed";
  if (state === "closed") {
    reconnect.focus();
  } else if (state === "connecting" && !isTouched) {
    terminal.focus();
  }
}

function wirePad() {
  padSwitch.addEventListener("click", () => showPad(!isPressed(padSwitch)));
  control.addEventListener("click", () => {
    setPressed(control, !isPressed(control));
    // The terminal needs the focus for the letter that comes next.
    terminal.focus();
  });
  const steps = [...play.querySelectorAll(".pad-steps button")];
  const stepSwitch = part("play-step-keys");
  let way = 0;
  stepSwitch.addEventListener("click", () => {
    way = (way + 1) % stepKeys.length;
    stepSwitch.textContent = stepKeys[way].name;
  });
  for (const button of play.querySelectorAll("button")) {
    // The terminal keeps the focus, and so a phone keeps its keyboard as it is.
    button.addEventListener("mousedown", (event) => event.preventDefault());
    const key = button.dataset.key;
    if (key) {
      button.addEventListener("click", () => terminal.input(stepKeys[way].keys[steps.indexOf(button)] ?? bytesOf(key)));
    }
  }
}

function wireSoftKeyboard() {
  keyboard.addEventListener("click", () => (isPressed(keyboard) ? terminal.blur() : terminal.focus()));
  terminal.textarea?.addEventListener("focus", () => setPressed(keyboard, true));
  terminal.textarea?.addEventListener("blur", () => setPressed(keyboard, false));
  // A soft keyboard covers the page without making the window any smaller.
  const view = window.visualViewport;
  view?.addEventListener("resize", () => {
    const height = view.height * view.scale;
    const isCovered = height < 0.8 * document.documentElement.clientHeight;
    play.classList.toggle("is-typing", isCovered);
    document.body.style.setProperty("--visible-height", isCovered ? `${height}px` : null);
  });
}

play.hidden = false;
showPad(isTouched);
const terminal = openTerminal(part("play-terminal"));
const connection = new Connection(terminal, showState);
terminal.textarea?.setAttribute("aria-describedby", "play-hints");
terminal.onData((text) => {
  connection.type(isPressed(control) ? withControl(text) : text);
  setPressed(control, false);
});
routeKeys(terminal);
wirePad();
wireSoftKeyboard();
reconnect.addEventListener("click", () => connection.connect());
// A page that is kept for the Back button must not keep its game open.
addEventListener("pagehide", () => connection.disconnect());
connection.connect();
