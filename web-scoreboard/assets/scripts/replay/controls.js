// The controls that a replay and a guest game's recording share.

import { find } from "./elements.js";
import { actionOf } from "./shortcuts.js";

/**
 * @typedef {import("./client.js").ReplayClient<any>} ReplayClient
 * @typedef {Record<string, (() => void) | undefined>} Actions By the names that buttons and shortcuts use.
 */

const PAGE_STEPS = 50;

const player = find("#player", HTMLElement);
const scrub = find("#scrub", HTMLInputElement);
const speed = find("#speed", HTMLSelectElement);

/**
 * Shows the controls, joins them to the client, and opens its socket.
 * @param {ReplayClient} client
 * @param {Actions} ownActions The actions that only this kind of page has.
 * @param {boolean} isAtAMoment A link to a moment opens paused.
 */
export function startControls(client, ownActions, isAtAMoment) {
  for (const part of document.querySelectorAll("[data-needs-script]")) {
    part.removeAttribute("hidden");
  }
  find("#full-screen", HTMLElement).hidden = !document.fullscreenEnabled;
  listenToControls(client, { ...sharedActions(client), ...ownActions });
  listenToScrubBar(client);
  pauseWhileHidden(client);
  client.setPlaying(!isAtAMoment && !document.hidden && !matchMedia("(prefers-reduced-motion: reduce)").matches);
}

/**
 * @param {ReplayClient} client
 * @returns {Actions}
 */
function sharedActions(client) {
  /** @param {number} notches */
  const changeSpeed = (notches) => {
    const option = speed.options[speed.selectedIndex + notches];
    if (option) {
      client.setSpeed(Number(option.value));
    }
  };
  return {
    toggle: () => client.setPlaying(!client.controls.playing),
    faster: () => changeSpeed(1),
    slower: () => changeSpeed(-1),
    back: () => client.moveBy(-1),
    on: () => client.moveBy(1),
    pageBack: () => client.moveBy(-PAGE_STEPS),
    pageOn: () => client.moveBy(PAGE_STEPS),
    beginning: () => client.seek(0),
    end: () => client.seek(client.length),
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
 * Pauses, and returns a function that resumes.
 * @param {ReplayClient} client
 */
function hold(client) {
  const wasPlaying = client.controls.playing;
  if (wasPlaying) {
    client.setPlaying(false);
  }
  return () => {
    if (wasPlaying && client.controls.step < client.length) {
      client.setPlaying(true);
    }
  };
}

/**
 * @param {ReplayClient} client
 * @param {Actions} actions
 */
function listenToControls(client, actions) {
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
  speed.addEventListener("input", () => client.setSpeed(Number(speed.value)));
  find("#retry", HTMLElement).addEventListener("click", () => client.connect());
}

/** @param {ReplayClient} client */
function listenToScrubBar(client) {
  scrub.addEventListener("input", () => client.seek(scrub.valueAsNumber));
  scrub.addEventListener("pointerdown", () => {
    const resume = hold(client);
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
 * Pauses a hidden page, so that the server soon frees its viewer.
 * @param {ReplayClient} client
 */
function pauseWhileHidden(client) {
  let resume = () => {};
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) {
      resume = hold(client);
    } else {
      resume();
    }
  });
}
