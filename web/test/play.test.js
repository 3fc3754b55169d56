// Plays the built page in a real browser. Run `web/run --build-only` first.

import assert from "node:assert/strict";
import { test } from "node:test";
import { address, visit } from "./browser.js";

const SUDOKU = "1.....2..3.....4";

async function takeHint(user) {
  await user.press("Hint");
  await user.told(/^Look at/);
  await user.press("Why?");
  const last = user.page.getByRole("button", { name: /^The (value|result)$/ });
  const isElimination = (await last.innerText()) === "The result";
  await last.click();
  if (isElimination) {
    await user.press("Pencil it in");
    return takeHint(user);
  }
  const result = /r(\d)c(\d) is (\d)(, not [^.]*)?\.$/;
  const [, row, column, value] = (await user.told(result)).match(result);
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

test("a hint that fills no cell is drawn, and then pencilled in", () =>
  visit(address, async (user) => {
    await user.paste(
      "4\nABBC\nADDC\nEEDF\nEGGF\nA - 1\nB + 5\nC * 12\nD + 7\nE * 12\nF + 3\nG - 1",
    );
    for (const label of ["Hint", "Why?", "The result"]) await user.press(label);
    const [, row, column] = (await user.told("fills no cell yet")).match(/So r(\d)c(\d)/);
    await user.page.locator(".fill-focus").first().waitFor();
    await user.press("Pencil it in");
    await user.holds(4 * (row - 1) + (column - 1), /marks/);
  }));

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

test("a setter's puzzle opens with a warning of what it may hide", () =>
  visit(address, async (user) => {
    const grid = Array.from({ length: 4 }, () => [{}, {}, {}, {}]);
    const thermometer = [{ lines: [["R1C1", "R1C2", "R1C3"]] }];
    await user.paste(JSON.stringify({ size: 4, ruleset: "Cats are even.", grid, thermometer }));
    await user.told("The link has rules text");
    await user.page.getByText("A grey thermometer").waitFor();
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
    const reloadWith = (saved) => user.resume(JSON.stringify(saved));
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
    assert.equal(await user.page.getByRole("timer").innerText(), "1:05");

    await reloadWith({ version: 2 });
    await user.told("kept aside");
    assert.equal(
      await user.page.evaluate(() => localStorage.getItem("kenken.game.unread")),
      '{"version":2}',
    );
  }));
