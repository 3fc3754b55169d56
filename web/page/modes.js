// Which mode the page is in, and the ways into each.

/** @import { Game } from "./game.js" */
/** @import { Catalogue, Mode, Puzzle, Routes } from "./types.js" */

import { quick } from "./client.js";
import { Editing } from "./editing.js";
import { Job } from "./job.js";
import { say, warn } from "./message.js";
import { adopting } from "./moves.js";
import { Playing } from "./playing.js";
import { gameOf, rememberOpen } from "./shelf.js";

/** @implements {Routes} */
export class Modes {
  /** @type {Mode | undefined} */
  mode;
  /** @type {Game | undefined} */
  game;
  /** It belongs to no mode, so nothing but its own Cancel stops it. */
  #maker = new Job();

  /** @param {Catalogue} catalogue */
  constructor(catalogue) {
    this.catalogue = catalogue;
  }

  /** @param {Mode} mode */
  async show(mode) {
    this.mode?.leave();
    this.mode = mode;
    document.body.dataset.mode = mode.name;
    for (const part of document.querySelectorAll("[data-in]"))
      part.toggleAttribute("hidden", !part.matches(`[data-in~="${mode.name}"]`));
    await mode.enter();
  }

  /** @param {Puzzle} puzzle */
  async play(puzzle) {
    const game = gameOf("playing", puzzle.text);
    const { attempt, warnings } = puzzle;
    if (attempt) game.move((state) => adopting(state, attempt, puzzle));
    await this.#enter(game, new Playing(game, puzzle, this));
    if (warnings.length > 0) warn(warnings);
  }

  /** @param {string} text */
  edit(text) {
    return this.open(gameOf("editing", text));
  }

  /** @param {Game} game */
  async open(game) {
    const { mode, kind, state } = game.saved;
    const { text } = state;
    if (mode === "playing")
      return this.#enter(game, new Playing(game, await quick.ask("read", { text }), this));
    const draft = await quick.ask("draft", { text });
    const { tools, kinds } = this.catalogue;
    const first =
      kinds.find(({ name }) => name === kind)?.tool ??
      draft.clues.find(({ cells }) => cells.length > 0)?.tool ??
      "given";
    return this.#enter(game, new Editing(game, draft, { tools, first }, this));
  }

  /** @param {object} request */
  async generate(request) {
    const [before, [number]] = [this.game, crypto.getRandomValues(new Uint32Array(1))];
    const puzzle = await this.#maker.run("Making a puzzle", "generate", { ...request, number });
    if (this.game === before) return this.play(puzzle);
    // The player has turned to another puzzle, and is left there.
    gameOf("playing", puzzle.text).note({ title: puzzle.title });
    say(`“${puzzle.title}” is ready, in Games.`);
  }

  /**
   * @param {Game} game
   * @param {Mode} mode
   */
  #enter(game, mode) {
    this.game = game;
    rememberOpen(game);
    return this.show(mode);
  }
}
