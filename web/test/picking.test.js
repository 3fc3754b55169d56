// Which cells a setter's action goes to.

import assert from "node:assert/strict";
import { test } from "node:test";
import { KENKEN, address, linkTo, visit } from "./browser.js";

test("Enter after a drag adds no second clue, and tapped cells outlast a change of tool", () =>
  visit(address, async (user) => {
    await user.beginSetting("futoshiki", "4");
    await user.useTool("Thermometer");
    await user.drag(0, 1, 2);
    await user.holds(2, "thermometer");
    await user.keys("Enter");
    await user.told("Pick the cells of the next clue");
    await user.write(8);
    await user.write(15);
    await user.useTool("Odd");
    await user.press("Add");
    await user.holds(15, "odd");
    assert.equal((await user.cluesListed()).length, 3);
  }));

test("a typed clue is added when the setter moves on without Enter", () =>
  visit(address, async (user) => {
    await user.beginSetting("kenken", "4");
    await user.drag(0, 4);
    await user.keys("5", "+");
    await user.drag(1, 2);
    await user.keys("2", "-");
    await user.write(8);
    await user.write(9, "3", "+");
    await user.press("Play it");
    await user.inMode("playing");
    for (const [cell, clue] of [
      [4, "5+"],
      [2, "2−"],
      [9, "3+"],
    ])
      await user.holds(cell, `the ${clue} cage`);
  }));

test("clicking around from cage to cage joins none of them", () =>
  visit(linkTo(KENKEN), async (user) => {
    await user.beginEditing();
    for (const cell of [15, 0]) await user.write(cell);
    await user.write(4, "5", "+", "Enter");
    await user.holds(5, "the 5+ cage");
    assert.equal((await user.cluesListed()).length, 7);
  }));

test("an outside clue is changed from the margin, and erased without the one opposite", () =>
  visit(
    linkTo("4\n....\n....\n....\n....\ntowers left . 3 . .\ntowers right . 1 . .\n"),
    async (user) => {
      await user.beginEditing();
      await user.page.waitForTimeout(510);
      const [first, second] = [await user.centreOf(4), await user.centreOf(5)];
      await user.page.mouse.click(first.x - 0.9 * (second.x - first.x), first.y);
      await user.keys("2", "Enter");
      await user.told("replaced the left clue 3");
      await user.write(7, "Delete");
      await user.told("Removed the right clue 1");
      await user.holds(7, /^(?!.*right).*left clue 2/);
    },
  ));

test("a given of two digits is one edit, and a title is saved as it is typed", () =>
  visit(address, async (user) => {
    await user.beginSetting("sudoku", "16");
    await user.write(0, "1", "3");
    await user.holds(0, "the given 13");
    await user.keys("Control+z");
    await user.holds(0, /^(?!.*given)/);
    await user.page.getByRole("textbox", { name: "Title" }).pressSequentially("Typed");
    await user.titled("Typed");
    await user.reload();
    await user.titled("Typed");
  }));
