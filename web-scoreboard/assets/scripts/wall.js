import { LiveSocket, copyOfTemplate, fillFields, partOf } from "./live_socket.js";
import { LiveList } from "./live_list.js";
import { ScreenView } from "./screen.js";

/**
 * Updates the tiles. A game keeps its place, so that nothing moves under a pointer or a focus.
 * @param {HTMLElement} wall
 * @param {Record<string, string>[]} captions
 */
function updateTiles(wall, captions) {
  const list = partOf(wall, ".wall-tiles");
  const wanted = new Set(captions.map(({ id }) => id));
  const gone = [...list.querySelectorAll("li")].filter((tile) => !wanted.has(tile.dataset.game ?? ""));
  for (const caption of captions) {
    let tile = tileOf(wall, caption.id);
    if (!tile) {
      const fresh = copyOfTemplate(wall);
      fresh.dataset.game = caption.id;
      partOf(fresh, "a").setAttribute("href", `/watch/${encodeURIComponent(caption.player)}`);
      tile = list.insertBefore(fresh, gone[0] ?? null);
      gone.shift()?.remove();
    }
    fillFields(tile, caption);
  }
  gone.forEach((tile) => tile.remove());
  partOf(wall, ".wall-empty").hidden = captions.length > 0;
}

/**
 * @param {HTMLElement} wall
 * @param {string} id
 */
function tileOf(wall, id) {
  return wall.querySelector(`[data-game="${id}"]`);
}

/** @param {HTMLElement} wall */
function animate(wall) {
  const list = new LiveList();
  const showDown = (/** @type {boolean} */ isDown) => {
    wall.classList.toggle("is-down", isDown);
    partOf(wall, ".wall-down").hidden = !isDown;
  };
  const socket = new LiveSocket(`/socket/wall?tiles=${wall.dataset.mostTiles}`, {
    onMessage({ tiles, ...patches }) {
      showDown(false);
      if (tiles) {
        updateTiles(wall, tiles);
        list.refresh();
      }
      for (const [id, patch] of Object.entries(patches)) {
        const tile = tileOf(wall, id);
        if (tile) {
          new ScreenView(partOf(tile, ".screen")).apply(patch);
        }
      }
    },
    onDropped: () => showDown(true),
  });
  const closeWhileHidden = () => (document.hidden ? socket.close() : socket.open());
  document.addEventListener("visibilitychange", closeWhileHidden);
  closeWhileHidden();
}

const wall = document.querySelector(".wall");
if (wall instanceof HTMLElement) {
  animate(wall);
}
