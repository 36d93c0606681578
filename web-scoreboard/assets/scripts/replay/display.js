import { ScreenView } from "../screen.js";
import { find, grouped, write } from "./elements.js";

const REMARK_MILLISECONDS = 2500;

/** States that are not listed need no notice. @type {Record<string, string | undefined>} */
const NOTICES = {
  connecting: "Loading the replay…",
  dropped: "The line dropped. Reconnecting at the same place…",
  busy: "Too many replays are open, on this server or from your address. Close one, or wait a minute.",
  failed: "The replay has stopped",
};

/**
 * Shows the game, and the state of the controls.
 * @template {{ step: number }} Scene
 */
export class Display {
  #player = find("#player", HTMLElement);
  #screen = new ScreenView(find("#screen", HTMLElement));
  #scrub = find("#scrub", HTMLInputElement);
  #shownStep = -1;
  #remarkTimer = 0;
  #stepName;
  #showScene;

  /**
   * @param {string} stepName Such as "Key".
   * @param {(scene: Scene) => void} showScene
   */
  constructor(stepName, showScene) {
    this.#stepName = stepName;
    this.#showScene = showScene;
  }

  /** @param {import("./client.js").Report<Scene>} report */
  showReport({ screen, scene, outline }) {
    this.#screen.apply(screen);
    if (outline) {
      this.#scrub.max = String(outline.length);
      this.#scrub.disabled = false;
    }
    if (scene.step !== this.#shownStep) {
      this.#shownStep = scene.step;
      this.#player.dataset.step = String(scene.step);
      this.#showScene(scene);
    }
  }

  /**
   * @param {import("./client.js").Controls} controls
   * @param {number} length
   */
  showControls({ step, playing, speed }, length) {
    const position = `${grouped(step)} of ${grouped(length)}`;
    this.#scrub.value = String(step);
    this.#scrub.setAttribute("aria-valuetext", `${this.#stepName} ${position}`);
    this.#scrub.style.setProperty("--played", String(step / Math.max(length, 1)));
    write("#fact-key", position);
    this.#player.toggleAttribute("data-playing", playing);
    find("#play", HTMLElement).setAttribute("aria-label", playing ? "Pause" : "Play");
    // Setting the value at each frame would disturb the open menu.
    const select = find("#speed", HTMLSelectElement);
    if (select.value !== String(speed)) {
      select.value = String(speed);
    }
  }

  /**
   * @param {import("./client.js").ConnectionState} state
   * @param {string} reason
   */
  showConnectionState(state, reason) {
    const notice = NOTICES[state] ?? "";
    this.#player.dataset.line = state;
    find("#notice", HTMLElement).hidden = !notice;
    find("#retry", HTMLElement).hidden = state === "connecting";
    write("#notice-text", reason ? `${notice}: ${reason}.` : notice);
  }

  /** @param {string} text Shown for a moment. */
  remark(text) {
    write("#remark", text);
    clearTimeout(this.#remarkTimer);
    this.#remarkTimer = window.setTimeout(() => write("#remark", ""), REMARK_MILLISECONDS);
  }
}
