// The mode in which a puzzle is played.

/** @import { Game } from "./game.js" */
/** @import { Change, GridInput, Layer, Mode, Puzzle, Routes } from "./types.js" */

import { board } from "./board.js";
import { quick } from "./client.js";
import { Clock } from "./clock.js";
import { button, confirmed, element } from "./dom.js";
import { Explaining } from "./explaining.js";
import { clockTime, showHeading } from "./heading.js";
import { Hints } from "./hints.js";
import { Job } from "./job.js";
import { announce, guarded, say } from "./message.js";
import { adopting, clearing, erasing, pencilling, positionOf, writing } from "./moves.js";
import { Selection } from "./selection.js";
import { share } from "./share.js";
import { Typist, showKeypad } from "./typist.js";
import { COLOURS, describe } from "./writing.js";

/** @type {Layer[]} In the order of their buttons, which Space goes through. */
const LAYERS = ["value", "corner", "centre", "colours"];
const COLOUR_KEYS = COLOURS.map((_, colour) => String(colour + 1));

/** @implements {Mode} */
export class Playing {
  name = /** @type {const} */ ("playing");
  /** @type {Layer} */
  #layer = "value";
  #search = new Job();
  /** Its worker keeps the steps, and is handed on with them. */
  #explainer = new Job();
  #hints = new Hints();
  #typist = new Typist();
  /** @type {Change | undefined} The move of the last key, which a second key may amend. */
  #typed;
  #selection = new Selection(() => this.#selected());
  /** It counts the positions shown, so that a late answer about an earlier one is dropped. */
  #turn = 0;

  /**
   * @param {Game} game
   * @param {Puzzle} puzzle
   * @param {Routes} routes
   */
  constructor(game, puzzle, routes) {
    this.game = game;
    this.puzzle = puzzle;
    this.routes = routes;
    this.clock = new Clock(game);
  }

  enter() {
    this.game.onchange = () => guarded(() => this.#changed());
    board.show(this.puzzle);
    board.moveTo([...this.#selection.cells].at(-1) ?? 0);
    this.#selection.show();
    this.#setLayer(this.#layer);
    this.clock.start();
    return this.#changed();
  }

  leave() {
    this.game.onchange = () => {};
    this.#turn++;
    this.#search.client.close();
    this.#explainer.client.close();
    this.#hints.drop();
    this.clock.stop();
    element("banner").hidden = true;
  }

  /** @param {string} command */
  allows(command) {
    this.#typist.reset();
    return !this.clock.isPaused || ["pause", "new", "games", "keys"].includes(command);
  }

  /** @type {GridInput} */
  grid = {
    press: (cell, isAdding) => this.#selection.press(cell, isAdding),
    drag: (cell) => this.#selection.reach(cell, true),
    release() {},
    arrow: (cell, isAdding) => this.clock.isPaused || this.#selection.reach(cell, isAdding),
    type: (event) => !this.clock.isPaused && this.#type(event),
  };

  /** @type {Mode["commands"]} */
  commands = {
    digit: (digit) => this.#write(this.#layer, Number(digit)),
    layer: (layer) => this.#setLayer(/** @type {Layer} */ (layer)),
    nextLayer: () => this.#setLayer(LAYERS[(LAYERS.indexOf(this.#layer) + 1) % LAYERS.length]),
    several: () => this.#selection.toggleSticky(),
    selectAll: () => this.#selection.all(),
    dismiss: () => {
      this.#hints.drop();
      this.#selection.reach(board.cursor, false);
      say([]);
    },
    erase: () => this.game.move((state) => erasing(state, [...this.#selection.cells], this.#layer)),
    undo: () => this.game.undo(),
    redo: () => this.game.redo(),
    restart: () => {
      this.game.move(() => clearing(this.puzzle));
      say("The grid is empty again. Undo brings your position back.");
    },
    pause: () => {
      this.clock.pause(!this.clock.isPaused);
      if (!this.clock.isPaused) board.focus();
    },
    hint: () => this.#hint(),
    check: () => this.#check(),
    pencil: async () => {
      const candidates = await this.#search.run("Finding candidates", "pencil", this.#position());
      this.game.move((state) => pencilling(state, candidates, this.puzzle));
    },
    explain: () => this.#explain(),
    solve: () => this.#solve(),
    edit: () => this.routes.edit(this.puzzle.text),
    share: () => share(this.puzzle.text),
  };

  #position() {
    return positionOf(this.game.state, this.puzzle);
  }

  /** Follows any change to the position. What was said about the old one no longer holds. */
  async #changed() {
    const turn = ++this.#turn;
    say([]);
    this.#search.outdate();
    this.#explainer.outdate();
    this.#hints.drop();
    board.write((cell) => this.game.state[cell] ?? {});
    this.#showEquals();
    showHeading(this.game, this.puzzle);
    element("banner").hidden = true;

    const { conflicts, isFull, isSolved } = await quick.ask("judge", this.#position());
    if (turn !== this.#turn) return;
    board.mark("conflict", conflicts);
    this.game.note({ isSolved });
    if (isSolved) this.#showEnd();
    else if (isFull)
      say("The grid is full, but it breaks a rule. Check says which.", { isAlarm: true });
  }

  #showEnd() {
    const isRevealed = this.puzzle.givens.some((_, cell) => this.game.state[cell]?.isRevealed);
    const text = isRevealed ? "Filled in by Solve" : `Solved in ${clockTime(this.game.seconds)}!`;
    Object.assign(element("banner"), { textContent: text, hidden: false });
    element("banner").classList.toggle("won", !isRevealed);
    if (!isRevealed) say(text);
  }

  #selected() {
    this.#typist.reset();
    this.#showEquals();
    element("banner").hidden = true;
  }

  #showEquals() {
    const values = this.puzzle.givens.map((given, cell) => given ?? this.game.state[cell]?.value);
    const value =
      this.#selection.cells.size === 1 ? values[[...this.#selection.cells][0]] : undefined;
    board.mark(
      "equal",
      [...values.keys()].filter((cell) => value !== undefined && values[cell] === value),
    );
  }

  /** @param {Layer} layer */
  #setLayer(layer) {
    this.#layer = layer;
    for (const other of LAYERS) button(`layer-${other}`).ariaPressed = String(other === layer);
    element("keys").dataset.layer = layer;
    if (layer !== "colours")
      return void showKeypad(this.puzzle.symbols.map((textContent) => ({ textContent })));
    const keys = showKeypad(
      COLOURS.map((name, colour) => ({
        ariaLabel: `${colour + 1} ${name}`,
        textContent: COLOUR_KEYS[colour],
      })),
    );
    keys.forEach((key, colour) => (key.style.background = `var(--${COLOURS[colour]})`));
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    const layer = layerHeld(event) ?? this.#layer;
    const typed = this.#typist.read(event, layer === "colours" ? COLOUR_KEYS : this.puzzle.symbols);
    if (!typed) return false;
    if (!typed.goesOn) this.#typed = undefined;
    if (typed.digit !== undefined) this.#typed = this.#write(layer, typed.digit, this.#typed);
    return true;
  }

  /**
   * @param {Layer} layer
   * @param {number} digit
   * @param {Change} [amended]
   */
  #write(layer, digit, amended) {
    const selected = [...this.#selection.cells];
    const cells = selected.filter(
      (cell) => layer === "colours" || this.puzzle.givens[cell] === null,
    );
    if (cells.length === 0)
      return void say(selected.length > 0 ? "That cell is given." : "Select a cell first.");
    const move = this.game.move((state) => writing(state, cells, layer, digit), amended);
    announce(describe(this.game.state[cells[0]] ?? {}, this.puzzle.symbols) || "empty");
    return move;
  }

  async #hint() {
    const { reached, hasMore } = this.#hints;
    if (hasMore) this.#hints.showMore();
    else if (reached) this.game.move((state) => adopting(state, reached, this.puzzle));
    else this.#hints.begin(await this.#search.run("Finding a hint", "hint", this.#position()));
  }

  async #check() {
    this.#hints.drop();
    const { lines, cells, isAlarm } = await this.#search.run("Checking", "check", this.#position());
    say(lines, { cells, isAlarm });
  }

  async #explain() {
    const outline = await this.#explainer.run("Explaining", "explain", this.#position());
    if (outline.count === 0) return say("There is nothing left to explain.");
    const { client } = this.#explainer;
    this.#explainer = new Job();
    await this.routes.show(new Explaining(client, outline, () => this.routes.show(this)));
  }

  async #solve() {
    const question = "Fill in the whole solution? Undo will bring your position back.";
    if (!(await confirmed(question, "Show the solution"))) return;
    const solution = await this.#search.run("Solving", "solve", this.#position());
    this.game.move((state) => adopting(state, solution, this.puzzle, true));
    say(
      solution.isUnique
        ? "This is the puzzle's one solution. Undo brings your position back."
        : "The puzzle has several solutions, and this is only one of them. Undo brings your position back.",
    );
  }
}

/**
 * Shift and Ctrl switch the layer for one digit. On some keyboards Shift only gives the digit.
 * @param {KeyboardEvent} event
 * @returns {Layer | undefined}
 */
function layerHeld({ key, code, shiftKey, ctrlKey, metaKey }) {
  if (!/^(Digit|Numpad)\d/.test(code)) return undefined;
  if (ctrlKey || metaKey) return shiftKey ? "colours" : "centre";
  return shiftKey && (code.startsWith("Numpad") || !/\d/.test(key)) ? "corner" : undefined;
}
