// Plays the built page in a real browser. Run `web/run --build-only` first.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { startServer } from "./server.js";

const SUDOKU = "1.....2..3.....4";
let server, browser, address;

before(async () => {
  server = await startServer();
  address = server.address;
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  browser = await chromium.launch({ executablePath });
});

after(async () => {
  await browser?.close();
  server?.stop();
});

/** Runs `play` on a page in a fresh profile, which must log no error and ask no other host. */
async function visit(url, play) {
  const context = await browser.newContext({ viewport: { width: 390, height: 800 } });
  const [page, faults] = [await context.newPage(), []];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  context.on(
    "request",
    (request) => request.url().startsWith(address) || faults.push(request.url()),
  );
  const user = {
    page,
    ready: () => page.waitForSelector("body[data-ready]"),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    cell: (index) => page.locator("#cells button").nth(index),
    told: (pattern) => page.locator("#message").filter({ hasText: pattern }).innerText(),
    titled: (name) => page.getByRole("heading", { name }).waitFor(),
    holds: (index, content) => user.cell(index).and(page.getByLabel(content)).waitFor(),
    async paste(text) {
      await user.press("New puzzle");
      await page.getByLabel("Or paste one").fill(text);
      await user.press("Open");
    },
    async choose(kind, size, level) {
      await user.press("New puzzle");
      for (const [id, value] of Object.entries({ kind, size, level }))
        await page.selectOption(`#${id}`, value);
    },
  };
  await page.goto(url);
  await user.ready();
  await play(user);
  await context.close();
  assert.deepEqual(faults, []);
}

async function takeHint(user) {
  await user.press("Hint");
  await user.told(/^Look at/);
  await user.press("Why?");
  await user.press("The value");
  const [, row, column, value] = (await user.told(/r\dc\d is \d\.$/)).match(
    /r(\d)c(\d) is (\d)\.$/,
  );
  return { cell: 4 * (row - 1) + (column - 1), value };
}

test("a game is started, corrected, reloaded, finished and shared", async () => {
  let link;
  await visit(address, async (user) => {
    const { page } = user;
    await user.choose("kenken", "4", "medium");
    await user.press("Start");
    await user.titled("Medium 4×4 kenken");

    const { cell, value } = await takeHint(user);
    await page.locator(".fill-focus").first().waitFor();
    await user.cell(cell).click();
    await page.keyboard.press(String((value % 4) + 1));
    await user.press("Check");
    await user.told(
      new RegExp(`There is a mistake.*r${Math.floor(cell / 4) + 1}c${(cell % 4) + 1}`),
    );
    await user.press(value);

    await page.reload();
    await user.ready();
    await user.holds(cell, `holds ${value}`);
    for (let left = 15; left > 0; left--) {
      const next = await takeHint(user);
      await user.cell(next.cell).click();
      await page.keyboard.press(next.value);
    }
    await user.told("Solved!");
    await user.press("Link");
    link = (await user.told("#v=1")).split("\n")[1];
  });
  await visit(link, (user) => user.titled("Medium 4×4 kenken"));
});

test("a bad paste keeps its text, and a good one opens with its title as text", () =>
  visit(address, async (user) => {
    const bad = "2\nAA\n..\nA & 3";
    await user.paste(bad);
    await user.page
      .getByRole("alert")
      .filter({ hasText: "Line 4, column 3: unknown operator `&`" })
      .waitFor();
    assert.equal(await user.page.getByLabel("Or paste one").inputValue(), bad);
    await user.press("Close");

    await user.paste(`<b>Bold</b> & co\n${SUDOKU}`);
    await user.titled("<b>Bold</b> & co");
    await user.press("Explain");
    await user.press("Next step");
    await user.told("Step 2 of 12");
    await user.press("Back to the game");
    await user.press("Solve");
    await user.told("Solved!");
  }));

test("pencil marks go in by keyboard, and undo and redo", () =>
  visit(`${address}#v=1&puzzle=${SUDOKU}`, async (user) => {
    for (const key of ["ArrowRight", "Space", "2", "4", "Control+z"])
      await user.page.keyboard.press(key);
    await user.holds(1, /marks 2$/);
    await user.press("Redo");
    await user.holds(1, "marks 2 4");
  }));

test("a cage is drawn by dragging", () =>
  visit(address, async (user) => {
    await user.choose("kenken", "3", "easy");
    await user.press("Enter my own");
    await user.told("Pick a cage");
    await user.cell(0).dragTo(user.cell(1));
    await user.page.getByLabel("Clue").fill("7+");
    await user.press("Make cage");
    await user.holds(1, "the 7+ cage");
    await user.press("Check puzzle");
    await user.told("no solution, because of the 7+ cage");
  }));

test("a long search can be cancelled", () =>
  visit(`${address}#v=1&puzzle=${SUDOKU}`, async (user) => {
    // A real search may end before the click, so the next worker is one that never answers.
    const endless = { contentType: "text/javascript", body: "onmessage = () => { for (;;); };" };
    await user.page.route("**/worker.js", (route) => route.fulfill(endless), { times: 1 });
    await user.press("Solve");
    await user.press("Cancel");
    await user.told("Cancelled.");
    await user.press("Hint");
    await user.told(/^Look at/);
  }));

test("a game saved in format 1 opens, and a later format is kept aside", () =>
  visit(address, async (user) => {
    const reloadWith = async (saved) => {
      await user.page.addInitScript(
        (text) => localStorage.setItem("kenken.game", text),
        JSON.stringify(saved),
      );
      await user.page.reload();
      await user.ready();
    };
    await reloadWith({
      version: 1,
      text: "2\n..\n..\n",
      entries: [1, null, null, null],
      marks: [[], [0], [], []],
      editing: "",
      seconds: 65,
    });
    await user.holds(0, "holds 2");
    await user.holds(1, "marks 1");
    assert.match(await user.page.getByRole("timer").innerText(), /^1:\d\d$/);

    await reloadWith({ version: 2 });
    await user.told("kept aside");
    assert.equal(
      await user.page.evaluate(() => localStorage.getItem("kenken.game.unread")),
      '{"version":2}',
    );
  }));
