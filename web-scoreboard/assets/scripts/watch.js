import { LiveSocket, copyOfTemplate, fillFields, partOf } from "./live_socket.js";
import { choiceAfter, isChosen } from "./panel_choice.js";
import { ScreenView } from "./screen.js";

/**
 * @typedef {object} PageState
 * @property {string} state
 * @property {number} game
 * @property {number} ended_game
 * @property {string} panel
 * @property {boolean} has_panels
 * @property {boolean} is_guest
 * @property {string[]} members A party's names, in the order of their seats.
 */

const page = partOf(document, ".watch");
const screen = new ScreenView(partOf(page, ".screen"));
const panels = partOf(page, ".watch-panels");
const buttons = [...panels.querySelectorAll("button")];
const droppedNotice = partOf(page, ".watch-dropped");
const droppedWords = droppedNotice.textContent;
let shown = { game: 0, panel: "map" };

const socket = new LiveSocket(`/socket/watch/${encodeURIComponent(page.dataset.player ?? "")}`, {
  onMessage(message) {
    droppedNotice.hidden = true;
    page.classList.remove("is-down");
    if (message.show) {
      showPageState(message.show);
    }
    if (message.delay !== undefined) {
      showDelay(message.delay);
    }
    if (message.status) {
      fillFields(page, message.status);
    }
    if (message.milestones) {
      partOf(page, ".watch-milestones").replaceChildren(...message.milestones.map(milestoneItem));
    }
    if (message.screen) {
      screen.apply(message.screen);
    }
  },
  onDropped(why) {
    // The server's reason stays up while later attempts fail without one.
    if (why || droppedNotice.hidden) {
      droppedNotice.textContent = why ? `${why} Trying again…` : droppedWords;
    }
    droppedNotice.hidden = false;
    page.classList.add("is-down");
  },
});

/** @param {string} delay In words, or empty for none. */
function showDelay(delay) {
  page.dataset.delay = delay;
  partOf(page, ".watch-delay span").textContent = delay;
}

/** @param {PageState} show */
function showPageState(show) {
  if (show.game !== shown.game || show.state === "withheld") {
    screen.clear();
  }
  shown = show;
  page.toggleAttribute("data-guest", show.is_guest);
  page.toggleAttribute("data-hosted", show.game < 0);
  if (show.game !== 0) {
    page.querySelector(".watch-earlier")?.remove();
  }
  // The page already says why it is waiting.
  if (show.state !== "waiting" || page.dataset.state !== "withheld") {
    page.dataset.state = show.state;
  }
  if (show.ended_game !== 0) {
    partOf(page, ".watch-last-game").hidden = false;
    for (const link of page.querySelectorAll(".watch-ended-link")) {
      link.setAttribute("href", `/games/${show.ended_game}`);
    }
  }
  const isRefused = show.panel === "refused";
  partOf(page, ".watch-refused").hidden = !isRefused;
  for (const button of buttons) {
    button.disabled = !show.has_panels;
    if (button.dataset.seat) {
      const member = show.members[Number(button.dataset.seat)];
      button.hidden = member === undefined;
      button.textContent = `As ${member}`;
    }
    button.setAttribute("aria-pressed", String(isChosen(show.panel, button.value)));
  }
}

/** @param {Record<string, string>} milestone */
function milestoneItem(milestone) {
  const item = copyOfTemplate(page);
  fillFields(item, milestone);
  return item;
}

/** @param {string} button */
function toggle(button) {
  socket.send(choiceAfter(shown.panel, button) || "map");
}

for (const button of buttons) {
  button.addEventListener("click", () => toggle(button.value));
}
document.addEventListener("keydown", (event) => {
  const button = buttons.find((each) => each.getAttribute("aria-keyshortcuts") === event.key);
  if (button && !button.hidden && !event.ctrlKey && !event.metaKey && !event.altKey && !event.repeat) {
    toggle(button.value);
  }
});
panels.hidden = false;
socket.open();
