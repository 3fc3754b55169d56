// The cells of the clue that a setter is drawing. Nothing else that is marked on the grid is among them.

/** @import { Tool } from "./types.js" */

import { board } from "./board.js";

export class Picks {
  /** @type {number[][]} New cells go into the last list. */
  lists = [[]];
  /** @type {Tool["gesture"]} */
  gesture = "cells";
  /** @type {((cell: number) => boolean) | undefined} For a compact tool, whether it has drawn on a cell. */
  isTaken;
  /** Whether the last stroke was a drag, and whether it gave up the cells before it. */
  wasDragged = false;
  wasRestarted = false;
  /** The cell that the stroke began on, and whether it goes on from the cells before it. */
  #start = { cell: 0, isAdding: false };

  get #last() {
    return this.lists[this.lists.length - 1];
  }

  get count() {
    return this.lists.flat().length;
  }

  /** Whether the tool takes its place from the cursor alone. */
  get isAtCursor() {
    return ["cell", "outside"].includes(this.gesture);
  }

  /** Whether the last stroke has most likely finished the clue's cells. */
  get isWhole() {
    if (this.gesture === "pair" && this.count === 2) return true;
    return this.wasDragged && this.count > 1 && this.gesture !== "lists";
  }

  /** With nothing picked, the cursor stands for a pick. */
  get orCursor() {
    return this.count > 0 ? this.lists : [[board.cursor]];
  }

  /** @param {number[][]} lists */
  set(lists = [[]]) {
    this.lists = lists.map((list) => [...list]);
    this.show();
  }

  nextList() {
    if (this.#last.length > 0) this.lists.push([]);
    this.show();
  }

  /**
   * @param {number} cell
   * @param {boolean} isAdding
   */
  press(cell, isAdding) {
    this.#start = { cell, isAdding: isAdding || this.#last.includes(cell) };
    [this.wasDragged, this.wasRestarted] = [false, false];
    board.moveTo(cell);
  }

  /**
   * A drag starts a new list, unless it sets out from a picked cell. Going back takes a cell off.
   * @param {number} cell
   */
  drag(cell) {
    board.moveTo(cell);
    if (["whole", "cell"].includes(this.gesture)) return;
    if (!this.wasDragged) {
      const isLong = ["cells", "lists"].includes(this.gesture);
      if (!this.#start.isAdding || !isLong) this.#restart();
      if (!this.#last.includes(this.#start.cell)) this.#last.push(this.#start.cell);
    }
    this.wasDragged = true;
    if (cell === this.#last.at(-2)) this.#last.pop();
    else if (!this.#last.includes(cell)) this.#last.push(cell);
    this.show();
  }

  /** A press that was no drag picks its cell, or drops it. */
  release() {
    if (this.wasDragged) return;
    const { cell } = this.#start;
    if (["whole", "cell", "outside"].includes(this.gesture)) this.#restart();
    else if (this.#last.includes(cell)) this.#last.splice(this.#last.indexOf(cell), 1);
    else {
      if (this.gesture === "pair" ? this.count >= 2 : this.#isElsewhere(this.#start))
        this.#restart();
      this.#last.push(cell);
    }
    this.show();
  }

  show() {
    const letter = (/** @type {number} */ list) =>
      this.gesture === "lists" ? String.fromCharCode(65 + (list % 26)) : "";
    const order = this.lists.flatMap((cells, list) =>
      cells.map((cell, place) => /** @type {const} */ ([cell, `${letter(list)}${place + 1}`])),
    );
    board.mark("selected", this.lists.flat());
    board.number(new Map(order));
  }

  /**
   * Whether a tap means another cage: it is far from the picks, or goes from one cage to the next.
   * @param {{ cell: number, isAdding: boolean }} tap
   */
  #isElsewhere({ cell, isAdding }) {
    const { isTaken, count } = this;
    if (!isTaken || isAdding || count === 0) return false;
    const rowOf = (/** @type {number} */ cell) => Math.floor(cell / board.size);
    const isBeside = (/** @type {number} */ other) =>
      Math.abs(other - cell) === (rowOf(other) === rowOf(cell) ? 1 : board.size);
    return !this.#last.some(isBeside) || (count === 1 && isTaken(cell) && isTaken(this.#last[0]));
  }

  #restart() {
    if (this.gesture === "lists") return this.nextList();
    this.lists = [[]];
    this.wasRestarted = true;
  }
}
