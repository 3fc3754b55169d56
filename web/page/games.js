// The dialog that lists the games and drafts.

/** @import { Game } from "./game.js" */

import { quick } from "./client.js";
import { confirmed, dialog, element, make } from "./dom.js";
import { clockTime } from "./heading.js";
import { guarded } from "./message.js";
import { allGames, countUnreadable, discard } from "./shelf.js";

/**
 * @param {Game | undefined} current
 * @param {(game: Game) => unknown} open
 */
export function showGames(current, open) {
  const item = (/** @type {Game} */ game) => {
    const title = game.saved.title || "Puzzle";
    const choose = () => {
      dialog("games").close();
      guarded(() => open(game));
    };
    const remove = async () => {
      if (!(await confirmed(`Delete “${title}”? That cannot be undone.`, "Delete"))) return;
      discard(game);
      showGames(current, open);
    };
    const isOpen = game === current;
    return make(
      "li",
      {},
      make(
        "button",
        { className: "name", onclick: choose, ariaCurrent: String(isOpen) },
        thumbnail(game),
        make("strong", {}, title),
        make("small", {}, summary(game)),
      ),
      make("button", { onclick: remove, disabled: isOpen, ariaLabel: `Delete ${title}` }, "Delete"),
    );
  };
  element("game-list").replaceChildren(...allGames().map(item));
  const count = countUnreadable();
  element("unreadable").textContent =
    count > 0 ? `Saves that this page cannot open, and has left alone: ${count}.` : "";
  if (!dialog("games").open) dialog("games").showModal();
}

/**
 * Many puzzles have no title, and a picture tells them apart. One that cannot be drawn has none.
 * @param {Game} game
 */
function thumbnail({ state: { text } }) {
  const frame = make("span", { className: "thumbnail", ariaHidden: "true" });
  // The engine escapes all text in its pictures.
  const draw = async () => (frame.innerHTML = (await quick.ask("read", { text })).picture.svg);
  const watcher = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    watcher.disconnect();
    guarded(draw, () => {});
  });
  watcher.observe(frame);
  return frame;
}

/** @param {Game} game */
function summary({ saved: { mode, isSolved, changed, state }, seconds }) {
  const date = new Date(changed).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  if (mode === "editing") return `Being set · ${date}`;
  const contents = Object.values(state).filter((content) => typeof content === "object");
  const filled = contents.filter(({ value }) => value !== undefined).length;
  const marked = contents.length > filled ? `, ${contents.length - filled} marked` : "";
  const end = contents.some(({ isRevealed }) => isRevealed) ? "Filled in by Solve" : "Solved";
  return `${isSolved ? end : `${filled} filled in${marked}`} · ${clockTime(seconds)} · ${date}`;
}
