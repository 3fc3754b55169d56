// The changes that a player can make to the cells. Nothing here touches the page.

/** @import { Change, Content, Layer, Puzzle, State, Written } from "./types.js" */

/** @type {Layer[]} From the top down, as Erase takes them. */
const LAYERS = ["value", "centre", "corner", "colours"];

/** @param {Puzzle} puzzle */
export const openCells = ({ givens }) => [...givens.keys()].filter((cell) => givens[cell] === null);

/**
 * Each cell with some fields changed. An empty field is left out, so equal contents are stored alike.
 * @param {State} state
 * @param {number[]} cells
 * @param {(content: Content, cell: number) => Content} fieldsOf
 * @returns {Change}
 */
function changing(state, cells, fieldsOf) {
  const changed = (/** @type {number} */ cell) => {
    const content = state[cell] ?? {};
    const { value, isRevealed, centre, corner, colours } = {
      ...content,
      ...fieldsOf(content, cell),
    };
    const fields = Object.entries({
      value,
      isRevealed: isRevealed || undefined,
      centre,
      corner,
      colours,
    });
    const isSet = (/** @type {unknown} */ field) =>
      Array.isArray(field) ? field.length > 0 : field !== undefined;
    return [cell, Object.fromEntries(fields.filter(([, field]) => isSet(field)))];
  };
  return Object.fromEntries(cells.map(changed));
}

/**
 * A value goes into each cell. A mark or a colour does too, unless all have it, and then it leaves them.
 * @param {State} state
 * @param {number[]} cells
 * @param {Layer} layer
 * @param {number} digit
 */
export function writing(state, cells, layer, digit) {
  if (layer === "value") return changing(state, cells, () => ({ value: digit, isRevealed: false }));
  const free = cells.filter((cell) => layer === "colours" || state[cell]?.value === undefined);
  const isEverywhere = free.every((cell) => state[cell]?.[layer]?.includes(digit));
  return changing(state, free, (content) => {
    const others = (content[layer] ?? []).filter((other) => other !== digit);
    return { [layer]: isEverywhere ? others : [...others, digit].sort((a, b) => a - b) };
  });
}

/**
 * Erases one layer: this one if it shows in any of the cells, or else the top one that does.
 * @param {State} state
 * @param {number[]} cells
 * @param {Layer} first
 */
export function erasing(state, cells, first) {
  const showing = (/** @type {Layer} */ layer) =>
    cells.filter((cell) => {
      const content = state[cell] ?? {};
      const isCovered = content.value !== undefined && ["centre", "corner"].includes(layer);
      return content[layer] !== undefined && !isCovered;
    });
  const layer = [first, ...LAYERS].find((layer) => showing(layer).length > 0) ?? first;
  const erased = layer === "value" ? { value: undefined, isRevealed: false } : { [layer]: [] };
  return changing(state, showing(layer), () => erased);
}

/**
 * Takes on values and centre marks, and keeps the rest.
 * @param {State} state
 * @param {Written} written
 * @param {Puzzle} puzzle
 */
export function adopting(state, { entries, marks }, puzzle, isRevealed = false) {
  const isDigit = (/** @type {unknown} */ digit) =>
    typeof digit === "number" && digit in puzzle.symbols;
  return changing(state, openCells(puzzle), (content, cell) => {
    const value = isDigit(entries[cell]) ? Number(entries[cell]) : undefined;
    const centre = (marks[cell] ?? []).filter(isDigit).sort((a, b) => a - b);
    // Marks stay under a value, to show again if it is erased.
    const kept = value !== undefined && centre.length === 0 ? {} : { centre };
    return value === content.value ? kept : { ...kept, value, isRevealed };
  });
}

/**
 * Gives each empty cell these candidates. One that the player has narrowed keeps what it has of them.
 * @param {State} state
 * @param {number[][]} candidates
 * @param {Puzzle} puzzle
 */
export function pencilling(state, candidates, puzzle) {
  const empty = openCells(puzzle).filter((cell) => state[cell]?.value === undefined);
  return changing(state, empty, ({ centre = [] }, cell) => {
    const kept = centre.filter((digit) => candidates[cell].includes(digit));
    return { centre: kept.length > 0 ? kept : candidates[cell] };
  });
}

/**
 * @param {Puzzle} puzzle
 * @returns {Change}
 */
export const clearing = (puzzle) => Object.fromEntries(puzzle.givens.map((_, cell) => [cell, {}]));

/**
 * The position as the engine takes it. Corner marks do not claim to be all of a cell's candidates.
 * @param {State} state
 * @param {Puzzle} puzzle
 */
export function positionOf(state, { text, givens }) {
  return {
    text,
    entries: givens.map((_, cell) => state[cell]?.value ?? null),
    marks: givens.map((_, cell) => state[cell]?.centre ?? []),
  };
}
