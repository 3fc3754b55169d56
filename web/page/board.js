// The picture of the grid, the buttons over its cells, and the keys for its values.

import { element } from "./dom.js";

/** Two keys within this many milliseconds may be one number, such as 12. */
const TYPING_PAUSE = 900;

export class Board {
  cursor = 0;
  /** @type {string[]} */
  #symbols = [];
  /** @type {HTMLButtonElement[]} */
  #cells = [];
  #typed = { text: "", cell: 0, time: 0 };

  /**
   * @param {object} on
   * @param {(digit: number | null, replacesLast?: boolean) => void} on.value
   * @param {(cell: number, isDragged: boolean) => void} on.pick
   * @param {() => void} on.space
   */
  constructor(on) {
    this.on = on;
    const grid = element("cells");
    grid.onkeydown = (event) => this.#press(event);
    grid.onpointerdown = grid.onpointermove = (event) => {
      const under = document.elementFromPoint(event.clientX, event.clientY);
      const cell = this.#cells.findIndex((button) => button === under);
      const isDragged = event.type === "pointermove";
      if (cell < 0 || event.buttons !== 1 || (isDragged && cell === this.cursor)) return;
      this.moveTo(cell);
      on.pick(cell, isDragged);
    };
  }

  /** @param {import("./game.js").Position} position */
  describe({ puzzle, entries, marks }) {
    if (puzzle.symbols.join() !== this.#symbols.join()) this.#rebuild(puzzle.symbols);
    this.#cells.forEach((button, cell) => {
      const [entry, marked] = [entries[cell], marks[cell].map((digit) => puzzle.symbols[digit])];
      const content =
        entry !== null
          ? `, holds ${puzzle.symbols[entry]}`
          : marked.length
            ? `, marks ${marked.join(" ")}`
            : "";
      button.ariaLabel = puzzle.labels[cell] + content;
    });
  }

  /** @param {import("./client.js").Picture} picture */
  show({ svg, frame }) {
    // The engine escapes all text in its pictures.
    element("picture").innerHTML = svg;
    const [left, top, width, height] = frame.map((share) => `${100 * share}%`);
    Object.assign(element("cells").style, { left, top, width, height });
  }

  /** @param {number} cell */
  moveTo(cell) {
    this.#cells[this.cursor].tabIndex = -1;
    this.cursor = cell;
    this.#cells[cell].tabIndex = 0;
    this.#cells[cell].focus({ preventScroll: true });
  }

  /** @param {string[]} symbols */
  #rebuild(symbols) {
    const make = (/** @type {Partial<HTMLButtonElement>} */ fields) =>
      Object.assign(document.createElement("button"), fields);
    this.#symbols = symbols;
    this.cursor = 0;
    this.#cells = Array.from({ length: symbols.length ** 2 }, (_, cell) =>
      make({ tabIndex: cell ? -1 : 0, onclick: () => this.moveTo(cell) }),
    );
    element("cells").style.setProperty("--size", String(symbols.length));
    element("cells").replaceChildren(...this.#cells);
    element("keys").replaceChildren(
      ...symbols.map((symbol, digit) =>
        make({ textContent: symbol, onclick: () => this.on.value(digit) }),
      ),
    );
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const size = this.#symbols.length;
    const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[
      event.key
    ];
    if (step) {
      const row = (Math.floor(this.cursor / size) + step[0] + size) % size;
      this.moveTo(row * size + ((this.cursor + step[1] + size) % size));
    } else if (event.key === " ") this.on.space();
    else if (event.key === "Delete" || event.key === "Backspace") this.on.value(null);
    else if (event.key.length === 1) this.#type(event.key, event.timeStamp);
    else return;
    event.preventDefault();
  }

  /**
   * @param {string} key
   * @param {number} time
   */
  #type(key, time) {
    const last = this.#typed;
    const isQuick = last.cell === this.cursor && time - last.time < TYPING_PAUSE;
    const goesOn = isQuick && this.#symbols.includes(last.text + key);
    const text = goesOn ? last.text + key : key;
    const digit = this.#symbols.indexOf(this.#symbols.includes(text) ? text : text.toUpperCase());
    this.#typed = { text, cell: this.cursor, time };
    if (digit >= 0) this.on.value(digit, goesOn && this.#symbols.includes(last.text));
  }
}
