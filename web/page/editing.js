// The mode in which a puzzle is set.

/** @import { Game } from "./game.js" */
/** @import { Draft, GridInput, Mode, Routes, Tool } from "./types.js" */

import { Analysis } from "./analysis.js";
import { board } from "./board.js";
import { quick } from "./client.js";
import { ClueList } from "./clues.js";
import { button, element, input, select } from "./dom.js";
import { showHeading } from "./heading.js";
import { Job } from "./job.js";
import { announce, guarded, say } from "./message.js";
import { Picks } from "./picks.js";
import { share } from "./share.js";
import { Toolbox } from "./toolbox.js";
import { Typist, showKeypad } from "./typist.js";

/** @implements {Mode} */
export class Editing {
  name = /** @type {const} */ ("editing");
  #picks = new Picks();
  #list = new ClueList();
  #typist = new Typist();
  #analysis = new Analysis();
  #search = new Job();
  /** @type {number | null} The clue that the picks and the fields will take the place of. */
  #selected = null;
  /** Edits run one after the other, since each starts from the last one's puzzle. */
  #queue = Promise.resolve();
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
    this.toolbox = new Toolbox(tools);
    this.firstTool = first;
    this.#shownText = game.state.text;
  }

  enter() {
    this.#isActive = true;
    this.game.onchange = () => this.#changed();
    select("tool").onchange = () => this.#choose(select("tool").value);
    input("puzzle-title").onchange = () =>
      guarded(() => this.#edit("rename", { title: input("puzzle-title").value }));
    element("toolbox").onsubmit = (event) => {
      event.preventDefault();
      guarded(() => this.#draw());
    };
    say([]);
    this.#show();
    element("keys").dataset.layer = "value";
    showKeypad(this.draft.puzzle.symbols.map((textContent) => ({ textContent })));
    this.#choose(this.firstTool);
    board.moveTo(0);
  }

  leave() {
    this.#isActive = false;
    this.game.onchange = () => {};
    this.#analysis.close();
    this.#search.client.close();
  }

  allows() {
    this.#typist.reset();
    return true;
  }

  /** @type {GridInput} */
  grid = {
    press: (cell, isAdding) => {
      this.#typist.reset();
      this.#picks.press(cell, isAdding);
    },
    drag: (cell) => this.#picks.drag(cell),
    release: () => this.#release(),
    arrow: (cell, isAdding) => {
      this.grid.press(isAdding ? board.cursor : cell, true);
      if (isAdding) this.#picks.drag(cell);
      else if (["cell", "outside"].includes(this.#picks.gesture)) this.#dropPicks();
      this.#list.sort();
    },
    type: (event) => this.#type(event),
  };

  /** @type {Mode["commands"]} */
  commands = {
    digit: (digit) => this.#drawValue(Number(digit)),
    add: () => this.#draw(),
    pick: () => {
      this.grid.press(board.cursor, true);
      return this.#release();
    },
    nextList: () => this.#picks.nextList(),
    dismiss: () => {
      this.#dropPicks();
      this.toolbox.clearTyped();
      board.focus();
      say([]);
    },
    selectClue: (clue) => this.#select(Number(clue)),
    removeClue: (clue) => this.#edit("remove", { clues: [Number(clue)] }, this.#shownText),
    erase: () => this.#erase(),
    undo: () => this.#enqueue(() => this.game.undo()),
    redo: () => this.#enqueue(() => this.game.redo()),
    diagnose: () => this.#diagnose(),
    play: () =>
      this.#enqueue(async () =>
        this.routes.play(await quick.ask("read", { text: this.game.state.text })),
      ),
    share: () => this.#enqueue(() => share(this.game.state.text)),
  };

  /** @param {() => unknown} task */
  #enqueue(task) {
    const result = this.#queue.then(task);
    this.#queue = result.then(
      () => {},
      () => {},
    );
    return result;
  }

  /**
   * @param {"draw" | "remove" | "rename"} action
   * @param {object} fields
   * @param {string} [basis] the text in whose clues the fields count places
   */
  #edit(action, fields, basis) {
    return this.#enqueue(() => {
      if (basis !== undefined && basis !== this.game.state.text)
        throw new Error("The puzzle has just changed. Try that again.");
      return this.#apply(action, fields);
    });
  }

  /**
   * @param {"draw" | "remove" | "rename"} action
   * @param {object} fields
   */
  async #apply(action, fields) {
    const { text, note } = await quick.ask(action, { ...fields, text: this.game.state.text });
    this.game.move(() => ({ text }));
    if (note && this.#isActive) say(`${note} Undo takes that back.`);
  }

  /** Follows any change to the text. What was said about the old one no longer holds. */
  #changed() {
    const { text } = this.game.state;
    say([]);
    this.#search.outdate();
    this.#analysis.outdate();
    if (this.#selected !== null) this.commands.dismiss("");
    guarded(async () => {
      const draft = await quick.ask("draft", { text });
      if (!this.#isActive || text !== this.game.state.text) return;
      [this.draft, this.#shownText] = [draft, text];
      this.#show();
      announce(`Clues: ${draft.clues.length}`);
    });
  }

  #show() {
    const { puzzle, clues } = this.draft;
    board.show(puzzle);
    this.#picks.show();
    this.#list.show(clues);
    showHeading(this.game, puzzle);
    input("puzzle-title").value = puzzle.title;
    this.#analysis.start(this.#shownText, this.#list);
  }

  /**
   * @param {string} keyword
   * @param {Record<string, string>} inputs
   */
  #choose(keyword, inputs = Object.fromEntries(this.draft.flags.map((flag) => [flag, "yes"]))) {
    this.toolbox.choose(keyword, inputs);
    this.#picks.gesture = this.toolbox.tool.gesture;
    element("clues").classList.toggle("gathering", this.toolbox.tool.gathers);
    this.#dropPicks();
  }

  /** @param {number} clue */
  #select(clue) {
    if (clue === this.#selected) return this.commands.dismiss("");
    const { tool, lists, inputs, cells } = this.draft.clues[clue];
    this.#choose(tool, inputs);
    this.#picks.set(lists);
    this.#setSelected(clue);
    board.moveTo(lists[0]?.[0] ?? cells[0] ?? board.cursor);
    this.toolbox.focusField();
  }

  /** @param {number | null} clue */
  #setSelected(clue) {
    this.#selected = clue;
    this.#list.select(clue);
    button("add").textContent = clue === null ? "Add" : "Change";
  }

  #dropPicks() {
    this.#picks.set();
    this.#setSelected(null);
  }

  #release() {
    const picks = this.#picks;
    picks.release();
    this.#list.sort();
    if (picks.wasRestarted && this.#selected !== null) {
      this.#setSelected(null);
      this.toolbox.clearTyped();
    }
    const isWhole =
      picks.gesture === "pair"
        ? picks.count === 2
        : picks.wasDragged && picks.count > 1 && picks.gesture !== "lists";
    if (!isWhole || this.#selected !== null) return;
    return this.toolbox.needsOnlyCells ? this.#draw() : this.toolbox.focusField();
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    if (this.toolbox.valueInput) {
      const typed = this.#typist.read(event, this.draft.puzzle.symbols);
      const digit = typed?.digit;
      if (digit !== undefined) guarded(() => this.#drawValue(digit));
      return typed !== undefined;
    }
    // The key itself then lands in the field.
    if (/^[\d-]$/.test(event.key) && !event.ctrlKey && !event.metaKey) this.toolbox.focusField();
    return false;
  }

  /** @param {number} digit */
  #drawValue(digit) {
    return this.#draw({ [this.toolbox.valueInput?.name ?? ""]: this.draft.puzzle.symbols[digit] });
  }

  /**
   * The picks are cleared at once, so that the next clue can be begun. A refusal gives them back.
   * @param {Record<string, string>} typed
   */
  async #draw(typed = {}) {
    const { tool } = this.toolbox;
    const [picked, changed, basis] = [this.#picks.lists, this.#selected, this.#shownText];
    const inputs = { ...this.toolbox.inputs, ...typed };
    const clues = tool.gathers ? this.#list.ticked : [];
    const sketch = { tool: tool.keyword, lists: this.#picks.orCursor, inputs, clues, changed };
    this.#dropPicks();
    this.toolbox.clearTyped();
    board.focus();
    try {
      await this.#edit("draw", sketch, changed !== null || tool.gathers ? basis : undefined);
    } catch (error) {
      if (this.#isActive && this.#picks.count === 0 && this.toolbox.tool === tool) {
        this.toolbox.choose(tool.keyword, inputs);
        this.#picks.set(picked);
        this.#setSelected(basis === this.game.state.text ? changed : null);
      }
      throw error;
    }
  }

  /** Removes the selected clue, or else those that this tool drew on the picked cells. */
  #erase() {
    const [selected, basis] = [this.#selected, this.#shownText];
    const [cells, { keyword, name }] = [this.#picks.orCursor.flat(), this.toolbox.tool];
    this.#dropPicks();
    if (selected !== null) return this.#edit("remove", { clues: [selected] }, basis);
    return this.#enqueue(async () => {
      const { text } = this.game.state;
      const all = (await quick.ask("draft", { text })).clues;
      const isHit = (/** @type {number} */ clue) =>
        all[clue].tool === keyword && all[clue].cells.some((cell) => cells.includes(cell));
      const clues = [...all.keys()].filter(isHit);
      if (clues.length === 0)
        return say(
          `The ${name} tool has drawn nothing here. The list of clues can remove any clue.`,
        );
      return this.#apply("remove", { clues });
    });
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
}
