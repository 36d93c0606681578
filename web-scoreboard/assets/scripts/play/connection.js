import { Line, redialMilliseconds } from "../line.js";
import * as memory from "./memory.js";

/** @typedef {"connecting" | "open" | "down" | "closed"} ConnectionState */
/** @typedef {Record<string, string>} Note */

/**
 * @typedef {object} Listener
 * @property {(state: ConnectionState, words: string) => void} onState
 * @property {(note: Note) => void} onNote
 * @property {(bytes: Uint8Array) => void} onOutput
 */

/** The server takes no message above 64 KiB, and a paste can be longer. */
const mostMessageBytes = 16 * 1024;

/** A terminal's line to the lobby. It dials again by itself, and comes back to the same game. */
export class Connection {
  #terminal;
  #listener;
  /** @type {Line | undefined} */
  #line;
  /** @type {ConnectionState} */
  #state = "closed";
  #failures = 0;
  #retry = 0;
  #watched = new URLSearchParams(location.search).get("watch") ?? "";

  /**
   * @param {import("../../vendor/xterm.js").Terminal} terminal
   * @param {Listener} listener
   */
  constructor(terminal, listener) {
    this.#terminal = terminal;
    this.#listener = listener;
    terminal.onResize(() => this.#line?.send(this.#size()));
    document.addEventListener("visibilitychange", () => this.#redial());
    addEventListener("online", () => this.#redial());
  }

  /** @param {Note} [request] A name and password, a wish to log out, or a choice of speech. */
  connect(request = {}) {
    this.disconnect();
    const terminal = this.#terminal;
    const firstSize = this.#size();
    const token = request.name === undefined ? memory.token.get() : "";
    let isFarewell = false;
    let hasOutput = false;
    const line = new Line(`/socket/play?page=1&columns=${terminal.cols}&rows=${terminal.rows}`, {
      onOpen: () => {
        const place = { resume: this.#watched ? "" : memory.resume.get(), watch: this.#watched };
        line.send(JSON.stringify({ token, spoken: memory.spoken.get(), ...place, ...request }));
        if (this.#size() !== firstSize) {
          line.send(this.#size());
        }
      },
      onMessage: (data) => {
        if (typeof data === "string") {
          const note = JSON.parse(data);
          isFarewell ||= note.note === "bye";
          this.#takeNote(note, token);
          return;
        }
        if (!hasOutput) {
          hasOutput = true;
          terminal.reset();
        }
        this.#listener.onOutput(new Uint8Array(data));
      },
      onDrop: ({ reason }) => this.#onDrop(reason, isFarewell),
    });
    this.#line = line;
    this.#setState(this.#failures === 0 ? "connecting" : "down", this.#failures === 0 ? "Connecting…" : "");
  }

  disconnect() {
    window.clearTimeout(this.#retry);
    this.#line?.close();
  }

  /** Keys that are typed before the screen is current are lost, and never played late. @param {string} text */
  type(text) {
    const bytes = new TextEncoder().encode(text);
    for (let start = 0; this.#state === "open" && start < bytes.length; start += mostMessageBytes) {
      this.#line?.send(bytes.slice(start, start + mostMessageBytes));
    }
  }

  /**
   * @param {Note} note
   * @param {string} sentToken
   */
  #takeNote(note, sentToken) {
    if (note.note === "account" && (note.token || sentToken === memory.token.get())) {
      memory.token.set(note.token ?? "");
    } else if (note.note === "spoken") {
      memory.spoken.set(note.on ?? "");
    } else if (note.note === "place") {
      memory.resume.set(note.resume ?? "");
      this.#watched = note.resume ? "" : this.#watched;
      this.#failures = 0;
      this.#setState("open", "Connected");
    }
    this.#listener.onNote(note);
  }

  /**
   * @param {string} reason
   * @param {boolean} isFarewell Whether the server ended the session on purpose.
   */
  #onDrop(reason, isFarewell) {
    if (isFarewell) {
      this.#failures = 0;
      this.#setState("closed", reason || "You have left. Any game is saved.");
    } else {
      this.#setState("down", `${reason || "The line is down. Any game is saved."} Trying again…`);
      this.#retry = window.setTimeout(() => this.#redial(), redialMilliseconds(this.#failures++));
    }
  }

  // A tab that nobody looks at must not take the game from another terminal.
  #redial() {
    if (this.#state === "down" && !document.hidden && !this.#line?.isOpen) {
      this.connect();
    }
  }

  /**
   * @param {ConnectionState} state
   * @param {string} words Empty to keep those that are shown.
   */
  #setState(state, words) {
    this.#state = state;
    if (words) {
      this.#listener.onState(state, words);
    }
  }

  #size() {
    return `${this.#terminal.cols}x${this.#terminal.rows}`;
  }
}
