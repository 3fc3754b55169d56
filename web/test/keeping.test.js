// No game, position or puzzle is lost.

import assert from "node:assert/strict";
import { test } from "node:test";
import { KENKEN, SUDOKU, address, example, linkTo, visit } from "./browser.js";

test("a link, a paste and a draft each leave the game in the list", () =>
  visit(linkTo(`Mine\n${SUDOKU}`), async (user) => {
    await user.write(1, "2");
    for (const leave of [
      () => user.page.goto(linkTo(KENKEN)).then(() => user.titled("Theirs")),
      () => user.paste(example("thermo.dat")).then(() => user.holds(80, "row 9")),
      () => user.beginSetting("kenken", "4"),
    ]) {
      await leave();
      await user.reload();
      await user.returnTo("Mine");
      await user.holds(1, "holds 2");
    }
  }));

test("a puzzle has one game, to which its link leads back", () =>
  visit(linkTo(KENKEN), async (user, { openTab }) => {
    await user.write(0, "4");
    const other = await openTab(await user.link());
    await other.holds(0, "holds 4");
    await other.press("Games");
    assert.equal(await other.page.locator("#game-list li").count(), 1);
  }));

test("a game is deleted only after a question", () =>
  visit(linkTo(KENKEN), async (user) => {
    await user.paste(SUDOKU);
    await user.titled("4×4 puzzle");
    await user.press("Games");
    for (const [answer, left] of [
      ["Leave it", 2],
      ["Delete", 1],
    ]) {
      await user.press("Delete Theirs");
      await user.press(answer);
      await user.page.waitForFunction(
        (left) => document.querySelectorAll("#game-list li").length === left,
        left,
      );
    }
    await user.reload();
    await user.press("Games");
    assert.equal(await user.page.locator("#game-list li").count(), 1);
  }));

test("an older tab neither saves over a newer one nor falls behind it", () =>
  visit(linkTo(SUDOKU), async (older, { openTab }) => {
    const newer = await openTab(address);
    await newer.write(1, "2");
    await older.holds(1, "holds 2");
    await older.page.getByRole("timer").getByText("0:03").waitFor();
    await older.write(2, "4");
    await newer.reload();
    assert.equal((await newer.values()).join("").slice(0, 4), ".24.");
  }));

test("a tab that slept through a move starts from it", () =>
  visit(linkTo(SUDOKU), async (older, { openTab }) => {
    await older.page.addInitScript(() =>
      addEventListener("storage", (event) => event.stopImmediatePropagation()),
    );
    await older.reload();
    await (await openTab(address)).write(1, "2");
    await older.page.waitForFunction(() => JSON.stringify(localStorage).includes("value"));
    await older.write(2, "4");
    assert.equal((await older.values()).join("").slice(0, 4), ".24.");
  }));

test("each tab reloads its own game", () =>
  visit(linkTo(`Mine\n${SUDOKU}`), async (user, { openTab }) => {
    await openTab(linkTo(KENKEN));
    await user.reload();
    await user.titled("Mine");
  }));

test("Solve asks first, and Undo takes it back after a reload", () =>
  visit(linkTo(SUDOKU), async (user) => {
    await user.write(1, "4");
    await user.press("Solve");
    await user.press("Leave it");
    await user.isEmpty(2);
    await user.solve();
    await user.holds(1, "holds 2");
    await user.reload();
    await user.press("Undo");
    await user.holds(1, "holds 4");
    await user.isEmpty(2);
  }));

test("a double tap on a button that goes away hits nothing", () =>
  visit(linkTo(SUDOKU), async (user) => {
    const before = await user.write(1, "4").then(() => user.values());
    const watchCommands = () => {
      window.clicks = 0;
      addEventListener("click", () => window.clicks++);
    };
    await user.press("Explain");
    await user.inMode("explaining");
    await user.page.evaluate(watchCommands);
    await user.button("Back to the game").dblclick({ delay: 60 });
    await user.inMode("playing");
    assert.equal(await user.page.evaluate(() => window.clicks), 1);
    assert.deepEqual(await user.values(), before);
  }));

test("a second digit amends only the move of the first", () =>
  visit(linkTo(example("sudoku16.dat")), async (user) => {
    await user.write(0, "5");
    await user.write(3, "1", "Control+z", "2");
    await user.holds(3, /holds 2$/);
    await user.write(5, "1", "2");
    await user.holds(5, /holds 12$/);
    await user.keys("Control+z");
    await user.isEmpty(5);
    // Here the first digit changes nothing, so there is no move to amend.
    await user.write(6, "1");
    await user.write(7, "7");
    await user.write(6, "1", "3");
    assert.deepEqual((await user.values()).slice(0, 8), ["5", ".", ".", "2", ".", ".", "13", "7"]);
  }));

test("a link that is cut short anywhere opens no puzzle, and says that it is the link", () =>
  visit(linkTo("4\nAAAA\n....\n....\n....\nA + 10\n"), async (user) => {
    const link = await user.link();
    await user.paste(`Mine\n${SUDOKU}`);
    await user.titled("Mine");
    for (let end = address.length + 2; end < link.length; end++) {
      await user.keys("Escape");
      await user.page.goto(link.slice(0, end));
      await user.told("This link cannot be opened");
    }
    await user.titled("Mine");
  }));

test("a link of version 1 that lacks its end is warned of", () =>
  visit(linkTo("4\nAAAA\n....\n....\n....\nA + 1"), (user) => user.told("cut short")));

test("a browser that will not save says so, and the tab still keeps its games", () =>
  visit(linkTo(`Mine\n${SUDOKU}`), async (user) => {
    await user.page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await user.write(1, "2");
    await user.page.getByText("will not save").waitFor();
    await user.paste(KENKEN);
    await user.titled("Theirs");
    await user.returnTo("Mine");
    await user.holds(1, "holds 2");
  }));

test("a tap that closes the menu does nothing else", () =>
  visit(linkTo(SUDOKU), async (user) => {
    await user.write(1, "2");
    for (const name of ["4", "Erase"]) {
      await user.press("More");
      await user.press(name);
      await user.button("Solve").waitFor({ state: "hidden" });
      assert.equal((await user.values())[1], "2");
    }
    await user.press("4");
    await user.holds(1, "holds 4");
  }));

test("the list tells untitled games apart", () =>
  visit(linkTo(SUDOKU), async (user) => {
    await user.write(1, "c", "2");
    await user.press("Games");
    await user.page.getByText("0 filled in, 1 marked").waitFor();
    await user.page.locator(".thumbnail svg").waitFor();
  }));
