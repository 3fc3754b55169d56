// A fast engine for KenKen, Sudoku of any size and other Latin-square puzzles.

import load, { Search, ask as askEngine } from "./engine.js";

/**
 * @typedef {number[][]} Rows
 * @typedef {string | (number | null)[][]} Attempt Rows, their JSON, or text as the `kenken` command takes it. In rows, null is a blank, and so is 0 unless it is a value.
 * @typedef {{ timeout?: number }} Limits The timeout is in milliseconds, for the whole call.
 * @typedef {{ format?: string, symbols?: string }} Reading A format is otherwise detected. The symbols are a Sudoku's alphabet.
 * @typedef {"kenken" | "sudoku" | "killer" | "jigsaw" | "futoshiki" | "towers"} Kind
 * @typedef {"easy" | "medium" | "hard" | "expert" | "extreme"} Level
 * @typedef {"dat" | "line" | "grid" | "json" | "tatham" | "iss" | "iss-link" | "fpuzzles" | "sudokupad"} Format
 * @typedef {`r${number}c${number}`} Cell Its row and column count from 1.
 * @typedef {{ cell: Cell, value: number }} Entry
 * @typedef {{ score: number, level: Level, technique: string }} Grade
 * @typedef {{ message: string, cells: Cell[], breaks_rule: boolean }} Mistake
 * @typedef {{ status: "solved" | "correct" | "wrong", empty: number, mistakes: Mistake[] }} Review
 * @typedef {{ sentence: string, technique: string, name: string, level: Level, cells: Cell[], placed: Entry | null, removed: Entry[] }} Step
 * @typedef {{ status: "hint" | "mistake" | "solved", stages: string[], cells: Cell[], steps: Step[] }} Hint
 * @typedef {{ solution: string | null, status: "solved" | "no-solution" | "not-unique" | "timeout" | "error" }} Answer
 * @typedef {"parse" | "format" | "generate" | "no-solution" | "not-unique" | "timeout" | "argument"} ErrorCode
 */

/** A batch crosses over in parts of this many puzzles, since the engine's memory never shrinks. */
const BATCH_PART = 4096;

let isLoaded = false;

/**
 * Loads the engine. Await it once in a browser or a worker; Node needs no call.
 * @param {string | URL | Response | BufferSource | WebAssembly.Module} source by default, the file beside this one
 * @returns {Promise<void>}
 */
export async function init(source = new URL("engine_bg.wasm", import.meta.url)) {
  await load({ module_or_path: source });
  isLoaded = true;
}

/** Any refusal of the engine. One of code `parse` has a line and a column, from 1. */
export class KenKenError extends Error {
  name = "KenKenError";

  /** @param {{ code: ErrorCode, message: string, line?: number | null, column?: number | null }} fields */
  constructor({ code, message, line, column }) {
    super(message);
    this.code = code;
    this.line = line ?? undefined;
    this.column = column ?? undefined;
  }
}

/** A Latin square with rules on it. It never changes, and holds nothing that must be freed. */
export class Puzzle {
  #json;
  #givens;

  /**
   * @private
   * @param {{ json: string, title: string | null, values: number[], symbols: string[], givens: (number | null)[][], warnings: string[] }} description
   */
  constructor(description) {
    if (typeof description?.json !== "string") throw new TypeError("Use Puzzle.parse.");
    this.#json = description.json;
    /** @readonly */
    this.title = description.title;
    /** @readonly */
    this.size = description.values.length;
    /** What each row and column holds, smallest first. @readonly */
    this.values = Object.freeze(description.values);
    /** How the puzzle writes each of its values. @readonly */
    this.symbols = Object.freeze(description.symbols);
    this.#givens = description.givens;
    /** What may make an answer wrong, such as a link's rules text. Show these. @readonly */
    this.warnings = Object.freeze(description.warnings);
    Object.freeze(this);
  }

  /** The rows as they are printed, with null for a blank. They are a copy, which may be filled in. */
  get givens() {
    return structuredClone(this.#givens);
  }

  /**
   * Reads the one puzzle in a text or a link, of any format. An object is read as its JSON.
   * @param {string | object} text
   * @param {Reading} options
   */
  static parse(text, { format, symbols } = {}) {
    if (ArrayBuffer.isView(text)) refuse("expected text, not bytes");
    const source = typeof text === "string" ? text : JSON.stringify(text);
    return new Puzzle(ask({ question: "parse", text: source, format, symbols }));
  }

  /**
   * Reads any number of puzzles.
   * @param {string} text
   * @param {Reading} options
   * @returns {Puzzle[]}
   */
  static parseAll(text, { format, symbols } = {}) {
    return ask({ question: "parseAll", text, format, symbols }).map(puzzleOf);
  }

  /**
   * The first solution, or null if there is none.
   * @param {Limits} limits
   * @returns {Rows | null}
   */
  solve(limits = {}) {
    return this.#ask("solve", undefined, limits);
  }

  /**
   * The number of solutions, up to a limit.
   * @param {number} limit
   * @param {Limits} limits
   * @returns {number}
   */
  count(limit = Infinity, { timeout } = {}) {
    return ask({ question: "count", text: this.#json, limit, timeout });
  }

  /**
   * Each solution, found when it is asked for. The timeout runs from the first.
   * @param {Limits} limits
   * @returns {Generator<Rows, void, void>}
   */
  *solutions({ timeout } = {}) {
    const search = calling(() => new Search(JSON.stringify({ text: this.#json, timeout })));
    try {
      for (let rows; (rows = JSON.parse(calling(() => search.advance())));) yield rows;
    } finally {
      search.free();
    }
  }

  /**
   * Rows of cells, each with the values that it has in some solution.
   * @param {Limits} limits
   * @returns {number[][][]}
   */
  candidates(limits = {}) {
    return this.#ask("candidates", undefined, limits);
  }

  /**
   * What is wrong in a full or partial answer, which need not repeat the givens. `correct` means right so far.
   * @param {Attempt} answer
   * @param {Limits} limits
   * @returns {Review}
   */
  check(answer, limits = {}) {
    return this.#ask("check", answer ?? refuse("there is no answer to check"), limits);
  }

  /**
   * How hard it is for a person. It needs exactly one solution, as `explain` and `hint` do.
   * @param {Limits} limits
   * @returns {Grade}
   */
  grade(limits = {}) {
    return this.#ask("grade", undefined, limits);
  }

  /**
   * The deductions that solve it, from the right entries of an attempt.
   * @param {Attempt} [attempt]
   * @param {Limits} limits
   * @returns {Step[]}
   */
  explain(attempt, limits = {}) {
    return this.#ask("explain", attempt, limits);
  }

  /**
   * Where to look, why, and the result; or else a mistake in the attempt.
   * @param {Attempt} [attempt]
   * @param {Limits} limits
   * @returns {Hint}
   */
  hint(attempt, limits = {}) {
    return this.#ask("hint", attempt, limits);
  }

  /**
   * Its rules in words.
   * @returns {string[]}
   */
  get instructions() {
    return this.#ask("instructions");
  }

  /**
   * 32 hex digits that it shares with its disguises, such as its mirror image.
   * @returns {string}
   */
  get id() {
    return this.#ask("id");
  }

  /**
   * @param {Format} format
   * @returns {string}
   */
  toText(format = "dat") {
    return ask({ question: "toText", text: this.#json, format });
  }

  /**
   * A picture, with any attempt or solution written in. All its text is escaped.
   * @param {Attempt} [attempt]
   * @returns {string}
   */
  toSvg(attempt) {
    return this.#ask("toSvg", attempt);
  }

  /**
   * The JSON format, which `parse` reads back: use it to store a puzzle, or to post it to a worker.
   * @returns {object}
   */
  toJSON() {
    return JSON.parse(this.#json);
  }

  /**
   * @param {string} question
   * @param {Attempt} [attempt]
   * @param {Limits} limits
   */
  #ask(question, attempt, { timeout } = {}) {
    const rows =
      typeof attempt === "string" && /^\s*\[\s*\[/.test(attempt) ? rowsIn(attempt) : attempt;
    const text = Array.isArray(rows) ? this.#written(rows) : rows;
    if (text !== null && typeof text === "object")
      refuse("an attempt is rows or text, and limits come after it");
    return ask({ question, text: this.#json, attempt: text, timeout });
  }

  /** @param {(number | null)[][]} rows */
  #written(rows) {
    const { size, values, symbols } = this;
    if (rows.length !== size || rows.some((row) => row?.length !== size))
      refuse(`expected ${size} rows of ${size} cells`);
    const symbolOf = (/** @type {number | null} */ value) =>
      symbols[values.indexOf(value ?? NaN)] ??
      (value || value === undefined
        ? refuse(`${JSON.stringify(value)} is not one of the puzzle's values`)
        : ".");
    return rows.map((row) => Array.from(row, symbolOf).join(" ")).join("\n");
  }
}

/**
 * Solves many texts, with classic Sudokus on the vector path. Each solution is written as the
 * `kenken` command writes it. With `unique`, a second solution is looked for.
 * @param {Iterable<string>} texts
 * @param {Limits & { unique?: boolean }} options
 * @returns {Answer[]}
 */
export function solveBatch(texts, { unique = false, timeout } = {}) {
  const [all, deadline] = [[...texts], performance.now() + Number(timeout ?? Infinity)];
  if (typeof texts === "string" || all.some((text) => typeof text !== "string"))
    refuse("solveBatch takes a list of texts");
  /** @type {Answer[]} */
  const answers = [];
  for (let start = 0; start < all.length; start += BATCH_PART) {
    const [texts, timeout] = [all.slice(start, start + BATCH_PART), deadline - performance.now()];
    answers.push(...ask({ question: "solveBatch", texts, limit: unique ? 2 : 1, timeout }));
  }
  return answers;
}

/**
 * Makes `count` puzzles with one solution each, from number `start` of a seed's series. A seed gives
 * the puzzles that the `kenken` command makes of it. The `rules` are variants, such as `thermo`.
 * @param {Kind} kind
 * @param {Limits & { size?: number, difficulty?: Level, count?: number, seed?: number | bigint, start?: number, rules?: string[] }} options
 * @returns {Puzzle[]}
 */
export function generate(
  kind,
  { count = 1, seed = Math.floor(Math.random() * 2 ** 32), ...options } = {},
) {
  const { size, difficulty, start, rules, timeout, ...others } = options;
  for (const name of Object.keys(others)) refuse(`unknown option "${name}"`);
  if (typeof seed === "number" && seed > Number.MAX_SAFE_INTEGER)
    refuse("a seed this large must be a bigint");
  const fields = { kind, size, difficulty, count, seed: String(seed), start, rules, timeout };
  return ask({ question: "generate", ...fields }).map(puzzleOf);
}

/** @param {any} description */
// @ts-expect-error: the constructor is private to this module.
const puzzleOf = (description) => new Puzzle(description);

/**
 * JSON has null for Infinity, which the engine takes for no limit.
 * @param {object} request
 */
function ask(request) {
  for (const [name, field] of Object.entries(request))
    if (Number.isNaN(field)) refuse(`${name} is NaN`);
  return JSON.parse(calling(() => askEngine(JSON.stringify(request))));
}

/**
 * @param {string} message
 * @returns {never}
 */
function refuse(message) {
  throw new KenKenError({ code: "argument", message });
}

/**
 * @param {string} json
 * @returns {(number | null)[][]}
 */
function rowsIn(json) {
  try {
    return JSON.parse(json);
  } catch (error) {
    return refuse(`the rows are not JSON: ${error}`);
  }
}

/**
 * @template T
 * @param {() => T} call
 */
function calling(call) {
  if (!isLoaded) throw new Error("The engine is not loaded yet: await init() first.");
  try {
    return call();
  } catch (error) {
    throw typeof error === "string" ? new KenKenError(JSON.parse(error)) : error;
  }
}
