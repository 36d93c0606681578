// The controls that a replay and a guest game's recording share.

import { find } from "./elements.js";
import { actionOf } from "./shortcuts.js";

/**
 * @typedef {import("./remote.js").Remote<any>} Remote
 * @typedef {Record<string, (() => void) | undefined>} Actions By the names that buttons and shortcuts use.
 */

const PAGE_STEPS = 50;

const player = find("#player", HTMLElement);
const scrub = find("#scrub", HTMLInputElement);
const speed = find("#speed", HTMLSelectElement);

/**
 * Shows the controls, joins them to the remote, and opens its socket.
 * @param {Remote} remote
 * @param {Actions} ownActions Those of this kind of page.
 * @param {boolean} isAtAMoment A link to a moment opens paused.
 */
export function startDeck(remote, ownActions, isAtAMoment) {
  for (const part of document.querySelectorAll("[data-needs-script]")) {
    part.removeAttribute("hidden");
  }
  find("#full-screen", HTMLElement).hidden = !document.fullscreenEnabled;
  listenToControls(remote, { ...sharedActions(remote), ...ownActions });
  listenToScrubBar(remote);
  pauseWhileHidden(remote);
  remote.setPlaying(!isAtAMoment && !document.hidden && !matchMedia("(prefers-reduced-motion: reduce)").matches);
}

/**
 * @param {Remote} remote
 * @returns {Actions}
 */
function sharedActions(remote) {
  /** @param {number} notches */
  const changeSpeed = (notches) => {
    const option = speed.options[speed.selectedIndex + notches];
    if (option) {
      remote.setSpeed(Number(option.value));
    }
  };
  return {
    toggle: () => remote.setPlaying(!remote.controls.playing),
    faster: () => changeSpeed(1),
    slower: () => changeSpeed(-1),
    back: () => remote.moveBy(-1),
    on: () => remote.moveBy(1),
    pageBack: () => remote.moveBy(-PAGE_STEPS),
    pageOn: () => remote.moveBy(PAGE_STEPS),
    beginning: () => remote.seek(0),
    end: () => remote.seek(remote.length),
    fullScreen: toggleFullScreen,
    help: () => find("#shortcuts", HTMLElement).focus(),
  };
}

function toggleFullScreen() {
  if (document.fullscreenElement) {
    void document.exitFullscreen();
  } else if (document.fullscreenEnabled) {
    void player.requestFullscreen();
  }
}

/**
 * Pauses, and gives what undoes that.
 * @param {Remote} remote
 */
function hold(remote) {
  const wasPlaying = remote.controls.playing;
  if (wasPlaying) {
    remote.setPlaying(false);
  }
  return () => {
    if (wasPlaying && remote.controls.step < remote.length) {
      remote.setPlaying(true);
    }
  };
}

/**
 * @param {Remote} remote
 * @param {Actions} actions
 */
function listenToControls(remote, actions) {
  for (const button of player.querySelectorAll("button")) {
    button.addEventListener("click", (event) => {
      actions[button.dataset.action ?? ""]?.();
      // After a click with a pointer, Space should play or pause, and not press this again.
      if (event.detail > 0) {
        button.blur();
      }
    });
  }
  document.addEventListener("keydown", (event) => {
    const action = actions[actionOf(event) ?? ""];
    if (action) {
      event.preventDefault();
      action();
    }
  });
  speed.addEventListener("input", () => remote.setSpeed(Number(speed.value)));
  find("#retry", HTMLElement).addEventListener("click", () => remote.connect());
}

/** @param {Remote} remote */
function listenToScrubBar(remote) {
  scrub.addEventListener("input", () => remote.seek(scrub.valueAsNumber));
  scrub.addEventListener("pointerdown", () => {
    const resume = hold(remote);
    const drag = new AbortController();
    for (const name of ["pointerup", "pointercancel"]) {
      const letGo = () => {
        drag.abort();
        resume();
      };
      document.addEventListener(name, letGo, { signal: drag.signal });
    }
  });
}

/**
 * Nobody sees a hidden page. Paused, it soon gives its place back.
 * @param {Remote} remote
 */
function pauseWhileHidden(remote) {
  let resume = () => {};
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) {
      resume = hold(remote);
    } else {
      resume();
    }
  });
}
