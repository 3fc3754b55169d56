// The grid: the engine's picture of the puzzle, and over it an element for each cell.

/** @import { Content, Picture, Puzzle } from "./types.js" */

import { button, element, make } from "./dom.js";
import { describe, paint, spokenClues } from "./writing.js";

/** Zooming stops once a cell is this many pixels wide. */
const LARGE_CELL = 80;

/** Why a cell stands out. Each has a class of that name, and some a word for screen readers. */
const WORDS = /** @type {const} */ ({
  selected: "",
  equal: "",
  drawn: "",
  noted: "marked",
  conflict: "in conflict",
  redundant: "has a clue that is not needed",
});

class Board {
  /** The cell that has the focus while the grid does. */
  cursor = 0;
  size = 0;
  zoom = 1;
  /** @type {HTMLElement[]} */
  cells = [];
  /** @type {Puzzle | undefined} */
  #puzzle;
  /** @type {string[]} What each cell holds, in words. It is redrawn only when that changes. */
  #words = [];

  /**
   * Shows a puzzle with nothing written or marked.
   * @param {Puzzle} puzzle
   */
  show(puzzle) {
    if (puzzle.symbols.length !== this.size) this.#rebuild(puzzle.symbols.length);
    this.#puzzle = puzzle;
    this.#words = [];
    place(puzzle.picture);
    this.illustrate(null);
    for (const kind of /** @type {(keyof WORDS)[]} */ (Object.keys(WORDS))) this.mark(kind, []);
    this.number(new Map());
    this.write(() => ({}));
    const rules = puzzle.instructions.map((sentence) => make("li", {}, sentence));
    if (/\br\d+c\d+\b/.test(puzzle.instructions.join()))
      rules.push(make("li", {}, "A name such as r1c2 means row 1, column 2."));
    element("rules").replaceChildren(...rules);
  }

  /** @param {(cell: number) => Content} contentOf */
  write(contentOf) {
    const puzzle = this.#puzzle;
    if (!puzzle) return;
    this.cells.forEach((box, cell) => {
      const words = describe(contentOf(cell), puzzle.symbols);
      if (words === this.#words[cell]) return;
      this.#words[cell] = words;
      paint(box, contentOf(cell), puzzle, cell);
      this.#label(cell);
    });
  }

  /**
   * Shows a picture of a step in place of the puzzle and its values.
   * @param {Picture | null} picture
   * @param {Iterable<number>} cells those whose marks it replaces too
   */
  illustrate(picture, cells = this.cells.keys()) {
    this.mark("drawn", picture ? cells : []);
    // The engine escapes all text in its pictures.
    element("illustration").innerHTML = picture?.svg ?? "";
    element("board").classList.toggle("illustrated", picture !== null);
  }

  /**
   * Makes these cells, and no others, stand out in one way.
   * @param {keyof WORDS} kind
   * @param {Iterable<number>} cells
   */
  mark(kind, cells) {
    const marked = new Set(cells);
    this.cells.forEach((box, cell) => {
      if (box.classList.contains(kind) === marked.has(cell)) return;
      box.classList.toggle(kind);
      if (kind === "selected") box.ariaSelected = String(marked.has(cell));
      this.#label(cell);
    });
  }

  /** @param {Map<number, string>} tags the letters by which a message names cells */
  tag(tags) {
    this.#annotate("tag", tags);
  }

  /** @param {Map<number, string>} order the places of cells in a clue that is being drawn */
  number(order) {
    this.#annotate("order", order);
  }

  /** @param {number} cell */
  moveTo(cell) {
    this.cells[this.cursor].tabIndex = -1;
    this.cursor = cell;
    this.cells[cell].tabIndex = 0;
    this.focus();
  }

  focus() {
    this.cells[this.cursor]?.focus({ preventScroll: true });
  }

  /** Scrolls a zoomed grid to the cursor. */
  reveal() {
    this.cells[this.cursor].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** Enlarges the grid by a step, or from the last step goes back to the whole of it. */
  cycleZoom() {
    const isLarge = this.zoom > 1 && this.cells[0].offsetWidth >= LARGE_CELL;
    this.#setZoom(isLarge ? 1 : this.zoom * 1.6);
    this.cells[this.cursor].scrollIntoView({ block: "center", inline: "center" });
  }

  /** @param {number} zoom */
  #setZoom(zoom) {
    this.zoom = zoom;
    element("stage").style.setProperty("--zoom", String(zoom));
    element("stage").classList.toggle("zoomed", zoom > 1);
    button("zoom").ariaPressed = String(zoom > 1);
  }

  /**
   * @param {string} name
   * @param {Map<number, string>} texts
   */
  #annotate(name, texts) {
    this.cells.forEach((box, cell) => {
      if (texts.has(cell)) box.dataset[name] = texts.get(cell);
      else delete box.dataset[name];
    });
  }

  /** @param {number} cell */
  #label(cell) {
    const box = this.cells[cell];
    const marks = Object.entries(WORDS).map(([kind, word]) => box.classList.contains(kind) && word);
    box.ariaLabel = [this.#puzzle && spokenClues(this.#puzzle, cell), ...marks, this.#words[cell]]
      .filter(Boolean)
      .join(", ");
  }

  /** @param {number} size */
  #rebuild(size) {
    [this.size, this.cursor] = [size, 0];
    this.cells = Array.from({ length: size ** 2 }, (_, cell) =>
      make("div", { role: "gridcell", tabIndex: cell ? -1 : 0, ariaSelected: "false" }),
    );
    const rows = Array.from({ length: size }, (_, row) =>
      make("div", { role: "row" }, ...this.cells.slice(row * size, (row + 1) * size)),
    );
    element("board").style.setProperty("--size", String(size));
    element("cells").replaceChildren(...rows);
    this.#setZoom(1);
  }
}

/** @param {Picture} picture */
function place({ svg, frame, writing }) {
  element("picture").innerHTML = svg;
  const { style } = element("board");
  ["left", "top", "width", "height"].forEach((side, index) => {
    style.setProperty(`--grid-${side}`, String(frame[index]));
    style.setProperty(`--writing-${side}`, String(writing[index]));
  });
}

export const board = new Board();
