// Turns a mouse or a finger into presses and drags on the grid.

/** @import { GridInput } from "./types.js" */

import { board } from "./board.js";
import { element } from "./dom.js";
import { guarded } from "./message.js";

/** A drag takes a cell only this near its centre, so that it can cross a corner to the next. */
const REACH = 0.42;

/** @param {() => GridInput | undefined} gridOf the input of the current mode */
export function watchPointer(gridOf) {
  const cells = element("cells");
  const cellOf = (/** @type {Event} */ event) =>
    board.cells.findIndex((box) => box === event.target);
  const isAdding = (/** @type {MouseEvent} */ event) =>
    event.shiftKey || event.ctrlKey || event.metaKey;
  /** @type {{ x: number, y: number } | undefined} Where the drag is, in cells. */
  let at;
  let hasPressed = false;

  cells.onpointerdown = (event) => {
    // On a zoomed grid a finger scrolls, so only its finished tap selects.
    const mayScroll = event.pointerType !== "mouse" && board.zoom > 1;
    hasPressed = cellOf(event) >= 0 && event.isPrimary && event.button === 0 && !mayScroll;
    if (!hasPressed) return;
    at = placeOf(event);
    cells.setPointerCapture(event.pointerId);
    gridOf()?.press(cellOf(event), isAdding(event));
  };
  cells.onpointermove = (event) => {
    if (!at || !event.isPrimary) return;
    const to = placeOf(event);
    for (const cell of cellsBetween(at, to)) if (cell !== board.cursor) gridOf()?.drag(cell);
    at = to;
  };
  cells.onpointerup = () => {
    if (at) guarded(() => gridOf()?.release());
    at = undefined;
  };
  cells.onpointercancel = () => (at = undefined);
  // The mode moves the focus, which may by now be in a field.
  cells.onmousedown = (event) => event.preventDefault();
  // A screen reader sends a click alone.
  cells.onclick = (event) => {
    if (!hasPressed && cellOf(event) >= 0) {
      gridOf()?.press(cellOf(event), isAdding(event));
      guarded(() => gridOf()?.release());
    }
    hasPressed = false;
  };
  element("board").onclick = (event) => {
    const inwards = cellsInwards(placeOf(event));
    if (event.target === element("board") && inwards) guarded(() => gridOf()?.margin?.(inwards));
  };
}

/**
 * The first two cells of the row or column that a place in the margin stands before.
 * @param {{ x: number, y: number }} place
 */
function cellsInwards({ x, y }) {
  const { size } = board;
  const isInside = (/** @type {number} */ at) => at >= 0 && at < size;
  if (isInside(x) === isInside(y) || size < 2) return undefined;
  const inwards = (/** @type {number} */ at, /** @type {number} */ step) =>
    isInside(at) ? Math.floor(at) : at < 0 ? step : size - 1 - step;
  return [0, 1].map((step) => inwards(y, step) * size + inwards(x, step));
}

/** @param {MouseEvent} event */
function placeOf({ clientX, clientY }) {
  const { left, top, width } = element("cells").getBoundingClientRect();
  return { x: ((clientX - left) / width) * board.size, y: ((clientY - top) / width) * board.size };
}

/**
 * A fast drag reports few of the places that it passes.
 * @param {{ x: number, y: number }} from
 * @param {{ x: number, y: number }} to
 */
function* cellsBetween(from, to) {
  const steps = Math.ceil(8 * Math.hypot(to.x - from.x, to.y - from.y));
  for (let step = 1; step <= steps; step++) {
    const x = from.x + ((to.x - from.x) * step) / steps;
    const y = from.y + ((to.y - from.y) * step) / steps;
    const isInside = Math.min(x, y) >= 0 && Math.max(x, y) < board.size;
    if (isInside && Math.hypot((x % 1) - 0.5, (y % 1) - 0.5) < REACH)
      yield Math.floor(y) * board.size + Math.floor(x);
  }
}
