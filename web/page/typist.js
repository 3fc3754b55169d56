// Turns keys into values, some of which take two keys.

import { commandButton, element } from "./dom.js";

/** Two keys within this many milliseconds may be one number, such as 12. */
const TYPING_PAUSE = 900;

/** The most keys in a row of the keypad. */
const KEYPAD_COLUMNS = 13;

export class Typist {
  #text = "";
  #time = 0;

  /** Whatever is typed next starts a new value. */
  reset() {
    this.#text = "";
  }

  /**
   * Returns nothing for a key that is no part of a value, and no digit for the start of one.
   * @param {KeyboardEvent} event
   * @param {string[]} symbols
   * @returns {{ digit?: number, goesOn: boolean } | undefined}
   */
  read(event, symbols) {
    const key = keyOf(event, symbols);
    if (key === undefined) return undefined;
    const isQuick = this.#text !== "" && event.timeStamp - this.#time < TYPING_PAUSE;
    const goesOn = isQuick && symbols.some((symbol) => symbol.startsWith(this.#text + key));
    this.#text = goesOn ? this.#text + key : key;
    this.#time = event.timeStamp;
    const digit = symbols.indexOf(this.#text);
    return { digit: digit < 0 ? undefined : digit, goesOn };
  }
}

/**
 * @param {KeyboardEvent} event
 * @param {string[]} symbols
 */
function keyOf({ key, code, altKey, ctrlKey, metaKey }, symbols) {
  // With Shift held, a digit's key gives some other character.
  const digit = code.match(/^Digit(\d)$/)?.[1] ?? key.match(/^\d$/)?.[0];
  if (altKey || ((ctrlKey || metaKey) && digit === undefined)) return undefined;
  const readings = key.length === 1 ? [key, key.toUpperCase(), key.toLowerCase()] : [];
  const isUsed = (/** @type {string} */ text) => symbols.some((symbol) => symbol.includes(text));
  return [...readings, ...(digit ?? [])].find(isUsed);
}

/**
 * Fills the keypad. Each key gives the command `digit`.
 * @param {Partial<HTMLButtonElement>[]} faces
 */
export function showKeypad(faces) {
  const rows = Math.ceil(faces.length / KEYPAD_COLUMNS);
  element("keys").style.setProperty("--columns", String(Math.ceil(faces.length / rows)));
  element("keys").style.setProperty("--square", String(Math.ceil(Math.sqrt(faces.length))));
  const keys = faces.map((face, digit) => commandButton("digit", digit, face));
  element("keys").replaceChildren(...keys);
  return keys;
}
