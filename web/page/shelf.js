// All the games and drafts in this browser: one of each for a puzzle.

/** @import { Saved } from "./types.js" */

import { GAME_KEY, Game, SECONDS_KEY, parsed } from "./game.js";
import { keysAfter, load, store } from "./storage.js";

const OPEN_KEY = "kenken.open";

/**
 * Those that this tab has met, which it keeps even if the browser will not.
 * @type {Set<Game>}
 */
const known = new Set();

addEventListener("storage", ({ key }) => {
  for (const game of known) if (key === GAME_KEY + game.id) game.refresh();
});

/** The latest first. */
export function allGames() {
  for (const game of known) game.refresh();
  const ids = new Set([...known].map(({ id }) => id));
  for (const id of keysAfter(GAME_KEY)) {
    const saved = !ids.has(id) && parsed(load(GAME_KEY + id));
    if (saved) known.add(new Game(saved, id));
  }
  const isKept = (/** @type {Game} */ game) => game.isUnsaved || load(GAME_KEY + game.id) !== null;
  return [...known].filter(isKept).sort((a, b) => b.saved.changed - a.saved.changed);
}

/** Saves that are damaged, or of a later version. They are left as they are. */
export const countUnreadable = () =>
  keysAfter(GAME_KEY).filter((id) => !parsed(load(GAME_KEY + id))).length;

/**
 * The game or draft of a puzzle, which is begun if there is none.
 * @param {Saved["mode"]} mode
 * @param {string} text
 */
export function gameOf(mode, text, kind = "") {
  const found = allGames().find(({ saved }) => saved.mode === mode && saved.state.text === text);
  if (found) return found;
  return begin(mode, text, kind);
}

/**
 * @param {Saved["mode"]} mode
 * @param {string} text
 * @param {string} kind
 */
export function begin(mode, text, kind) {
  const [state, changed] = [{ text }, Date.now()];
  const game = new Game({
    version: 2,
    mode,
    title: "",
    kind,
    isSolved: false,
    changed,
    state,
    past: [],
    future: [],
  });
  game.save();
  known.add(game);
  return game;
}

/** @param {Game} game */
export function discard(game) {
  known.delete(game);
  for (const key of [GAME_KEY, SECONDS_KEY]) store(key + game.id, null);
}

/**
 * A reload comes back to this tab's own game, and a new tab to the last that any opened.
 * @param {Game} game
 */
export function rememberOpen(game) {
  store(OPEN_KEY, game.id);
  store(OPEN_KEY, game.id, () => sessionStorage);
}

/** @returns {Game | undefined} */
export function lastOpen() {
  const games = allGames();
  const ids = [load(OPEN_KEY, () => sessionStorage), load(OPEN_KEY)];
  return ids.map((wanted) => games.find(({ id }) => id === wanted)).find(Boolean) ?? games[0];
}
