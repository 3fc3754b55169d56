// Ties the controls to the game. Everything about puzzles is the engine's to answer.

import { Board } from "./board.js";
import { Client } from "./client.js";
import { button, element, find, guarded, say } from "./dom.js";
import { Game, linkTo, loadGame, opening, takeLink } from "./game.js";
import { setUpStart } from "./start.js";

/** Searches have a worker of their own, so that the grid is redrawn while one runs. */
const [painter, thinker] = [new Client(), new Client()];

/** @type {Game} */
let game;
let isPencil = false;
let isSolved = false;
/** @type {number[]} The highlighted cells: those of a remark, or of the cage being drawn. */
let marked = [];
/** @type {import("./client.js").Remark & { shown: number } | undefined} */
let hint;
/** @type {{ count: number, index: number } | undefined} */
let explanation;

const fields = () => ({
  text: game.now.puzzle.text,
  entries: game.now.entries,
  marks: game.now.marks,
});
const isDrawingCages = () => !["", "sudoku"].includes(game.now.editing);
const read = (/** @type {string} */ text) => painter.ask("read", { text });

/** @type {Board} */
const board = new Board({
  value: (digit, replacesLast) => guarded(() => write(digit, replacesLast))(),
  pick: (cell, isDragged) => isDrawingCages() && guarded(() => pick(cell, isDragged))(),
  space: guarded(() => (isDrawingCages() ? pick(board.cursor, false) : togglePencil())),
});

/**
 * Asks something that may take long. A newer question replaces it.
 * @type {Client["ask"]}
 */
async function think(action, request) {
  if (thinker.isBusy) thinker.cancel("");
  const timer = setTimeout(() => (element("busy").hidden = false), 200);
  try {
    return await thinker.ask(action, request);
  } finally {
    clearTimeout(timer);
    element("busy").hidden = true;
  }
}

async function render() {
  const { puzzle, editing } = game.now;
  document.title = element("title").textContent = editing ? `Enter a ${editing}` : puzzle.title;
  const shown = {
    keys: !explanation && !isDrawingCages(),
    cage: isDrawingCages(),
    tools: !explanation,
    pencil: !editing,
    help: !explanation && !editing,
    steps: explanation,
    cells: !explanation,
    editing,
  };
  for (const [id, isShown] of Object.entries(shown)) element(id).hidden = !isShown;
  element("cells").classList.toggle("drawing", isDrawingCages());
  button("undo").disabled = game.past.length === 0;
  button("redo").disabled = game.future.length === 0;
  const labels = hint?.elimination ? ["Why?", "The result", "Pencil it in"] : ["Why?", "The value"];
  button("hint").textContent = (hint && labels[hint.shown - 1]) ?? "Hint";
  board.describe(game.now);
  showTime();
  if (explanation) return;
  board.show(
    shownElimination()?.picture ?? (await painter.ask("draw", { ...fields(), cells: marked })),
  );
}

/** The result of a hint that fills no cell, once its last stage is shown. */
const shownElimination = () => (hint?.shown === hint?.stages.length ? hint?.elimination : null);

function showTime() {
  element("timer").textContent =
    `${Math.floor(game.seconds / 60)}:${String(game.seconds % 60).padStart(2, "0")}`;
}

/** Follows any change to the position. What was said about the old one no longer holds. */
async function changed() {
  if (thinker.isBusy) thinker.cancel("");
  [marked, hint, explanation, isSolved] = [[], undefined, undefined, false];
  say(game.save() ? "" : "This browser does not allow the game to be saved.");
  const { puzzle, entries, editing } = game.now;
  await render();
  if (!editing && entries.every((entry, cell) => entry !== null || puzzle.givens[cell]))
    await check();
}

/** @param {import("./client.js").Remark} remark */
function tell(remark) {
  const { status, stages, cells } = remark;
  [marked, isSolved] = [cells, status === "solved"];
  hint = status === "hint" ? { ...remark, shown: 1 } : undefined;
  say(stages[0], ["mistake", "none"].includes(status));
  return render();
}

const check = async () => tell(await think("check", fields()));

/** @param {import("./client.js").Puzzle} puzzle */
async function open(puzzle, editing = "") {
  if (game) game.move(opening(puzzle, editing));
  else game = new Game(opening(puzzle, editing));
  await changed();
  board.moveTo(0);
  if (puzzle.warnings.length > 0) say(puzzle.warnings.join("\n"), true);
  if (editing)
    say(
      isDrawingCages()
        ? "Pick a cage's cells by dragging, tapping or Space. Then give its clue."
        : "Type the givens.",
    );
}

/** @param {object} request */
async function generate(request) {
  say("Making a puzzle…");
  await open(
    await think("generate", { ...request, number: crypto.getRandomValues(new Uint32Array(1))[0] }),
  );
}

/** Edits run one after the other, since each starts from the last one's puzzle. */
let editQueue = Promise.resolve();

/**
 * @param {number[]} cells
 * @param {string} clue
 */
function edit(cells, clue) {
  const apply = async () => {
    game.move({
      puzzle: await painter.ask("edit", { ...fields(), kind: game.now.editing, cells, clue }),
    });
    await changed();
  };
  return (editQueue = editQueue.then(apply, apply));
}

/** @param {number | null} digit */
function write(digit, replacesLast = false) {
  const cell = board.cursor;
  if (game.now.editing) {
    if (digit === null) return edit(isDrawingCages() && marked.length ? marked : [cell], "");
    return isDrawingCages() ? undefined : edit([cell], game.now.puzzle.symbols[digit]);
  }
  if (game.now.puzzle.givens[cell]) return say("That cell is given.");
  if (replacesLast) game.travel(game.past, game.future);
  const { entries, marks } = game.now;
  const others = marks[cell].filter((mark) => mark !== digit);
  if (digit !== null && isPencil) {
    const toggled = others.length < marks[cell].length ? others : [...others, digit];
    game.move({ entries: entries.with(cell, null), marks: marks.with(cell, toggled) });
  } else if (digit === null && entries[cell] === null) game.move({ marks: marks.with(cell, []) });
  else game.move({ entries: entries.with(cell, digit) });
  return changed();
}

/**
 * @param {number} cell
 * @param {boolean} isDragged
 */
function pick(cell, isDragged) {
  const others = marked.filter((other) => other !== cell);
  marked = marked.includes(cell) && !isDragged ? others : [...others, cell];
  return render();
}

function togglePencil() {
  isPencil = !isPencil;
  button("pencil").ariaPressed = String(isPencil);
}

/** @param {number} offset */
async function showStep(offset) {
  if (!explanation) return;
  const { count } = explanation;
  const index = (explanation.index = Math.max(0, Math.min(count - 1, explanation.index + offset)));
  const { sentence, name, picture } = await thinker.ask("step", { number: index });
  board.show(picture);
  say(`Step ${index + 1} of ${count}: ${name}\n${sentence}`);
}

/** @type {Record<string, () => unknown>} */
const actions = {
  pencil: togglePencil,
  erase: () => write(null),
  undo: () => (game.travel(game.past, game.future), changed()),
  redo: () => (game.travel(game.future, game.past), changed()),
  check,
  async hint() {
    const elimination = shownElimination();
    if (elimination) return (game.move({ marks: elimination.marks }), changed());
    if (!hint || hint.shown === hint.stages.length) return tell(await think("hint", fields()));
    say(hint.stages.slice(0, ++hint.shown).join("\n"));
    return render();
  },
  async explain() {
    const count = await think("explain", fields());
    if (count === 0) return say("There is nothing left to explain.");
    explanation = { count, index: 0 };
    await render();
    button("forward").focus();
    return showStep(0);
  },
  back: () => showStep(-1),
  forward: () => showStep(1),
  leave: async () => (await changed(), board.moveTo(board.cursor)),
  async solve() {
    game.move({ entries: await think("solve", fields()) });
    return changed();
  },
  async share() {
    const link = linkTo(game.now.puzzle.text);
    const isCopied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    say(`${isCopied ? "This link is copied" : "Copy this link"}:\n${link}`);
  },
  print: () => print(),
  diagnose: async () => tell(await think("diagnose", fields())),
  play: () => open(game.now.puzzle),
  cancel: () => thinker.cancel("Cancelled."),
};

async function openLink() {
  const text = takeLink();
  const puzzle = text === null ? undefined : await read(text);
  if (puzzle && puzzle.text !== game?.now.puzzle.text) await open(puzzle);
}

async function start() {
  await setUpStart(painter, { generate, open });
  /** @type {string[]} */
  const problems = [];
  const note = (/** @type {string} */ problem) => void problems.push(problem);
  await guarded(async () => {
    const saved = await loadGame(read);
    if (!saved) return;
    game = saved;
    await changed();
  }, note)();
  await guarded(openLink, note)();
  if (!game) await generate({ kind: "kenken", size: 4, level: "easy" });
  if (problems.length > 0) say(problems.join("\n"), true);

  for (const [id, action] of Object.entries(actions)) button(id).onclick = guarded(action);
  element("cage").onsubmit = guarded(async () => {
    await edit(marked, find("clue", HTMLInputElement).value);
    find("clue", HTMLInputElement).value = "";
    board.moveTo(board.cursor);
  });
  onhashchange = guarded(openLink);
  onkeydown = (event) => {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    const isTyping = event.target instanceof Element && event.target.closest("dialog, input");
    if (isTyping || (key !== "z" && key !== "y")) return;
    guarded(key === "y" || event.shiftKey ? actions.redo : actions.undo)(event);
  };
  setInterval(() => {
    if (document.hidden || isSolved || game.now.editing) return;
    game.seconds += 1;
    showTime();
    game.save();
  }, 1000);
  document.body.dataset.ready = "true";
}

guarded(start)();
