import { ScreenView } from "../screen.js";
import { find, grouped } from "./elements.js";

const REMARK_MILLISECONDS = 2500;

/** A line that is not here needs no notice. @type {Record<string, string | undefined>} */
const NOTICES = {
  connecting: "Loading the replay…",
  dropped: "The line dropped. Reconnecting at the same place…",
  busy: "Too many replays are open, on this server or from your address. Close one, or wait a minute.",
  failed: "The replay has stopped",
};

/** Shows the game, and the state of the controls. */
export class Display {
  #player = find("#player", HTMLElement);
  #screen = new ScreenView(find("#screen", HTMLElement));
  #scrub = find("#scrub", HTMLInputElement);
  #shownStep = -1;
  #remarkTimer = 0;

  /** @param {import("./remote.js").Report} report */
  showReport({ screen, scene, outline }) {
    this.#screen.apply(screen);
    if (outline) {
      this.#scrub.max = String(outline.length);
      this.#scrub.disabled = false;
    }
    if (scene.step !== this.#shownStep) {
      this.#shownStep = scene.step;
      this.#player.dataset.step = String(scene.step);
      showScene(scene);
    }
  }

  /**
   * @param {import("./remote.js").Controls} controls
   * @param {number} length
   */
  showControls({ step, playing, speed, panel }, length) {
    const position = `${grouped(step)} of ${grouped(length)}`;
    this.#scrub.value = String(step);
    this.#scrub.setAttribute("aria-valuetext", `Key ${position}`);
    this.#scrub.style.setProperty("--played", String(step / Math.max(length, 1)));
    write("#fact-key", position);
    this.#player.toggleAttribute("data-playing", playing);
    find("#play", HTMLElement).setAttribute("aria-label", playing ? "Pause" : "Play");
    for (const name of ["sheet", "pack"]) {
      find(`#${name}`, HTMLElement).setAttribute("aria-pressed", String(panel === name));
    }
    // Setting it at each frame would disturb its open menu.
    const select = find("#speed", HTMLSelectElement);
    if (select.value !== String(speed)) {
      select.value = String(speed);
    }
  }

  /**
   * @param {import("./remote.js").Line} line
   * @param {string} reason
   */
  showLine(line, reason) {
    const notice = NOTICES[line] ?? "";
    this.#player.dataset.line = line;
    find("#notice", HTMLElement).hidden = !notice;
    find("#retry", HTMLElement).hidden = line === "connecting";
    write("#notice-text", reason ? `${notice}: ${reason}.` : notice);
  }

  /** @param {string} text Shown for a moment. */
  remark(text) {
    write("#remark", text);
    clearTimeout(this.#remarkTimer);
    this.#remarkTimer = window.setTimeout(() => write("#remark", ""), REMARK_MILLISECONDS);
  }
}

/** @param {import("./remote.js").Scene} scene */
function showScene(scene) {
  const health = Math.max(scene.health, 0);
  write("#fact-turn", grouped(scene.turn));
  write("#fact-depth", `${scene.depth}, ${scene.place}`);
  write("#fact-health", `${health}/${scene.max_health}`);
  write("#fact-score", grouped(scene.score));
  find("#health", HTMLMeterElement).value = health / Math.max(scene.max_health, 1);
  find("#keys", HTMLElement).replaceChildren(...scene.keys.map(keyCap));
}

/** @param {string} name */
function keyCap(name) {
  const cap = document.createElement("kbd");
  cap.textContent = name;
  return cap;
}

/**
 * @param {string} selector
 * @param {string} text
 */
function write(selector, text) {
  find(selector, HTMLElement).textContent = text;
}
