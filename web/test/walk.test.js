// A seeded random walk of a user's actions. Afterwards every position and every draft that was on
// the screen must be within reach of the list of games, Undo and Redo, unless the user undid it.
// WALKS and STEPS in the environment make it longer.

import assert from "node:assert/strict";
import { test } from "node:test";
import { KENKEN, SUDOKU, address, linkTo, visit } from "./browser.js";

const [WALKS, STEPS] = [process.env.WALKS ?? 2, process.env.STEPS ?? 100].map(Number);
const PUZZLES = [
  KENKEN,
  `Mine\n${SUDOKU}`,
  "4\n....\n....\n....\n....\nthermo r1c1 r1c2\ntitle Loose\n",
];

/** A whole number below a bound, from a linear congruential generator. */
function randomFrom(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/** What the user sees once the page is at rest, in words that no analysis or selection changes. */
function look({ page }) {
  return page.evaluate(async () => {
    const { quick } = await import("./client.js");
    // An edit is at most this many questions in a row, and the worker answers in order.
    for (let round = 0; round < 4; round++) await quick.ask("links", { text: "1\n." });
    const { mode } = document.body.dataset;
    const texts = (selector) =>
      [...document.querySelectorAll(selector)].map((part) => part.textContent);
    const cells = [...document.querySelectorAll("[role=gridcell]")].map((cell) =>
      cell.ariaLabel.replace(/, (marked|in conflict)/g, ""),
    );
    const shown = mode === "editing" ? ["draft", ...texts("#clues .name").sort()] : cells;
    return [...texts("#title"), ...shown].join("|");
  });
}

/** The actions, each with its weight. None waits for the page to agree with it. */
function actionsOf(tabs, random) {
  const [user, pick] = [tabs[0], (items) => items[random(items.length)]];
  const press = async (name) => {
    if (await user.button(name).isVisible()) await user.click(user.button(name));
    return name;
  };
  const keys = (...keys) => user.keys(...keys);
  const value = () => String(1 + random(4));
  const stroke = () =>
    pick([
      [0, 1],
      [1, 5],
      [4, 5, 6],
      [2, 3, 7],
      [8, 12],
      [10, 11],
      [9, 13, 14],
      [15, 14],
    ]);
  const isSetting = () => user.page.getByLabel("Tool").isVisible();
  const settled = () => user.page.waitForTimeout(250);
  return {
    write: [12, () => user.write(random(16), value())],
    mark: [
      4,
      () =>
        user
          .drag(...stroke())
          .then(() => keys(pick(["Shift+", "Control+", "Control+Shift+"]) + `Digit${value()}`)),
    ],
    clue: [
      8,
      () =>
        user
          .drag(...stroke())
          .then(() => keys(...pick([["5", "+"], ["6", "x"], ["2"], []]), "Enter")),
    ],
    tool: [
      3,
      async () =>
        (await isSetting()) &&
        user.useTool(pick(["Cage", "Given", "Thermometer", "White dot", "Sum"])),
    ],
    erase: [3, () => keys("Escape", "Delete")],
    undo: [3, () => keys("Escape", "Control+z")],
    redo: [1, () => keys("Escape", "Control+y")],
    help: [
      4,
      () =>
        press(pick(["Check", "Check puzzle", "Fill in candidates", "Start again"])).then(settled),
    ],
    hint: [
      2,
      () =>
        keys("Escape", "h")
          .then(settled)
          .then(() => keys("h", "h", "h")),
    ],
    repair: [
      1,
      () =>
        press("Check puzzle")
          .then(settled)
          .then(() => user.page.evaluate(() => document.querySelector("#message button")?.click())),
    ],
    explain: [
      1,
      () =>
        press("Explain")
          .then(settled)
          .then(() => keys("ArrowRight", value(), "Escape")),
    ],
    solve: [1, async () => (await user.button("Solve").isVisible()) && user.solve().then(settled)],
    switchMode: [4, async () => press((await isSetting()) ? "Play it" : "Edit the puzzle")],
    enter: [1, () => user.beginSetting(pick(["kenken", "sudoku", "killer"]), "4")],
    paste: [1, () => user.paste(pick(PUZZLES))],
    link: [2, () => user.page.goto(linkTo(pick(PUZZLES))).then(settled)],
    list: [
      2,
      async () => {
        await user.press("Games");
        const games = user.page.locator("#game-list .name");
        await user.click(games.nth(random(await games.count())));
      },
    ],
    reload: [2, () => user.reload()],
    otherTab: [2, () => tabs.reverse() && settled()],
  };
}

/** Everything that each game shows on the way from its first position to its last. */
async function reachable(user) {
  const seen = new Set();
  const travel = async (name, key) => {
    seen.add(await look(user));
    while (await user.button(name).isEnabled()) {
      await user.keys(key);
      seen.add(await look(user));
    }
  };
  await user.press("Games");
  const count = await user.page.locator("#game-list .name").count();
  // Travelling moves a game to the top of the list, so the next is always below those that are done.
  for (let done = 0; done < count; done++) {
    if (done > 0) await user.press("Games");
    await user.click(user.page.locator("#game-list .name").nth(done));
    await travel("Undo", "Control+z");
    await travel("Redo", "Control+y");
  }
  return seen;
}

for (let seed = 1; seed <= WALKS; seed++)
  test(`walk ${seed} loses nothing`, () =>
    visit(
      linkTo(KENKEN),
      async (user, { openTab }) => {
        const [tabs, random] = [[user, await openTab(address)], randomFrom(seed * 7919)];
        /** Each thing seen, with the step that led to it. */
        const entered = new Map();
        for (let step = 1; step <= STEPS; step++) {
          const actions = Object.entries(actionsOf(tabs, random));
          const weighted = actions.flatMap((action) => Array(action[1][0]).fill(action));
          const [name, [, act]] = weighted[random(weighted.length)];
          if (name === "undo") entered.delete(await look(tabs[0]));
          await act();
          entered.set(await look(tabs[0]), `${name} at step ${step}`);
        }
        await user.reload();
        const seen = await reachable(user);
        assert.ok(entered.size > STEPS / 5, `only ${entered.size} positions were made`);
        assert.deepEqual(
          [...entered].filter(([position]) => !seen.has(position)),
          [],
        );
      },
      { viewport: { width: 1280, height: 800 } },
    ));
