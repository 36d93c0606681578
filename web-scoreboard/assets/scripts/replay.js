// The replay page: joins its controls to the replay on the server.

import { choiceAfter, isChosen } from "./panel_choice.js";
import { Address } from "./replay/address.js";
import { startControls } from "./replay/controls.js";
import { Display } from "./replay/display.js";
import { find } from "./replay/elements.js";
import { Milestones } from "./replay/milestones.js";
import { ReplayClient } from "./replay/client.js";
import { showScene } from "./replay/scene.js";

const eyesButtons = [...document.querySelectorAll("[data-eyes]")];
const { game = "", opening = "" } = find(".replay", HTMLElement).dataset;
const path = `/games/${game}/replay`;
const turn = find("#turn", HTMLInputElement);

const display = new Display("Key", showScene);
const address = new Address(path, opening || "turn=0");
const milestones = new Milestones((step) => client.seek(step));
/** @type {ReplayClient<import("./replay/scene.js").Scene>} */
const client = new ReplayClient(path, opening, {
  onReport(report) {
    if (report.outline) {
      milestones.fill(report.outline);
    }
    display.showReport(report);
    const { step, event } = report.scene;
    address.follow(step, step === 0 ? "turn=0" : `event=${event}`, client.controls.playing);
  },
  onControls() {
    display.showControls(client.controls, client.length);
    milestones.showStep(client.controls.step);
    for (const button of [find("#sheet", HTMLElement), find("#pack", HTMLElement), ...eyesButtons]) {
      const isPressed = isChosen(client.controls.panel ?? "", button.getAttribute("data-action") ?? "");
      button.setAttribute("aria-pressed", String(isPressed));
    }
  },
  onConnectionState: (state, reason) => display.showConnectionState(state, reason),
});

/**
 * @param {-1 | 1} direction
 * @param {string} [kind]
 */
function moveToMilestone(direction, kind) {
  const step = milestones.beside(client.controls.step, direction, kind);
  if (step === undefined) {
    display.remark(`There is no ${direction > 0 ? "later" : "earlier"} ${kind ?? "milestone"}.`);
  } else {
    client.seek(step);
  }
}

/** @param {string} button */
function togglePanel(button) {
  client.showPanel(choiceAfter(client.controls.panel ?? "", button));
}

/** @type {import("./replay/controls.js").Actions} */
const actions = {
  previousDepth: () => moveToMilestone(-1, "depth"),
  nextDepth: () => moveToMilestone(1, "depth"),
  previousMilestone: () => moveToMilestone(-1),
  nextMilestone: () => moveToMilestone(1),
  pickMilestone: () => milestones.focus(),
  askTurn: () => turn.focus(),
  sheet: () => togglePanel("sheet"),
  pack: () => togglePanel("pack"),
  closePanel: () => togglePanel("map"),
  copyLink: () => void address.copy().then((text) => display.remark(text)),
};

for (const button of eyesButtons) {
  const eyes = button.getAttribute("data-action") ?? "";
  actions[eyes] = () => togglePanel(eyes);
}

find("#going", HTMLElement).addEventListener("submit", (event) => {
  event.preventDefault();
  client.seekTurn(turn.valueAsNumber);
  turn.value = "";
  find("#scrub", HTMLElement).focus();
});
startControls(client, actions, opening !== "");
