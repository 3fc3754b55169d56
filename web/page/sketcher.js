// The clue that a setter is drawing or changing: its tool, its cells and its fields.

/** @import { ClueList } from "./clues.js" */
/** @import { Draft, GridInput, Sketch, Tool } from "./types.js" */

import { board } from "./board.js";
import { button, element, select } from "./dom.js";
import { guarded, say } from "./message.js";
import { Picks } from "./picks.js";
import { Toolbox } from "./toolbox.js";
import { Typist } from "./typist.js";

/**
 * @typedef {object} Drawn
 * @property {Sketch & { clues: number[], changed: number | null }} sketch
 * @property {boolean} goesOn whether it comes from the second key of a value
 */

/** @implements {GridInput} */
export class Sketcher {
  picks = new Picks();
  typist = new Typist();
  /** @type {number | null} The clue that the sketch will take the place of. */
  selected = null;

  /**
   * @param {Tool[]} tools
   * @param {ClueList} list
   * @param {{ draft: () => Draft, draw: (drawn: Drawn) => Promise<unknown> }} editor
   */
  constructor(tools, list, editor) {
    this.toolbox = new Toolbox(tools);
    this.list = list;
    this.editor = editor;
    select("tool").onchange = () => this.#switchTool(select("tool").value);
    element("toolbox").onsubmit = (event) => {
      event.preventDefault();
      guarded(() => this.draw());
    };
  }

  /** @type {GridInput["press"]} */
  press(cell, isAdding) {
    this.typist.reset();
    if (!isAdding && !this.picks.lists.flat().includes(cell)) this.finishTyped();
    this.toolbox.isTyped = false;
    this.picks.press(cell, isAdding);
  }

  /** @type {GridInput["drag"]} */
  drag(cell) {
    this.picks.drag(cell);
  }

  release() {
    const { picks, toolbox } = this;
    picks.release();
    this.list.sort();
    if (picks.wasRestarted && this.selected !== null) {
      this.#setSelected(null);
      toolbox.clearTyped();
    }
    if (!picks.isWhole || this.selected !== null) return undefined;
    return toolbox.needsOnlyCells ? this.draw() : toolbox.focusField();
  }

  /** @param {number[]} cells */
  margin(cells) {
    this.finishTyped();
    this.#dropPicks();
    const outside = this.toolbox.tools.filter(({ gesture }) => gesture === "outside");
    const there = this.editor
      .draft()
      .clues.find(
        ({ tool, lists }) =>
          outside.some(({ keyword }) => keyword === tool) && String(lists) === String(cells),
      );
    if (this.picks.gesture !== "outside" && there) this.choose(there.tool);
    if (this.picks.gesture !== "outside")
      return say("For a clue in the margin, pick a tool for outside the grid.");
    board.moveTo(cells[0]);
    this.picks.set([cells]);
    this.list.sort();
  }

  /** @type {GridInput["arrow"]} */
  arrow(cell, isAdding) {
    this.press(isAdding ? board.cursor : cell, isAdding || !this.picks.isAtCursor);
    if (isAdding) this.picks.drag(cell);
    else if (this.picks.isAtCursor) this.#dropPicks();
    this.list.sort();
  }

  /** @param {KeyboardEvent} event */
  type(event) {
    if (this.toolbox.valueInput) {
      const typed = this.typist.read(event, this.editor.draft().puzzle.symbols);
      const { digit, goesOn } = typed ?? {};
      if (digit !== undefined) guarded(() => this.drawValue(digit, goesOn));
      return typed !== undefined;
    }
    // The key itself then lands in the field.
    if (/^[\d-]$/.test(event.key) && !event.ctrlKey && !event.metaKey) this.toolbox.focusField();
    return false;
  }

  /**
   * @param {string} keyword
   * @param {Record<string, string>} [inputs] by default, the flags that suit the puzzle
   */
  choose(keyword, inputs) {
    const { draft } = this.editor;
    this.toolbox.choose(
      keyword,
      inputs ?? Object.fromEntries(draft().flags.map((flag) => [flag, "yes"])),
    );
    const { gesture, compact, gathers } = this.toolbox.tool;
    const isTaken = (/** @type {number} */ cell) =>
      draft().clues.some(({ tool, cells }) => tool === keyword && cells.includes(cell));
    Object.assign(this.picks, { gesture, isTaken: compact ? isTaken : undefined });
    element("clues").classList.toggle("gathering", gathers);
    this.#dropPicks();
  }

  /** @param {number} clue one to change, or to let go of if it is selected */
  select(clue) {
    if (this.finishTyped()) return;
    if (clue === this.selected) return this.clear();
    const { tool, lists, inputs, cells } = this.editor.draft().clues[clue];
    this.choose(tool, inputs);
    this.picks.set(lists);
    this.#setSelected(clue);
    board.moveTo(lists[0]?.[0] ?? cells[0] ?? board.cursor);
    this.toolbox.focusField();
  }

  clear() {
    this.#dropPicks();
    this.toolbox.clearTyped();
    board.focus();
  }

  /** Adds a clue that lacks only its Enter, as the setter moves on. Returns whether there was one. */
  finishTyped() {
    const hasPlace = this.picks.count > 0 || this.picks.isAtCursor;
    if (!hasPlace || !this.toolbox.isFilledIn) return false;
    guarded(() => this.draw());
    return true;
  }

  /** @param {number} digit */
  drawValue(digit, goesOn = false) {
    const name = this.toolbox.valueInput?.name ?? "";
    return this.draw({ [name]: this.editor.draft().puzzle.symbols[digit] }, goesOn);
  }

  /**
   * The sketch is cleared at once, so that the next can be begun. A refusal gives it back.
   * @param {Record<string, string>} typed
   */
  async draw(typed = {}, goesOn = false) {
    const { picks, toolbox, selected: changed } = this;
    const { tool } = toolbox;
    // A drag has added its line already, and the cell where it ended is no second one.
    if (toolbox.needsOnlyCells && tool.gesture !== "whole" && picks.count === 0)
      return say("Pick the cells of the next clue first.");
    const [picked, draft, inputs] = [
      picks.lists,
      this.editor.draft(),
      { ...toolbox.inputs, ...typed },
    ];
    const clues = tool.gathers ? this.list.ticked : [];
    const sketch = { tool: tool.keyword, lists: picks.orCursor, inputs, clues, changed };
    this.clear();
    try {
      await this.editor.draw({ sketch, goesOn });
    } catch (error) {
      if (picks.count === 0 && toolbox.tool === tool && draft === this.editor.draft()) {
        toolbox.choose(tool.keyword, inputs);
        picks.set(picked);
        this.#setSelected(changed);
      }
      throw error;
    }
  }

  /**
   * Cells that were picked first are for the new tool, if it takes such cells.
   * @param {string} keyword
   */
  #switchTool(keyword) {
    this.finishTyped();
    const { lists, gesture } = this.picks;
    this.choose(keyword);
    if (this.picks.gesture === gesture) this.picks.set(lists);
  }

  /** @param {number | null} clue */
  #setSelected(clue) {
    this.selected = clue;
    this.list.select(clue);
    button("add").textContent = clue === null ? "Add" : "Change";
  }

  #dropPicks() {
    this.picks.set();
    this.#setSelected(null);
  }
}
