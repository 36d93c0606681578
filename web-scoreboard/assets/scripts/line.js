/**
 * @typedef {object} Drop
 * @property {boolean} wasOpen
 * @property {number} code
 * @property {string} reason What the server said, if it said anything.
 */

/**
 * @typedef {object} LineHandlers
 * @property {() => void} [onOpen]
 * @property {(data: string | ArrayBuffer) => void} onMessage
 * @property {(drop: Drop) => void} onDrop
 */

const TICK_MILLISECONDS = 500;
/** The server beats every second. Ticks are counted, since a page that was frozen heard nothing. */
const SILENT_TICKS = { open: 7, connecting: 20 };
const ABNORMAL_CLOSURE = 1006;

/** A WebSocket that answers the server's heartbeat, and drops itself when that stops. */
export class Line {
  #socket;
  #watchdog;

  /**
   * @param {string} path
   * @param {LineHandlers} handlers
   */
  constructor(path, { onOpen, onMessage, onDrop }) {
    const url = new URL(path, location.origin.replace(/^http/, "ws"));
    url.searchParams.set("beat", "1");
    const socket = new WebSocket(url);
    let wasOpen = false;
    let ticks = 0;
    /** @param {{ code: number, reason: string }} cause */
    const drop = ({ code, reason }) => {
      this.close();
      onDrop({ wasOpen, code, reason });
    };
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      [wasOpen, ticks] = [true, 0];
      onOpen?.();
    };
    socket.onmessage = ({ data }) => {
      if (data === "beat") {
        ticks = 0;
        this.send("beat");
      } else {
        // A beat may be waiting behind a backlog.
        ticks = Math.min(ticks, 2);
        onMessage(data);
      }
    };
    socket.onclose = drop;
    this.#socket = socket;
    this.#watchdog = window.setInterval(() => {
      if (++ticks > SILENT_TICKS[wasOpen ? "open" : "connecting"]) {
        drop({ code: ABNORMAL_CLOSURE, reason: "" });
      }
    }, TICK_MILLISECONDS);
  }

  get isOpen() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  /** @param {string | Uint8Array} message It is dropped while the line is not open. */
  send(message) {
    if (this.isOpen) {
      this.#socket.send(message);
    }
  }

  /** No handler is called after this. */
  close() {
    window.clearInterval(this.#watchdog);
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }
}

/**
 * The wait before dialling again. It is random, so that pages do not all reach a restarted server at once.
 * @param {number} failures
 */
export function redialMilliseconds(failures) {
  return (Math.min(500 * 2 ** failures, 8000) * (1 + Math.random())) / 2;
}
