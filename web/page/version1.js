// Brings the one saved game of version 1 into the list of games.

import { Unavailable, quick } from "./client.js";
import { noteTitle } from "./heading.js";
import { reasonOf } from "./message.js";
import { adopting } from "./moves.js";
import { gameOf, rememberOpen } from "./shelf.js";
import { load, store } from "./storage.js";

const KEY = "kenken.game";

/** One that cannot be opened is put aside whole. */
export async function migrate() {
  const json = load(KEY);
  if (json === null) return;
  try {
    const { version, text, entries, marks, editing, seconds } = JSON.parse(json);
    if (version !== 1) throw new Error(`It has format version ${version}.`);
    const puzzle = await quick.ask("read", { text });
    const game = gameOf(editing ? "editing" : "playing", puzzle.text, editing);
    // It is a move, so that Undo leads back to any position that the list had for the puzzle.
    if (!editing) game.move((state) => adopting(state, { entries, marks }, puzzle));
    noteTitle(game, puzzle);
    game.seconds = Number(seconds) || 0;
    rememberOpen(game);
    if (!game.isUnsaved) store(KEY, null);
  } catch (error) {
    if (error instanceof Unavailable) throw error;
    let aside = `${KEY}.unread`;
    while (![null, json].includes(load(aside))) aside += "+";
    if (store(aside, json)) store(KEY, null);
    const message = `The saved game could not be opened, and is kept aside. ${reasonOf(error)}`;
    throw new Error(message, { cause: error });
  }
}
