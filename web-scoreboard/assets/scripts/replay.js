// The replay page: joins its controls to the replay on the server.

import { Address } from "./replay/address.js";
import { Display } from "./replay/display.js";
import { find } from "./replay/elements.js";
import { Milestones } from "./replay/milestones.js";
import { Remote } from "./replay/remote.js";
import { actionOf } from "./replay/shortcuts.js";

const PAGE_STEPS = 50;

const { game = "", opening = "" } = find(".replay", HTMLElement).dataset;
const path = `/games/${game}/replay`;
const player = find("#player", HTMLElement);
const scrub = find("#scrub", HTMLInputElement);
const speed = find("#speed", HTMLSelectElement);
const turn = find("#turn", HTMLInputElement);

const display = new Display();
const address = new Address(path, opening);
const milestones = new Milestones((step) => remote.seek(step));
/** @type {Remote} */
const remote = new Remote(path, opening, {
  onReport(report) {
    if (report.outline) {
      milestones.fill(report.outline);
    }
    display.showReport(report);
    address.follow(report.scene, remote.controls.playing);
  },
  onControls() {
    display.showControls(remote.controls, remote.length);
    milestones.showStep(remote.controls.step);
  },
  onLine: (line, reason) => display.showLine(line, reason),
});

/**
 * @param {-1 | 1} direction
 * @param {string} [kind]
 */
function moveToMilestone(direction, kind) {
  const step = milestones.beside(remote.controls.step, direction, kind);
  if (step === undefined) {
    display.remark(`There is no ${direction > 0 ? "later" : "earlier"} ${kind ?? "milestone"}.`);
  } else {
    remote.seek(step);
  }
}

/** @param {number} notches */
function changeSpeed(notches) {
  const option = speed.options[speed.selectedIndex + notches];
  if (option) {
    remote.setSpeed(Number(option.value));
  }
}

/** @param {string} panel */
function togglePanel(panel) {
  remote.showPanel(remote.controls.panel === panel ? "" : panel);
}

function toggleFullScreen() {
  if (document.fullscreenElement) {
    void document.exitFullscreen();
  } else if (document.fullscreenEnabled) {
    void player.requestFullscreen();
  }
}

/** By the names that buttons and shortcuts use. @type {Record<string, (() => void) | undefined>} */
const actions = {
  toggle: () => remote.setPlaying(!remote.controls.playing),
  faster: () => changeSpeed(1),
  slower: () => changeSpeed(-1),
  back: () => remote.moveBy(-1),
  on: () => remote.moveBy(1),
  pageBack: () => remote.moveBy(-PAGE_STEPS),
  pageOn: () => remote.moveBy(PAGE_STEPS),
  beginning: () => remote.seek(0),
  end: () => remote.seek(remote.length),
  previousDepth: () => moveToMilestone(-1, "depth"),
  nextDepth: () => moveToMilestone(1, "depth"),
  previousMilestone: () => moveToMilestone(-1),
  nextMilestone: () => moveToMilestone(1),
  pickMilestone: () => milestones.focus(),
  askTurn: () => turn.focus(),
  sheet: () => togglePanel("sheet"),
  pack: () => togglePanel("pack"),
  closePanel: () => remote.showPanel(""),
  copyLink: () => void address.copy().then((text) => display.remark(text)),
  fullScreen: toggleFullScreen,
  help: () => find("#shortcuts", HTMLElement).focus(),
};

/** Pauses, and gives what undoes that. */
function hold() {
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

function listenToControls() {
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
  find("#going", HTMLElement).addEventListener("submit", (event) => {
    event.preventDefault();
    remote.seekTurn(turn.valueAsNumber);
    turn.value = "";
    scrub.focus();
  });
}

function listenToScrubBar() {
  scrub.addEventListener("input", () => remote.seek(scrub.valueAsNumber));
  scrub.addEventListener("pointerdown", () => {
    const resume = hold();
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

/** Nobody sees a hidden page. Paused, it soon gives its engine back. */
function pauseWhileHidden() {
  let resume = () => {};
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) {
      resume = hold();
    } else {
      resume();
    }
  });
}

for (const part of document.querySelectorAll("[data-needs-script]")) {
  part.removeAttribute("hidden");
}
find("#full-screen", HTMLElement).hidden = !document.fullscreenEnabled;
listenToControls();
listenToScrubBar();
pauseWhileHidden();
remote.setPlaying(!opening && !document.hidden && !matchMedia("(prefers-reduced-motion: reduce)").matches);
