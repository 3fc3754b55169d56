// What every mode shows of its game: the title, Undo and Redo, and whether it is saved.

/** @import { Game } from "./game.js" */
/** @import { Puzzle } from "./types.js" */

import { button, element } from "./dom.js";

/**
 * @param {Game} game
 * @param {Puzzle} puzzle
 */
export function noteTitle(game, { title, symbols: { length } }) {
  game.note({ title: title || `${length}×${length} ${game.saved.kind || "puzzle"}` });
}

/**
 * @param {Game} game
 * @param {Puzzle} puzzle
 */
export function showHeading(game, puzzle) {
  noteTitle(game, puzzle);
  document.title = element("title").textContent = game.saved.title;
  element("setting").hidden = game.saved.mode !== "editing";
  button("undo").disabled = game.saved.past.length === 0;
  button("redo").disabled = game.saved.future.length === 0;
  element("unsaved").hidden = !game.isUnsaved;
}

/** @param {number} seconds */
export function clockTime(seconds) {
  const padded = (/** @type {number} */ count) => String(count % 60).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60)];
  return `${hours > 0 ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds)}`;
}
