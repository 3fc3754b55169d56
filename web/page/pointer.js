// Turns a mouse or a finger into presses and drags on the grid.

/** @import { GridInput } from "./types.js" */

import { board } from "./board.js";
import { element } from "./dom.js";
import { guarded } from "./message.js";

/** A drag takes a cell only this near its centre, so that it can cross a corner to the next. */
const REACH = 0.42;

/** Two taps within this many milliseconds and pixels are a double tap. */
const DOUBLE_TAP = { time: 500, distance: 24 };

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
  dropStrayTaps();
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

/** Where a tap makes its button go away, the second half of a double tap must not hit what is there next. */
function dropStrayTaps() {
  /** @type {{ tap: MouseEvent, button: Element, top: number } | undefined} */
  let last;
  const isStray = (/** @type {MouseEvent} */ event) =>
    last !== undefined &&
    event.timeStamp - last.tap.timeStamp < DOUBLE_TAP.time &&
    Math.hypot(event.clientX - last.tap.clientX, event.clientY - last.tap.clientY) <
      DOUBLE_TAP.distance &&
    !(event.target instanceof Node && last.button.contains(event.target)) &&
    (!last.button.checkVisibility() || last.button.getBoundingClientRect().top !== last.top);

  for (const type of /** @type {const} */ (["pointerdown", "click"])) {
    const watch = (/** @type {MouseEvent} */ event) => {
      if (isStray(event)) {
        event.stopPropagation();
        event.preventDefault();
      } else if (type === "click" && event.detail > 0) {
        const button = event.target instanceof Element && event.target.closest("button");
        last = button ? { tap: event, button, top: button.getBoundingClientRect().top } : undefined;
      }
    };
    addEventListener(type, watch, { capture: true });
  }
}
