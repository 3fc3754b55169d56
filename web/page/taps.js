// Drops the taps that were not meant for what they hit.

import { element } from "./dom.js";

/** Two taps within this many milliseconds and pixels are a double tap. */
const DOUBLE_TAP = { time: 500, distance: 24 };

/** @type {{ tap: MouseEvent, button: Element, top: number } | undefined} */
let last;

export function dropStrayTaps() {
  let isClosingMenu = false;
  const drop = (/** @type {Event} */ event) => {
    event.stopPropagation();
    event.preventDefault();
  };
  const onPress = (/** @type {PointerEvent} */ event) => {
    const menu = element("more");
    isClosingMenu = menu.matches(":popover-open") && !event.composedPath().includes(menu);
    if (isClosingMenu || isSecondHalf(event)) drop(event);
  };
  const onClick = (/** @type {MouseEvent} */ event) => {
    // One that comes from a key has no count.
    if (event.detail === 0) return;
    if (isSecondHalf(event)) return drop(event);
    if (isClosingMenu) {
      element("more").togglePopover(false);
      return drop(event);
    }
    const button = event.target instanceof Element && event.target.closest("button");
    last = button ? { tap: event, button, top: button.getBoundingClientRect().top } : undefined;
  };
  addEventListener("pointerdown", onPress, { capture: true });
  addEventListener("click", onClick, { capture: true });
}

/**
 * Whether it ends a double tap whose first half made its button go away.
 * @param {MouseEvent} event
 */
function isSecondHalf(event) {
  if (!last || event.composedPath().includes(last.button)) return false;
  const { tap, button, top } = last;
  return (
    event.timeStamp - tap.timeStamp < DOUBLE_TAP.time &&
    Math.hypot(event.clientX - tap.clientX, event.clientY - tap.clientY) < DOUBLE_TAP.distance &&
    (!button.checkVisibility() || button.getBoundingClientRect().top !== top)
  );
}
