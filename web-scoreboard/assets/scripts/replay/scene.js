import { find, grouped, write } from "./elements.js";

/**
 * How a game of Gloam stands at the step that is shown.
 * @typedef {{ step: number, event: number, keys: string[], turn: number, depth: number,
 *   place: string, health: number, max_health: number, score: number }} Scene
 */

/** @param {Scene} scene */
export function showScene(scene) {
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
