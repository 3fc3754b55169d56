// What the page has to say, and the cells that it points at.

import { board } from "./board.js";
import { Withdrawn } from "./client.js";
import { element, make } from "./dom.js";

/**
 * @typedef {object} Manner
 * @property {boolean} [isAlarm]
 * @property {number[]} [cells] to mark for as long as the message stands
 * @property {{ label: string, run: () => unknown }[]} [offers] buttons below it
 * @property {number} [newFrom] the paragraph to scroll to
 */

/**
 * Replaces the message. A cell that it names, such as r1c5, becomes a letter that the grid shows too.
 * @param {string | string[]} paragraphs
 * @param {Manner} manner
 */
export function say(paragraphs, { isAlarm = false, cells = [], offers = [], newFrom = 0 } = {}) {
  /** @type {Map<number, string>} */
  const tags = new Map();
  const shown = [paragraphs]
    .flat()
    .filter(Boolean)
    .map((text) => make("p", {}, ...tagged(text, tags)));
  const buttons = offers.map(({ label, run }) =>
    make("button", { onclick: () => guarded(run) }, ...tagged(label, tags)),
  );
  show([...shown, ...buttons], isAlarm);
  board.mark("noted", cells);
  board.tag(tags);
  if (newFrom > 0) shown[newFrom].scrollIntoView({ block: "nearest" });
}

/**
 * Shows a problem word for word, since it may quote the user's own text.
 * @param {string[]} paragraphs
 */
export function warn(paragraphs) {
  say([]);
  show(
    paragraphs.map((text) => make("p", {}, text)),
    true,
  );
}

/**
 * Tells a screen reader what others see on the grid.
 * @param {string} text
 */
export function announce(text) {
  element("announcement").textContent = text;
}

/**
 * Runs an action, and shows its failure to the user.
 * @param {() => unknown} action
 * @param {(text: string) => void} complain
 */
export async function guarded(action, complain = (text) => say(text, { isAlarm: true })) {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Withdrawn)) complain(reasonOf(error));
  }
}

export const reasonOf = (/** @type {unknown} */ error) =>
  error instanceof Error ? error.message : String(error);

/**
 * @param {HTMLElement[]} children
 * @param {boolean} isAlarm
 */
function show(children, isAlarm) {
  element("message").replaceChildren(...children);
  element("message").classList.toggle("alarm", isAlarm);
  if (children.length > 0) element("panel").scrollTop = 0;
}

/**
 * @param {string} text
 * @param {Map<number, string>} tags the letter of each cell so far
 */
function tagged(text, tags) {
  return text.split(/\b(r\d+c\d+)\b/).map((part, index) => {
    const [row, column] = part.slice(1).split("c").map(Number);
    if (index % 2 === 0 || Math.max(row, column) > board.size) return part;
    const cell = (row - 1) * board.size + column - 1;
    const round = Math.floor(tags.size / 26);
    const letter = tags.get(cell) ?? String.fromCharCode(97 + (tags.size % 26)) + (round || "");
    tags.set(cell, letter);
    const place = `row ${row}, column ${column}`;
    const chip = make("span", { className: "tag", title: place, ariaHidden: "true" });
    chip.dataset.tag = letter;
    return make("span", {}, chip, make("span", { className: "unseen" }, place));
  });
}

/** A message that the panel cuts off between two lines would look whole. */
export function offerRestOfMessage() {
  const panel = element("panel");
  const watch = (/** @type {IntersectionObserverEntry[]} */ entries) => {
    for (const { isIntersecting, boundingClientRect, rootBounds } of entries)
      element("below").hidden = isIntersecting || boundingClientRect.top < (rootBounds?.top ?? 0);
  };
  // The margin spares the space under the last line.
  new IntersectionObserver(watch, { root: panel, rootMargin: "0px 0px 16px" }).observe(
    element("message-end"),
  );
  element("below").onclick = () => panel.scrollBy({ top: 0.7 * panel.clientHeight });
}
