// Drives the replay on the server. It remembers what is wanted, so a socket can come and go.

import { Line, redialMilliseconds } from "../line.js";

/**
 * A guest game's recording has no panel and no milestones.
 * @typedef {{ step: number, playing: boolean, speed: number, panel?: string }} Controls
 * @typedef {{ kind: string, text: string, turn: number, event: number, step: number }} Milestone
 * @typedef {{ length: number, milestones?: Milestone[] }} Outline
 * @typedef {"connecting" | "open" | "resting" | "dropped" | "busy" | "failed"} ConnectionState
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
 * @property {(state: ConnectionState, reason: string) => void} onConnectionState
 */

const NORMAL_CLOSURE = 1000;

/** @template Scene */
export class ReplayClient {
  /** The wanted state. The picture may lag behind it. @type {Controls} */
  controls = { step: 0, playing: false, speed: 0, panel: "" };
  /** The length in steps. It is 0 until the server has reported it. */
  length = 0;

  #path;
  #listener;
  /** A turn or an event whose step is not yet known, as a query. */
  #goal;
  /** Steps that were requested while the goal's step was not known. */
  #stepsPastGoal = 0;
  /** @type {Line | null} */
  #socket = null;
  /** @type {ConnectionState} */
  #state = "resting";
  #sent = 0;
  #failures = 0;
  #retryTimer = 0;

  /**
   * @param {string} path The path of the page.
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
    this.#request(playing ? "play" : "pause");
  }

  /** @param {number} step */
  seek(step) {
    this.#goal = "";
    this.#stepsPastGoal = 0;
    this.controls.step = Math.max(0, Math.min(step, this.length));
    this.controls.playing = false;
    this.#request(`seek ${this.controls.step}`);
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
    this.#request(`turn ${turn}`);
  }

  /** @param {number} notch */
  setSpeed(notch) {
    this.controls.speed = notch;
    this.#request(`speed ${notch}`);
  }

  /** @param {string} panel As in panel_choice.js. */
  showPanel(panel) {
    this.controls.panel = panel;
    this.#request(`panel ${panel || "none"}`);
  }

  /** Opens a socket now, if there is none. */
  connect() {
    if (!this.#socket) {
      this.#failures = 0;
      this.#setState("connecting");
      this.#open();
    }
  }

  /** @param {string} message */
  #request(message) {
    if (this.#socket?.isOpen) {
      this.#send(message);
    } else if (this.#state === "resting") {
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
    this.#sent = 0;
    this.#socket = new Line(`/socket${this.#path}?${place}`, {
      onOpen: () => this.#catchUp(place),
      onMessage: (data) => this.#receive(JSON.parse(String(data))),
      onDrop: (drop) => {
        this.#socket = null;
        if (drop.wasOpen) {
          this.#onClose(drop);
        } else {
          void this.#onRefusal();
        }
      },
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
    // A report that predates the latest request would pull the scrub bar back during a drag.
    if (report.heard === this.#sent) {
      this.controls = report.controls;
      this.#goal = "";
      if (this.#stepsPastGoal !== 0) {
        this.moveBy(this.#stepsPastGoal);
      }
    }
    this.#setState("open");
    this.#listener.onReport(report);
    this.#listener.onControls();
  }

  /** @param {import("../line.js").Drop} drop */
  #onClose({ code, reason }) {
    if (reason === "resting") {
      this.controls.playing = false;
      this.#setState("resting");
      this.#listener.onControls();
    } else if (code === NORMAL_CLOSURE && reason) {
      this.#setState("failed", reason);
    } else {
      this.#retryLater();
    }
  }

  /** A browser does not say why a handshake failed, so this asks the server. */
  async #onRefusal() {
    const answer = await fetch(`${this.#path}/vacancy`).catch(() => null);
    if (this.#socket) {
      return;
    }
    if (answer?.status === 429) {
      this.#setState("busy");
    } else {
      this.#retryLater();
    }
  }

  #retryLater() {
    this.#setState("dropped");
    this.#retryTimer = window.setTimeout(() => this.#open(), redialMilliseconds(this.#failures++));
  }

  /**
   * @param {ConnectionState} state
   * @param {string} [reason]
   */
  #setState(state, reason = "") {
    if (state !== this.#state) {
      this.#state = state;
      this.#listener.onConnectionState(state, reason);
    }
  }
}
