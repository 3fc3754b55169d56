// The cells that a player's next key goes to.

import { board } from "./board.js";
import { button } from "./dom.js";

export class Selection {
  cells = new Set([0]);
  /** Whether every tap adds, as on a screen with no Shift key. */
  #isSticky = false;

  /** @param {() => void} onchange */
  constructor(onchange) {
    this.onchange = onchange;
  }

  /**
   * @param {number} cell
   * @param {boolean} isAdding
   */
  press(cell, isAdding) {
    if (!isAdding && !this.#isSticky) this.cells.clear();
    if (!this.cells.delete(cell)) this.cells.add(cell);
    this.#moveTo(cell);
  }

  /**
   * @param {number} cell
   * @param {boolean} isAdding
   */
  reach(cell, isAdding) {
    if (!isAdding) this.cells.clear();
    this.cells.add(cell);
    this.#moveTo(cell);
  }

  all() {
    this.cells = new Set(board.cells.keys());
    this.#moveTo(board.cursor);
  }

  toggleSticky() {
    this.#isSticky = !this.#isSticky;
    this.reach(board.cursor, this.#isSticky);
  }

  show() {
    board.mark("selected", this.cells);
    button("several").ariaPressed = String(this.#isSticky);
  }

  /** @param {number} cell */
  #moveTo(cell) {
    board.moveTo(cell);
    this.show();
    this.onchange();
  }
}
