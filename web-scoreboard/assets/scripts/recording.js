// The page of a guest game's recording: joins its controls to the replay on the server.

import { Address } from "./replay/address.js";
import { startControls } from "./replay/controls.js";
import { Display } from "./replay/display.js";
import { find, write } from "./replay/elements.js";
import { ReplayClient } from "./replay/client.js";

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
/** @type {ReplayClient<Scene>} */
const client = new ReplayClient(path, frame && `step=${frame}`, {
  onReport(report) {
    display.showReport(report);
    address.follow(report.scene.step, `frame=${report.scene.step}`, client.controls.playing);
  },
  onControls: () => display.showControls(client.controls, client.length),
  onConnectionState: (state, reason) => display.showConnectionState(state, reason),
});

const copyLink = () => void address.copy().then((text) => display.remark(text));
startControls(client, { copyLink }, frame !== "");
