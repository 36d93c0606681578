import { AccountForms } from "./account.js";
import { Connection } from "./connection.js";
import { routeKeys, withControl } from "./keys.js";
import { Pad } from "./pad.js";
import { isPressed, isTouched, part, setPressed } from "./parts.js";
import { reportClicks } from "./pointer.js";
import { Speech } from "./speech.js";
import { openTerminal } from "./terminal.js";

const play = part("play");
const reconnect = part("play-reconnect");
const control = part("play-control");
const keyboard = part("play-keyboard");
const speechSwitch = part("play-spoken");
/** `lobby`, `gloam`, or the name of a guest game. */
let place = "lobby";

const isInGuest = () => place !== "lobby" && place !== "gloam";

/** @param {import("./connection.js").ConnectionState} state @param {string} words */
function showState(state, words) {
  const isNew = play.dataset.line !== state;
  play.dataset.line = state;
  if (part("play-state").textContent !== words) {
    part("play-state").textContent = words;
  }
  reconnect.hidden = state !== "closed";
  if (state === "closed") {
    reconnect.focus();
  } else if (state === "open" && isNew && !isTouched && !document.querySelector("dialog[open]")) {
    terminal.focus();
  }
}

/** @param {import("./connection.js").Note} note */
function takeNote(note) {
  if (note.note === "account") {
    forms.show(note);
  } else if (note.note === "place") {
    play.dataset.place = place = note.keys;
    pad.showPlace(place);
  } else if (note.note === "aside") {
    pad.showAside(note);
    part("play-caption").textContent = (note.caption ?? "").replaceAll(/ \/( |$)/g, "\n");
    part("play-caption").scrollTo(0, 0);
  } else if (note.note === "spoken") {
    setPressed(speechSwitch, Boolean(note.on));
  }
  // A guest game has only its grid.
  terminal.options.screenReaderMode = isPressed(speechSwitch) && isInGuest();
}

/** @param {Uint8Array} bytes */
function takeOutput(bytes) {
  terminal.write(bytes);
  if (isPressed(speechSwitch) && !isInGuest()) {
    speech.add(bytes);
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
const terminal = openTerminal(part("play-terminal"), part("play-zoom"));
const pad = new Pad(terminal);
const speech = new Speech();
const connection = new Connection(terminal, { onState: showState, onNote: takeNote, onOutput: takeOutput });
const forms = new AccountForms(connection);
terminal.textarea?.setAttribute("aria-describedby", "play-hints");
terminal.onData((text) => {
  connection.type(isPressed(control) ? withControl(text) : text);
  setPressed(control, false);
});
routeKeys(terminal);
reportClicks(terminal, part("play-terminal"), () => place);
wireSoftKeyboard();
reconnect.addEventListener("click", () => connection.connect());
speechSwitch.addEventListener("click", () => connection.connect({ speech: isPressed(speechSwitch) ? "off" : "on" }));
// A page that is kept for the Back button must not keep its game open.
addEventListener("pagehide", () => connection.disconnect());
addEventListener("pageshow", ({ persisted }) => persisted && connection.connect());
connection.connect();
