// Starts the page. Everything about puzzles is the engine's to answer.

import { board } from "./board.js";
import { quick } from "./client.js";
import { watchControls } from "./controls.js";
import { dialog } from "./dom.js";
import { showGames } from "./games.js";
import { takeLink } from "./link.js";
import { guarded, offerRestOfMessage, reasonOf, say, warn } from "./message.js";
import { Modes } from "./modes.js";
import { watchPointer } from "./pointer.js";
import { restoreSettings } from "./settings.js";
import { begin, lastOpen } from "./shelf.js";
import { setUpStart } from "./start.js";
import { dropStrayTaps } from "./taps.js";
import { watchUpdates } from "./updates.js";
import { migrate } from "./version1.js";

/** Asks again, on request or when the network is back, until the engine has arrived. */
async function loadCatalogue() {
  for (;;) {
    try {
      return await quick.ask("catalogue");
    } catch (error) {
      await new Promise((run) => {
        addEventListener("online", run, { once: true });
        say(reasonOf(error), {
          isAlarm: true,
          offers: [{ label: "Try again", run: () => run(null) }],
        });
      });
      say("Loading…");
    }
  }
}

/**
 * The link's puzzle, or else the last game, or else a new one. A fault in one does not stop the next.
 * @param {Modes} modes
 */
async function openFirstPuzzle(modes) {
  /** @type {string[]} */
  const problems = [];
  const note = (/** @type {string} */ problem) => void problems.push(problem);
  await guarded(migrate, note);
  await guarded(() => openLink(modes), note);
  const last = lastOpen();
  if (!modes.mode && last) await guarded(() => modes.open(last), note);
  if (!modes.mode)
    await guarded(() => modes.generate({ kind: "kenken", size: 4, level: "easy" }), note);
  if (problems.length > 0) warn(problems);
}

/** @param {Modes} modes */
async function openLink(modes) {
  const puzzle = await takeLink();
  if (puzzle) await modes.play(puzzle);
}

restoreSettings();
offerRestOfMessage();
const modes = new Modes(await loadCatalogue());
setUpStart(modes.catalogue, {
  generate: (request) => modes.generate(request),
  paste: (puzzle) => modes.play(puzzle),
  blank: (puzzle, kind) => modes.open(begin("editing", puzzle.text, kind)),
});
dropStrayTaps();
watchPointer(() => modes.mode?.grid);
watchControls(() => modes.mode, {
  new: () => dialog("start").showModal(),
  games: () => showGames(modes.game, (game) => modes.open(game)),
  keys: () => dialog("key-help").showModal(),
  zoom: () => board.cycleZoom(),
  print: () => print(),
});
onhashchange = () =>
  guarded(
    () => openLink(modes),
    (problem) => warn([problem]),
  );
await openFirstPuzzle(modes);
document.body.dataset.ready = "true";
await watchUpdates();
