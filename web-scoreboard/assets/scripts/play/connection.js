/** @typedef {"connecting" | "open" | "closed"} ConnectionState */

/** The server takes no message above 64 KiB, and a paste can be longer. */
const mostMessageBytes = 16 * 1024;

/**
 * @param {CloseEvent} event
 * @param {boolean} wasOpen
 */
function whyClosed(event, wasOpen) {
  if (!wasOpen) {
    return "The server cannot be reached, or is too busy.";
  }
  if (event.reason) {
    return event.reason;
  }
  return `${event.wasClean ? "You have left." : "The line has dropped."} Any game is saved.`;
}

/** A terminal's WebSocket to the lobby. */
export class Connection {
  #terminal;
  #onState;
  /** @type {WebSocket | undefined} */
  #socket;

  /**
   * @param {import("../../vendor/xterm.js").Terminal} terminal
   * @param {(state: ConnectionState, words: string) => void} onState
   */
  constructor(terminal, onState) {
    this.#terminal = terminal;
    this.#onState = onState;
    terminal.onResize(() => this.#send(this.#size()));
  }

  connect() {
    const terminal = this.#terminal;
    const firstSize = this.#size();
    const url = new URL(`/socket/play?columns=${terminal.cols}&rows=${terminal.rows}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    let wasOpen = false;
    socket.addEventListener("open", () => {
      wasOpen = true;
      terminal.reset();
      if (this.#size() !== firstSize) {
        this.#send(this.#size());
      }
      this.#onState("open", "Connected");
    });
    socket.addEventListener("message", (event) => terminal.write(new Uint8Array(event.data)));
    socket.addEventListener("close", (event) => this.#onState("closed", whyClosed(event, wasOpen)));
    this.#socket = socket;
    this.#onState("connecting", "Connecting…");
  }

  disconnect() {
    this.#socket?.close();
  }

  /** Keys typed while disconnected are lost, and never played late. @param {string} text */
  type(text) {
    const bytes = new TextEncoder().encode(text);
    for (let start = 0; start < bytes.length; start += mostMessageBytes) {
      this.#send(bytes.slice(start, start + mostMessageBytes));
    }
  }

  #size() {
    return `${this.#terminal.cols}x${this.#terminal.rows}`;
  }

  /** @param {string | Uint8Array} message */
  #send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(message);
    }
  }
}
