// Sends buttons and keys to the current mode. A button names its command in `data-command`, and its
// keys in `aria-keyshortcuts`.

/** @import { Mode } from "./types.js" */

import { board } from "./board.js";
import { element } from "./dom.js";
import { guarded } from "./message.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {() => Mode | undefined} modeOf
 * @param {Mode["commands"]} common the commands that are the same in every mode
 */
export function watchControls(modeOf, common) {
  const run = (/** @type {HTMLElement} */ { dataset: { command = "", argument = "" } }) => {
    const mode = modeOf();
    if (mode?.allows?.(command) === false) return;
    guarded(() => (mode?.commands[command] ?? common[command])?.(argument));
  };

  addEventListener("click", ({ target, detail }) => {
    const pressed = target instanceof Element && target.closest("button");
    // A click on the panel's text would leave Up and Down to scroll it.
    if (document.activeElement === element("panel") && getSelection()?.isCollapsed) board.focus();
    if (!pressed) return;
    if (pressed.closest("#more:popover-open")) element("more").hidePopover();
    // After a tap, Space and Enter belong to the grid, and not to the button again.
    const keepsFocus = pressed.closest("dialog, form") || pressed.popoverTargetElement;
    if (detail > 0 && !keepsFocus) board.focus();
    if (pressed.dataset.command) run(pressed);
  });

  addEventListener("keydown", (event) => {
    const mode = modeOf();
    if (!mode || belongsToControl(event)) return;
    const shortcut = shortcutButton(event, mode);
    if (mode.grid?.type(event)) event.preventDefault();
    else if (shortcut) {
      event.preventDefault();
      run(shortcut);
    } else if (mode.grid && event.key in ARROWS && !event.altKey) {
      event.preventDefault();
      mode.grid.arrow(beside(ARROWS[event.key]), event.shiftKey || event.ctrlKey || event.metaKey);
      board.reveal();
    }
  });
}

/**
 * Whether the focused control needs the key for itself.
 * @param {KeyboardEvent} event
 */
function belongsToControl({ target, key, ctrlKey, metaKey }) {
  if (document.querySelector("dialog[open]")) return true;
  if (key === "Escape") return element("more").matches(":popover-open");
  if (target instanceof HTMLInputElement && target.type === "text")
    return target.value !== "" || !((ctrlKey || metaKey) && /^[zy]$/i.test(key));
  if (target instanceof HTMLSelectElement) return !(ctrlKey || metaKey || /^\d$/.test(key));
  if (target === element("panel") && /^(Arrow(Up|Down)|Page|Home|End)/.test(key)) return true;
  const isControl = target instanceof Element && target.matches("button, input, summary, a");
  return isControl && (key === " " || key === "Enter");
}

/**
 * @param {KeyboardEvent} event
 * @param {Mode} mode
 */
function shortcutButton(event, mode) {
  const { key, code, ctrlKey, metaKey, altKey, shiftKey } = event;
  if (altKey && ctrlKey) return undefined;
  // Alt frees a letter that is one of the puzzle's values, and may itself change the key.
  const plain = altKey ? (/^[a-z]$/i.test(key) ? key : code.replace(/^Key/, "")) : key;
  if (altKey && plain.length > 1) return undefined;
  const name = plain === " " ? "Space" : plain.length === 1 ? plain.toUpperCase() : plain;
  const keys = ctrlKey || metaKey ? `Control+${shiftKey ? "Shift+" : ""}${name}` : name;
  const cancel = document.querySelector("button.cancel");
  if (keys === "Escape" && cancel instanceof HTMLElement) return void cancel.click();
  return [...document.querySelectorAll("button")].find(
    (button) =>
      !button.disabled &&
      button.ariaKeyShortcuts?.split(" ").includes(keys) &&
      (button.closest("[data-in]")?.matches(`[data-in~="${mode.name}"]`) ?? true),
  );
}

/** @param {[number, number]} way */
function beside([down, across]) {
  const { cursor, size } = board;
  return (
    ((Math.floor(cursor / size) + down + size) % size) * size + ((cursor + across + size) % size)
  );
}
