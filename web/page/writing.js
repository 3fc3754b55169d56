// What is written in one cell, for the eye and in words.

/** @import { Content, Puzzle } from "./types.js" */

import { make } from "./dom.js";

/** The style sheet has a variable of each name. */
export const COLOURS = [
  "red",
  "orange",
  "yellow",
  "green",
  "teal",
  "blue",
  "purple",
  "pink",
  "grey",
];

/** The width of a digit of size 1. */
const DIGIT_WIDTH = 0.64;
/** As a share of the cell. */
const LARGEST_MARK = 0.27;
/** The corners and the middles of the sides. */
const CORNER_PLACES = 8;

/**
 * @param {Content} content
 * @param {string[]} symbols
 */
export function describe({ value, isRevealed, centre = [], corner = [], colours = [] }, symbols) {
  const listed = (/** @type {string} */ name, /** @type {number[]} */ digits, names = symbols) =>
    digits.length > 0 && `${name} ${digits.map((digit) => names[digit]).join(" ")}`;
  const written =
    value === undefined
      ? [listed("corner marks", corner), listed("marks", centre)]
      : [isRevealed && "filled in by Solve", `holds ${symbols[value]}`];
  return [listed("coloured", colours, COLOURS), ...written].filter(Boolean).join(", ");
}

/**
 * A cell's place and clues, with no name such as r1c5 left for a screen reader to spell.
 * @param {Puzzle} puzzle
 * @param {number} cell
 */
export function spokenClues({ labels, givens, symbols }, cell) {
  const own = `r${Math.floor(cell / symbols.length) + 1}c${(cell % symbols.length) + 1}`;
  const label = labels[cell]
    .replaceAll(new RegExp(` at ${own}(?=,|$)`, "g"), "")
    .replaceAll(/\br(\d+)c(\d+)\b/g, "row $1 column $2");
  const given = symbols[givens[cell] ?? -1];
  return given === undefined || label.includes("the given") ? label : `${label}, given ${given}`;
}

/**
 * @param {HTMLElement} box
 * @param {Content} content
 * @param {Puzzle} puzzle
 * @param {number} cell
 */
export function paint(box, content, puzzle, cell) {
  const { value, isRevealed, centre = [], corner = [], colours = [] } = content;
  const { symbols, picture } = puzzle;
  const [, , width, height] = picture.writing;
  const length = Math.max(...symbols.map((symbol) => [...symbol].length));

  /** @type {HTMLElement[]} */
  const layers = [];
  /**
   * @param {string} className
   * @param {string[]} texts
   * @param {number} size as a share of the cell
   */
  const add = (className, texts, size) => {
    if (texts.length === 0) return;
    // The cell's label says what it holds. As text, marks would run together into other numbers.
    const spans = texts.map((text) => {
      const span = make("span");
      span.dataset.text = text;
      return span;
    });
    const layer = make("div", { className, ariaHidden: "true" }, ...spans);
    layer.style.setProperty("--text", String(size));
    layers.push(layer);
  };
  const gap = length > 1 ? " " : "";
  /**
   * @param {string} className
   * @param {number[]} digits
   * @param {number} room
   */
  const addCentred = (className, digits, room) => {
    const texts = digits.map((digit) => symbols[digit]);
    const { rows, size } = fitted(texts, gap, 0.9 * width, room * height);
    add(className, rows, size);
  };

  if (puzzle.givens[cell] === null) {
    const printed = puzzle.marks[cell];
    const hasMarks = value === undefined && centre.length + corner.length > 0;
    addCentred(`centre printed ${value !== undefined || hasMarks ? "covered" : ""}`, printed, 1);
    // The puzzle's own marks are a clue, so they make way for the player's and stay in sight.
    if (hasMarks) addCentred("centre reminder", printed, 0.26);
    if (value !== undefined) {
      const size = Math.min(0.66 * width, (0.8 * width) / (length * DIGIT_WIDTH));
      add(`value ${isRevealed ? "revealed" : ""}`, [symbols[value]], size);
    } else {
      addCentred("centre", centre, corner.length + printed.length > 0 ? 0.5 : 1);
      const texts = corner.map((digit) => symbols[digit]);
      const places = texts.slice(0, CORNER_PLACES - 1);
      if (texts.length >= CORNER_PLACES) places.push(texts.slice(CORNER_PLACES - 1).join(gap));
      add("corner", places, Math.min(height / 3.2, width / (3.2 * length * DIGIT_WIDTH)));
    }
  }
  box.replaceChildren(...layers);
  box.style.setProperty("--colours", wedges(colours));
}

/**
 * Some marks in the number of rows that lets them be largest.
 * @param {string[]} texts
 * @param {string} gap
 * @param {number} width
 * @param {number} height
 */
function fitted(texts, gap, width, height) {
  let best = { rows: /** @type {string[]} */ ([]), size: 0 };
  for (let count = 1; count <= texts.length; count++) {
    const cut = (/** @type {number} */ row) => Math.ceil((row * texts.length) / count);
    const rows = Array.from({ length: count }, (_, row) =>
      texts.slice(cut(row), cut(row + 1)).join(gap),
    );
    const longest = Math.max(...rows.map((row) => [...row].length));
    const size = Math.min(width / (longest * DIGIT_WIDTH), height / count, LARGEST_MARK);
    if (size > best.size) best = { rows, size };
  }
  return best;
}

/** @param {number[]} colours */
function wedges(colours) {
  const turn = (/** @type {number} */ index) => `${index / colours.length}turn`;
  const stops = colours.map(
    (colour, index) => `var(--${COLOURS[colour]}) ${turn(index)} ${turn(index + 1)}`,
  );
  return stops.length > 0 ? `conic-gradient(from 20deg, ${stops.join()})` : "none";
}
