import { find } from "./elements.js";

/**
 * The keys of the terminal's replay player, plus `l` and `f`.
 * @type {Record<string, string | undefined>}
 */
const ACTIONS = {
  " ": "toggle",
  "+": "faster",
  "=": "faster",
  "-": "slower",
  ArrowLeft: "back",
  ",": "back",
  ArrowRight: "on",
  ".": "on",
  PageUp: "pageBack",
  PageDown: "pageOn",
  Home: "beginning",
  End: "end",
  "[": "previousDepth",
  "]": "nextDepth",
  p: "previousMilestone",
  n: "nextMilestone",
  m: "pickMilestone",
  g: "askTurn",
  c: "sheet",
  i: "pack",
  2: "eyes-2",
  3: "eyes-3",
  4: "eyes-4",
  Escape: "closePanel",
  l: "copyLink",
  f: "fullScreen",
  "?": "help",
};

/**
 * The name of the action that a key stands for, unless the browser or a control has a use for it.
 * @param {KeyboardEvent} event
 */
export function actionOf(event) {
  // Some layouts type brackets with AltGr, which may come as Ctrl and Alt.
  const hasModifier = event.metaKey || event.ctrlKey || event.altKey;
  if (hasModifier && !event.getModifierState("AltGraph")) {
    return undefined;
  }
  const isTaken =
    event.target instanceof Element &&
    (event.target.matches("[type=number], [type=text]") ||
      (event.target.matches("select") && (event.key === " " || event.key.length > 1)) ||
      (event.target.matches("button, [type=checkbox]") && event.key === " "));
  return isTaken || !find("#uses-shortcuts", HTMLInputElement).checked ? undefined : ACTIONS[event.key];
}
