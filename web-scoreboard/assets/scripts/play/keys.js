/** @typedef {import("../../vendor/xterm.js").Terminal} Terminal */

/** @type {Record<string, string>} */
const sequences = {
  Up: "\x1b[A",
  Down: "\x1b[B",
  Right: "\x1b[C",
  Left: "\x1b[D",
  Home: "\x1b[H",
  End: "\x1b[F",
  PgUp: "\x1b[5~",
  PgDn: "\x1b[6~",
  Centre: "\x1b[E",
  Enter: "\r",
  Tab: "\t",
  Space: " ",
  ...Object.fromEntries(["OP", "OQ", "OR", "OS", "[15~", "[17~", "[18~", "[19~"].map((rest, n) => [`F${n + 1}`, `\x1b${rest}`])),
  Backspace: "\x7f",
  // This form of Escape is unambiguous, so the server need not wait for more bytes.
  Esc: "\x1b[27u",
};

/** What a terminal sends for a key, named as the server names it. @param {string} key */
export function bytesOf(key) {
  return key.startsWith("Ctrl-") ? withControl(key.slice(5)) : (sequences[key] ?? key);
}

/** What the pad's nine steps can send in place of arrows, which NetHack cannot read. */
export const stepKeys = [
  { name: "arrows", keys: "" },
  { name: "hjkl", keys: "ykuh.lbjn" },
  { name: "digits", keys: "7894.6123" },
];

/** Applies Ctrl to a letter or a backslash. Other text is unchanged. @param {string} text */
export function withControl(text) {
  return /^[a-z\\]$/i.test(text) ? String.fromCharCode(text.charCodeAt(0) & 0x1f) : text;
}

/** Encodes the keys that xterm.js would keep or send badly. @param {KeyboardEvent} event */
function ownBytes({ key, code, shiftKey, altKey, ctrlKey }) {
  if (shiftKey && (key === "PageUp" || key === "PageDown")) {
    return bytesOf(key === "PageUp" ? "PgUp" : "PgDn").replace("~", ";2~");
  }
  // Alt-T stands in for Ctrl-T, which the browser keeps for opening a tab.
  if (altKey && !ctrlKey && code === "KeyT") {
    return withControl("t");
  }
  return { Escape: sequences.Esc, Clear: sequences.Centre }[key] ?? "";
}

/**
 * The browser keeps the keys that leave the terminal, paste, or copy a selection.
 * @param {KeyboardEvent} event
 * @param {Terminal} terminal
 */
function isForBrowser({ key, shiftKey, ctrlKey }, terminal) {
  const letter = ctrlKey ? key.toLowerCase() : "";
  return (shiftKey && key === "Tab") || letter === "v" || (letter === "c" && terminal.hasSelection());
}

/** Shares the keyboard out between the game and the browser. @param {Terminal} terminal */
export function routeKeys(terminal) {
  terminal.attachCustomKeyEventHandler((event) => {
    const bytes = ownBytes(event);
    if (bytes && event.type === "keydown") {
      event.preventDefault();
      terminal.input(bytes);
    }
    return !bytes && !isForBrowser(event, terminal);
  });
}
