// The mode in which a puzzle is set.

/** @import { Game } from "./game.js" */
/** @import { Drawn } from "./sketcher.js" */
/** @import { Change, Clue, Draft, Mode, Routes, Tool } from "./types.js" */

import { Analysis } from "./analysis.js";
import { board } from "./board.js";
import { quick } from "./client.js";
import { ClueList } from "./clues.js";
import { element, input } from "./dom.js";
import { showHeading } from "./heading.js";
import { Job } from "./job.js";
import { announce, guarded, say } from "./message.js";
import { share } from "./share.js";
import { Sketcher } from "./sketcher.js";
import { showKeypad } from "./typist.js";

/** A title is saved once the typing has stopped for this many milliseconds. */
const TITLE_PAUSE = 500;

/** @implements {Mode} */
export class Editing {
  name = /** @type {const} */ ("editing");
  #list = new ClueList();
  #analysis = new Analysis();
  #search = new Job();
  /** Edits run one after the other, since each starts from the last one's puzzle. */
  #queue = Promise.resolve();
  /** @type {Change | undefined} The last edit, which the second key of a value amends. */
  #lastMove;
  #renaming = 0;
  #isActive = false;
  /** The stored text that the grid and the list of clues show. */
  #shownText;

  /**
   * @param {Game} game
   * @param {Draft} draft
   * @param {{ tools: Tool[], first: string }} toolbox
   * @param {Routes} routes
   */
  constructor(game, draft, { tools, first }, routes) {
    this.game = game;
    this.draft = draft;
    this.routes = routes;
    this.firstTool = first;
    this.grid = new Sketcher(tools, this.#list, {
      draft: () => this.draft,
      draw: (drawn) => this.#draw(drawn),
    });
    this.#shownText = game.state.text;
  }

  enter() {
    this.#isActive = true;
    this.game.onchange = () => this.#changed();
    input("puzzle-title").onchange = () => this.#rename();
    input("puzzle-title").oninput = () => {
      clearTimeout(this.#renaming);
      this.#renaming = setTimeout(() => this.#rename(), TITLE_PAUSE);
    };
    say([]);
    this.#show();
    element("keys").dataset.layer = "value";
    showKeypad(this.draft.puzzle.symbols.map((textContent) => ({ textContent })));
    this.grid.choose(this.firstTool);
    board.moveTo(0);
  }

  leave() {
    this.grid.finishTyped();
    this.#isActive = false;
    this.game.onchange = () => {};
    this.#analysis.close();
    this.#search.client.close();
    // The field's change comes with its blur, and must come while it is this draft's.
    input("puzzle-title").blur();
    clearTimeout(this.#renaming);
  }

  /** @param {string} command */
  allows(command) {
    this.grid.typist.reset();
    if (["diagnose", "play", "share", "new", "games"].includes(command)) this.grid.finishTyped();
    return true;
  }

  /** @type {Mode["commands"]} */
  commands = {
    digit: (digit) => this.grid.drawValue(Number(digit)),
    add: () => this.grid.draw(),
    pick: () => {
      this.grid.press(board.cursor, true);
      return this.grid.release();
    },
    nextList: () => this.grid.picks.nextList(),
    dismiss: () => {
      this.grid.clear();
      say([]);
    },
    selectClue: (clue) => this.grid.select(Number(clue)),
    removeClue: (clue) => this.#remove(Number(clue)),
    erase: () => (this.grid.selected === null ? this.#erase() : this.#remove(this.grid.selected)),
    undo: () => this.#enqueue(() => this.game.undo()),
    redo: () => this.#enqueue(() => this.game.redo()),
    diagnose: () => this.#diagnose(),
    play: () =>
      this.#enqueue(async () =>
        this.routes.play(await quick.ask("read", { text: this.game.state.text })),
      ),
    share: () => this.#enqueue(() => share(this.game.state.text)),
  };

  /**
   * @param {() => unknown} task
   * @param {boolean} citesClues whether it names clues by their places in the list that is shown now
   */
  #enqueue(task, citesClues = false) {
    const basis = this.#shownText;
    const result = this.#queue.then(() => {
      if (citesClues && basis !== this.game.state.text)
        throw new Error("The puzzle has just changed. Try that again.");
      return task();
    });
    this.#queue = result.then(
      () => {},
      () => {},
    );
    return result;
  }

  /**
   * @param {"draw" | "remove" | "rename"} action
   * @param {object} fields
   */
  async #apply(action, fields, amends = false) {
    const { text, note } = await quick.ask(action, { ...fields, text: this.game.state.text });
    const amended = amends ? this.#lastMove : undefined;
    this.#lastMove = this.game.move(() => ({ text }), amended);
    if (note && !amended && this.#isActive) say(`${note} Undo takes that back.`);
  }

  /** @param {Drawn} drawn */
  #draw({ sketch, goesOn }) {
    const citesClues = sketch.changed !== null || sketch.clues.length > 0;
    return this.#enqueue(() => this.#apply("draw", sketch, goesOn), citesClues);
  }

  /** @param {number} clue */
  #remove(clue) {
    board.focus();
    return this.#enqueue(() => this.#apply("remove", { clues: [clue] }), true);
  }

  /** Removes what the current tool drew on the picked cells. */
  #erase() {
    const [cells, { keyword, name, gesture }] = [
      this.grid.picks.orCursor.flat(),
      this.grid.toolbox.tool,
    ];
    // A clue outside the grid is about its whole line, but stands at one end of it.
    const isThere = (/** @type {Clue} */ clue) =>
      gesture === "outside"
        ? cells.slice(0, 2).every((cell, place) => cell === clue.lists[0][place])
        : clue.cells.some((cell) => cells.includes(cell));
    this.grid.clear();
    return this.#enqueue(async () => {
      const all = (await quick.ask("draft", { text: this.game.state.text })).clues;
      const clues = [...all.keys()].filter(
        (clue) => all[clue].tool === keyword && isThere(all[clue]),
      );
      if (clues.length > 0) return this.#apply("remove", { clues });
      say(`The ${name} tool has nothing to erase here. The list of clues can remove any clue.`);
    });
  }

  #rename() {
    clearTimeout(this.#renaming);
    const title = input("puzzle-title").value;
    guarded(() => this.#enqueue(() => this.#apply("rename", { title })));
  }

  async #diagnose() {
    await this.#queue;
    const report = await this.#search.run("Checking the puzzle", "diagnose", {
      text: this.game.state.text,
    });
    const offers = report.repairs.map(({ label, text }) => ({
      label,
      run: () => this.#enqueue(() => this.game.move(() => ({ text }))),
    }));
    say(report.text, { ...report, offers });
  }

  /** Follows any change to the text. What was said about the old one no longer holds. */
  #changed() {
    const { text } = this.game.state;
    say([]);
    this.#search.outdate();
    this.#analysis.outdate();
    guarded(async () => {
      const draft = await quick.ask("draft", { text });
      if (!this.#isActive || text !== this.game.state.text) return;
      [this.draft, this.#shownText] = [draft, text];
      // Its place in the list may now be another clue's.
      if (this.grid.selected !== null) this.grid.clear();
      this.#show();
      announce(`Clues: ${draft.clues.length}`);
    });
  }

  #show() {
    const { puzzle, clues } = this.draft;
    board.show(puzzle);
    this.grid.picks.show();
    this.#list.show(clues);
    showHeading(this.game, puzzle);
    if (document.activeElement !== input("puzzle-title"))
      input("puzzle-title").value = puzzle.title;
    this.#analysis.start(this.#shownText, this.#list);
  }
}
