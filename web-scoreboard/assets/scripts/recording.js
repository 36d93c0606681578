// The page of a guest game's recording: joins its controls to the projector on the server.

import { Address } from "./replay/address.js";
import { startDeck } from "./replay/deck.js";
import { Display } from "./replay/display.js";
import { find, write } from "./replay/elements.js";
import { Remote } from "./replay/remote.js";

/** @typedef {{ step: number, milliseconds: number }} Scene */

/** @param {Scene} scene */
function showTime({ milliseconds }) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, ...rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  write("#fact-time", [hours, ...rest.map((part) => String(part).padStart(2, "0"))].join(":"));
}

const { path = "", frame = "" } = find(".replay", HTMLElement).dataset;
const display = new Display("Frame", showTime);
const address = new Address(path, `frame=${frame || 0}`);
/** @type {Remote<Scene>} */
const remote = new Remote(path, frame && `step=${frame}`, {
  onReport(report) {
    display.showReport(report);
    address.follow(report.scene.step, `frame=${report.scene.step}`, remote.controls.playing);
  },
  onControls: () => display.showControls(remote.controls, remote.length),
  onLine: (line, reason) => display.showLine(line, reason),
});

const copyLink = () => void address.copy().then((text) => display.remark(text));
startDeck(remote, { copyLink }, frame !== "");
