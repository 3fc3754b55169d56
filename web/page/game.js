// A game with its history, and the versioned forms in which it is saved and shared.

/**
 * Entries and marks are places among the puzzle's symbols. `editing` is the kind of puzzle that
 * is being entered, and is empty during play.
 * @typedef {{ puzzle: import("./client.js").Puzzle, entries: (number | null)[], marks: number[][], editing: string }} Position
 * @typedef {{ version: number, text: string, entries: (number | null)[], marks: number[][], editing: string, seconds: number }} Saved
 */

const VERSION = 1;
const KEY = "kenken.game";

/**
 * @param {import("./client.js").Puzzle} puzzle
 * @returns {Position}
 */
export function opening(puzzle, editing = "") {
  return {
    puzzle,
    entries: puzzle.givens.map(() => null),
    marks: puzzle.givens.map(() => []),
    editing,
  };
}

export class Game {
  /** @type {Position[]} */
  past = [];
  /** @type {Position[]} */
  future = [];
  /**
   * The time played on each puzzle, since undo can lead back to an earlier one.
   * @type {Map<string, number>}
   */
  #times = new Map();

  /** @param {Position} position */
  constructor(position, seconds = 0) {
    this.now = position;
    this.seconds = seconds;
  }

  get seconds() {
    return this.#times.get(this.now.puzzle.text) ?? 0;
  }

  set seconds(seconds) {
    this.#times.set(this.now.puzzle.text, seconds);
  }

  /** @param {Partial<Position>} change */
  move(change) {
    this.past.push(this.now);
    this.future = [];
    this.now = { ...this.now, ...change };
  }

  /**
   * Undoes or redoes a move.
   * @param {Position[]} from
   * @param {Position[]} to
   */
  travel(from, to) {
    const position = from.pop();
    if (!position) return;
    to.push(this.now);
    this.now = position;
  }

  /** Returns whether the browser allowed it. */
  save() {
    const { puzzle, entries, marks, editing } = this.now;
    /** @type {Saved} */
    const saved = {
      version: VERSION,
      text: puzzle.text,
      entries,
      marks,
      editing,
      seconds: this.seconds,
    };
    try {
      localStorage.setItem(KEY, JSON.stringify(saved));
      return true;
    } catch {
      return false;
    }
  }
}

/**
 * The saved game. One that cannot be opened is put aside, so that the next save leaves it whole.
 * @param {(text: string) => Promise<import("./client.js").Puzzle>} read
 */
export async function loadGame(read) {
  const stored = localStorage.getItem(KEY);
  if (stored === null) return undefined;
  try {
    /** @type {Saved} */
    const saved = JSON.parse(stored);
    if (saved.version !== VERSION) throw new Error(`It has format version ${saved.version}.`);
    const puzzle = await read(saved.text);
    const entries = puzzle.givens.map((_, cell) => saved.entries[cell] ?? null);
    const marks = puzzle.givens.map((_, cell) => [...(saved.marks[cell] ?? [])]);
    return new Game({ puzzle, entries, marks, editing: saved.editing }, saved.seconds);
  } catch (error) {
    localStorage.setItem(`${KEY}.unread`, stored);
    throw new Error(
      `The saved game could not be opened, and is kept aside. ${/** @type {Error} */ (error).message}`,
    );
  }
}

/** @param {string} text */
export function linkTo(text) {
  return `${location.href.split("#")[0]}#${new URLSearchParams({ v: String(VERSION), puzzle: text })}`;
}

/** The puzzle in the page's address, which is then cleared so that a reload resumes the game. */
export function takeLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("puzzle")) return null;
  if (fields.get("v") !== String(VERSION)) {
    throw new Error(
      `The link has format version ${fields.get("v")}, which this page does not know.`,
    );
  }
  history.replaceState(null, "", location.pathname + location.search);
  return fields.get("puzzle");
}
