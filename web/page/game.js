// One game or draft with its history. What is stored is the truth: each change starts from it, so
// a tab never writes an older position over a newer one.

/** @import { Change, Saved, State } from "./types.js" */

import { load, store } from "./storage.js";

export const GAME_KEY = "kenken.saved.";
export const SECONDS_KEY = "kenken.seconds.";

const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/**
 * @param {string | null} json
 * @returns {Saved | undefined} nothing for a later version, or for damage
 */
export function parsed(json) {
  try {
    const saved = JSON.parse(json ?? "");
    const isWhole =
      typeof saved.state.text === "string" && [saved.past, saved.future].every(Array.isArray);
    return saved.version === 2 && isWhole ? saved : undefined;
  } catch {
    return undefined;
  }
}

export class Game {
  /** Called when the state has changed, here or in another tab. */
  onchange = () => {};
  /** Whether the browser refused the last save. */
  isUnsaved = false;
  /** @type {string | null} The stored text that `saved` is at least as new as. */
  #seen;
  #seconds = 0;

  /**
   * @param {Saved} saved
   * @param {string} id
   */
  constructor(saved, id = newId()) {
    this.saved = saved;
    this.id = id;
    this.#seen = load(GAME_KEY + id);
  }

  get state() {
    return this.saved.state;
  }

  /** The clock has a key of its own, so that a tick never touches a position. */
  get seconds() {
    return Math.max(this.#seconds, Number(load(SECONDS_KEY + this.id)) || 0);
  }

  set seconds(seconds) {
    this.#seconds = Math.max(seconds, this.seconds);
    store(SECONDS_KEY + this.id, String(this.#seconds));
  }

  /**
   * Makes a move, unless it would change nothing.
   * @param {(state: State) => Change} changeOf
   * @param {Change} [amended] an earlier result, which it takes the place of if it is still the last
   * @returns {Change | undefined} what undoes it
   */
  move(changeOf, amended) {
    this.refresh();
    const { past } = this.saved;
    const isAmending = amended !== undefined && past.at(-1) === amended;
    if (isAmending) this.#apply(past.pop() ?? {});
    const undoing = this.#apply(changeOf(this.state));
    const isMove = Object.keys(undoing).length > 0;
    if (isMove) {
      past.push(undoing);
      this.saved.future = [];
    }
    if (isMove || isAmending) this.#commit();
    return isMove ? undoing : undefined;
  }

  undo() {
    this.#travel("past", "future");
  }

  redo() {
    this.#travel("future", "past");
  }

  /**
   * Saves what the list of games shows.
   * @param {Partial<Pick<Saved, "title" | "isSolved">>} fields
   */
  note(fields) {
    this.refresh();
    const noted = { ...this.saved, ...fields };
    if (noted.title === this.saved.title && noted.isSolved === this.saved.isSolved) return;
    this.saved = noted;
    this.save();
  }

  /** Takes over what another tab has stored. A game that was deleted there lives on here. */
  refresh() {
    const json = load(GAME_KEY + this.id);
    if (json === this.#seen || json === null) return;
    const saved = parsed(json);
    // Neither this position nor one that it cannot read, or could not store, may be lost.
    if (!saved || this.isUnsaved) {
      [this.#seconds, this.id] = [this.seconds, newId()];
      return;
    }
    const isMoved = JSON.stringify(saved.state) !== JSON.stringify(this.state);
    [this.saved, this.#seen] = [saved, json];
    if (isMoved) this.onchange();
  }

  save() {
    const json = JSON.stringify(this.saved);
    this.isUnsaved = !store(GAME_KEY + this.id, json);
    if (!this.isUnsaved) this.#seen = json;
  }

  /**
   * @param {"past" | "future"} from
   * @param {"past" | "future"} to
   */
  #travel(from, to) {
    this.refresh();
    const change = this.saved[from].pop();
    if (!change) return;
    this.saved[to].push(this.#apply(change));
    this.#commit();
  }

  /**
   * Returns the change that undoes it.
   * @param {Change} change
   */
  #apply(change) {
    /** @type {Record<string, any>} */
    const state = this.state;
    /** @type {Record<string, any>} */
    const undoing = {};
    for (const [key, part] of Object.entries(change)) {
      const [before, after] = [state[key] ?? {}, JSON.stringify(part)];
      if (JSON.stringify(before) === after) continue;
      undoing[key] = before;
      if (after === "{}") delete state[key];
      else state[key] = part;
    }
    return /** @type {Change} */ (undoing);
  }

  #commit() {
    this.saved.changed = Date.now();
    this.save();
    this.onchange();
  }
}
