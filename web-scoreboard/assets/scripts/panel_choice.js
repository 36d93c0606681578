// What a viewer is shown is a text such as "", "pack", "eyes-2" or "eyes-2-pack": the map or a page,
// through one member's eyes. Each button is "map", "sheet", "pack" or "eyes-N", and changes one part.

const FIRST_EYES = "eyes-1";

/** @param {string} choice */
function partsOf(choice) {
  return { eyes: /eyes-\d/.exec(choice)?.[0] ?? FIRST_EYES, page: /sheet|pack/.exec(choice)?.[0] ?? "map" };
}

/**
 * @param {string} choice
 * @param {string} button
 */
export function isChosen(choice, button) {
  return Object.values(partsOf(choice)).includes(button);
}

/**
 * A button that is pressed again goes back to the map, or to the first member.
 * @param {string} choice
 * @param {string} button
 */
export function choiceAfter(choice, button) {
  let { eyes, page } = partsOf(choice);
  if (button.startsWith("eyes-")) {
    eyes = button === eyes ? FIRST_EYES : button;
  } else {
    page = button === page ? "map" : button;
  }
  return [eyes, page].filter((part) => part !== FIRST_EYES && part !== "map").join("-");
}
