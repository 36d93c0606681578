// Drives the replay on the server. It remembers what is wanted, so a socket can come and go.

/**
 * A guest game's recording has no panel and no milestones.
 * @typedef {{ step: number, playing: boolean, speed: number, panel?: string }} Controls
 * @typedef {{ kind: string, text: string, turn: number, event: number, step: number }} Milestone
 * @typedef {{ length: number, milestones?: Milestone[] }} Outline
 * @typedef {"connecting" | "open" | "resting" | "dropped" | "busy" | "failed"} Line
 */

/**
 * @template Scene
 * @typedef {{ heard: number, controls: Controls, scene: Scene, outline: Outline | null,
 *   screen: import("../screen.js").Patch }} Report
 */

/**
 * @template Scene
 * @typedef {object} Listener
 * @property {(report: Report<Scene>) => void} onReport
 * @property {() => void} onControls
 * @property {(line: Line, reason: string) => void} onLine
 */

const RETRY_MILLISECONDS = [250, 1000, 2000, 4000, 8000, 15000, 30000];
const NORMAL_CLOSURE = 1000;

/** @template Scene */
export class Remote {
  /** What is wanted. The picture may be behind. @type {Controls} */
  controls = { step: 0, playing: false, speed: 0, panel: "" };
  /** In steps, once the server has said. */
  length = 0;

  #path;
  #listener;
  /** A turn or an event whose step is not yet known, as a query. */
  #goal;
  /** Asked for while the goal's step was not known. */
  #stepsPastGoal = 0;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Line} */
  #line = "resting";
  #sent = 0;
  #failures = 0;
  #retryTimer = 0;

  /**
   * @param {string} path Of the page.
   * @param {string} opening Such as `turn=5`, or empty for the beginning.
   * @param {Listener<Scene>} listener
   */
  constructor(path, opening, listener) {
    this.#path = path;
    this.#goal = opening;
    this.#listener = listener;
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    this.controls.playing = playing;
    this.#order(playing ? "play" : "pause");
  }

  /** @param {number} step */
  seek(step) {
    this.#goal = "";
    this.#stepsPastGoal = 0;
    this.controls.step = Math.max(0, Math.min(step, this.length));
    this.controls.playing = false;
    this.#order(`seek ${this.controls.step}`);
  }

  /** @param {number} steps */
  moveBy(steps) {
    if (this.#goal === "") {
      this.seek(this.controls.step + steps);
    } else {
      this.#stepsPastGoal += steps;
      this.setPlaying(false);
    }
  }

  /** @param {number} turn */
  seekTurn(turn) {
    this.#stepsPastGoal = 0;
    this.#goal = `turn=${turn}`;
    this.controls.playing = false;
    this.#order(`turn ${turn}`);
  }

  /** @param {number} notch */
  setSpeed(notch) {
    this.controls.speed = notch;
    this.#order(`speed ${notch}`);
  }

  /** @param {string} panel `sheet`, `pack`, or empty for none. */
  showPanel(panel) {
    this.controls.panel = panel;
    this.#order(`panel ${panel || "none"}`);
  }

  /** Opens a socket now, if there is none. */
  connect() {
    if (!this.#socket) {
      this.#failures = 0;
      this.#setLine("connecting");
      this.#open();
    }
  }

  /** @param {string} message */
  #order(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#send(message);
    } else if (this.#line === "resting") {
      this.connect();
    }
    this.#listener.onControls();
  }

  /** @param {string} message */
  #send(message) {
    this.#sent += 1;
    this.#socket?.send(message);
  }

  #place() {
    return this.#goal || `step=${this.controls.step}`;
  }

  #open() {
    clearTimeout(this.#retryTimer);
    const place = this.#place();
    const origin = location.origin.replace(/^http/, "ws");
    const socket = new WebSocket(`${origin}/socket${this.#path}?${place}`);
    let hasOpened = false;
    this.#socket = socket;
    this.#sent = 0;
    socket.addEventListener("open", () => {
      hasOpened = true;
      this.#catchUp(place);
    });
    socket.addEventListener("message", (event) => this.#receive(JSON.parse(event.data)));
    socket.addEventListener("close", (event) => {
      this.#socket = null;
      if (hasOpened) {
        this.#onClose(event);
      } else {
        void this.#onRefusal();
      }
    });
  }

  /**
   * Tells a new socket what is wanted.
   * @param {string} openedAt
   */
  #catchUp(openedAt) {
    const { playing, speed, panel } = this.controls;
    if (this.#place() !== openedAt) {
      this.#send(this.#place().replace("step", "seek").replace("=", " "));
    }
    this.#send(`speed ${speed}`);
    if (panel) {
      this.#send(`panel ${panel}`);
    }
    this.#send(playing ? "play" : "pause");
  }

  /** @param {Report<Scene>} report */
  #receive(report) {
    this.#failures = 0;
    this.length = report.outline?.length ?? this.length;
    // An older report would pull the scrub bar back from under the finger.
    if (report.heard === this.#sent) {
      this.controls = report.controls;
      this.#goal = "";
      if (this.#stepsPastGoal !== 0) {
        this.moveBy(this.#stepsPastGoal);
      }
    }
    this.#setLine("open");
    this.#listener.onReport(report);
    this.#listener.onControls();
  }

  /** @param {CloseEvent} event */
  #onClose({ code, reason }) {
    if (reason === "resting") {
      this.controls.playing = false;
      this.#setLine("resting");
      this.#listener.onControls();
    } else if (code === NORMAL_CLOSURE && reason) {
      this.#setLine("failed", reason);
    } else {
      this.#retryLater();
    }
  }

  /** A browser does not say why a handshake failed. */
  async #onRefusal() {
    const answer = await fetch(`${this.#path}/vacancy`).catch(() => null);
    if (this.#socket) {
      return;
    }
    if (answer?.status === 429) {
      this.#setLine("busy");
    } else {
      this.#retryLater();
    }
  }

  #retryLater() {
    const delay = RETRY_MILLISECONDS[this.#failures];
    this.#failures += 1;
    if (delay === undefined) {
      this.#setLine("failed", "the server does not answer");
    } else {
      this.#setLine("dropped");
      this.#retryTimer = window.setTimeout(() => this.#open(), delay);
    }
  }

  /**
   * @param {Line} line
   * @param {string} [reason]
   */
  #setLine(line, reason = "") {
    if (line !== this.#line) {
      this.#line = line;
      this.#listener.onLine(line, reason);
    }
  }
}
