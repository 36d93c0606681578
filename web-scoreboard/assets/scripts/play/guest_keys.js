/**
 * @typedef {object} GuestKeys
 * @property {string} steps The name of one of `stepKeys`.
 * @property {Record<string, string>} deeds From each label to its key.
 */

const answers = { Yes: "y", No: "n" };
const stairs = { Down: ">", Up: "<" };

/** @type {GuestKeys} */
const hack = {
  steps: "hjkl",
  deeds: {
    ...answers, Search: "s", "Pick up": ",", Pack: "i", ...stairs, Open: "o", Kick: "Ctrl-D", Eat: "e",
    Quaff: "q", Read: "r", Zap: "z", Cast: "Z", Apply: "a", Fire: "f", Throw: "t", Wield: "w", Wear: "W",
    Drop: "d", Look: ":", Travel: "_", Command: "#", Save: "S",
  },
};

/** The usual keys of the games that Gloam has entries for. @type {Record<string, GuestKeys>} */
const games = {
  nethack: hack,
  slashem: hack,
  crawl: {
    steps: "hjkl",
    deeds: {
      Explore: "o", Fight: "Tab", Rest: "5", "Pick up": "g", Pack: "i", ...stairs, Yes: "Y", No: "N", Quaff: "q",
      Read: "r", Cast: "z", Ability: "a", Fire: "f", Wield: "w", Wear: "W", Drop: "d", Look: "x", Map: "X",
      Travel: "G", Skills: "m", Save: "S",
    },
  },
  angband: {
    steps: "digits",
    deeds: {
      ...answers, "Pick up": "g", Pack: "i", ...stairs, Rest: "R", Open: "o", Quaff: "q", Read: "r", Cast: "m",
      Fire: "f", Wield: "w", Eat: "E", Drop: "d", Look: "l", Map: "M", Sheet: "C", Save: "Ctrl-X",
    },
  },
  moria: {
    steps: "digits",
    deeds: {
      ...answers, Search: "s", Pack: "i", ...stairs, Rest: "R", Open: "o", Quaff: "q", Read: "r", Cast: "m",
      Pray: "p", Throw: "f", Wield: "w", Eat: "E", Drop: "d", Look: "l", Map: "M", Sheet: "C", Save: "Ctrl-X",
    },
  },
};

/** A name such as `nethack37` gets the keys of the game that it begins with. @param {string} name */
export function keysOfGuest(name) {
  const known = Object.keys(games).find((game) => name.startsWith(game));
  return known ? games[known] : { steps: "arrows", deeds: { ...answers, ...stairs } };
}

/**
 * The lines of a menu, such as `a - a dagger`, each under the start of its text.
 * @param {string[]} rows The rows above the menu's foot, from its first column.
 * @returns {[string, string][]}
 */
function choicesIn(rows) {
  const lines = rows.flatMap((row) => [...row.matchAll(/^ ?([a-zA-Z$]) [-+] ([^;]{1,20})/g)]);
  return lines.map(([, key, label]) => [label.trim(), key]);
}

/**
 * The answers to a question on the screen, such as NetHack's `[def or ?*]` or `--More--`. It is empty
 * if there is none.
 * @param {string} text The cursor's row, up to the cursor.
 * @param {string[]} rowsAbove
 * @returns {[string, string][]}
 */
export function answersTo(text, rowsAbove) {
  const foot = text.search(/(-+more-+|\(end\)|\(\d+ of \d+\)) ?$/i);
  if (foot >= 0) {
    return [["Go on", "Space"], ...choicesIn(rowsAbove.map((row) => row.slice(foot)))];
  }
  const offered = /\[([^\]]*)\]( \(.\))? ?$/.exec(text)?.[1] ?? "";
  /** @type {(range: string, first: string, last: string) => string} */
  const spelledOut = (_range, first, last) =>
    String.fromCharCode(...Array.from({ length: last.charCodeAt(0) - first.charCodeAt(0) + 1 }, (_, n) => first.charCodeAt(0) + n));
  const keys = offered.replace(" or ", "").replace(/([a-z])-([a-z])/gi, spelledOut).replace(/[ /]/g, "");
  /** @type {Record<string, string>} */
  const labels = /^yn/.test(keys) ? { y: "Yes", n: "No" } : { "?": "List", "*": "All", "-": "None" };
  return [...keys].map((key) => [labels[key] ?? `Choose ${key}`, key]);
}
