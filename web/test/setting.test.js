// Setting a puzzle.

import assert from "node:assert/strict";
import { test } from "node:test";
import { KENKEN, SUDOKU, address, linkTo, visit } from "./browser.js";

const DESKTOP = { viewport: { width: 1280, height: 800 } };

test("a wrong clue is drawn again after Check puzzle, and no other cage goes", () =>
  visit(address, async (user) => {
    await user.beginSetting("kenken", "4");
    const cages = [
      [[0, 1, 2], "12x"],
      [[3, 7], "2/"],
      [[4, 5], "4x"],
      [[6, 10], "1-"],
      [[8, 12], "2/"],
      [[9, 13], "2-"],
      [[11, 15, 14], "8+"],
    ];
    for (const [cells, clue] of cages) await user.drawCage(cells, clue);
    await user.verdict("No solution");
    await user.press("Check puzzle");
    await user.told("no solution, because of");
    await user.holds(4, "marked");
    await user.drawCage([0, 1, 2], "24x");
    await user.verdict("One solution");
    assert.equal((await user.cluesListed()).length, 7);
  }));

test("a clue on one cell goes to its whole cage, and an empty clue deletes nothing", () =>
  visit(linkTo(KENKEN), async (user) => {
    await user.beginEditing();
    await user.write(1, "9", "+", "Enter");
    for (const cell of [0, 1, 2]) await user.holds(cell, "the 9+ cage");
    await user.drag(0, 1, 2);
    await user.press("Add");
    await user.told("Type the clue first");
    assert.equal((await user.cluesListed()).length, 7);
    await user.keys("2", "4", "x", "Enter");
    await user.holds(2, "the 24× cage");
  }));

test("every repair is offered, and a tap applies one", () =>
  visit(linkTo(KENKEN.replace("24", "12")), async (user) => {
    await user.beginEditing();
    await user.press("Check puzzle");
    await user.told("Any one of these 4 changes");
    assert.equal(await user.page.locator("#message button").count(), 4);
    await user.press(/to 24×$/);
    await user.holds(0, "the 24× cage");
    await user.verdict("One solution");
    await user.press("Undo");
    await user.holds(0, "the 12× cage");
  }));

test("Play it leads back to the editor and its history, even after a reload", () =>
  visit(address, async (user) => {
    await user.beginSetting("sudoku", "4");
    await user.write(0, "1");
    await user.write(5, "4");
    await user.press("Play it");
    await user.inMode("playing");
    await user.write(1, "2");
    await user.reload();
    await user.beginEditing();
    await user.holds(5, "the given 4");
    await user.press("Undo");
    await user.holds(5, /^(?!.*given)/);
    await user.press("Redo");
    await user.press("Play it");
    await user.holds(1, "holds 2");
  }));

test("a clue is selected, changed and removed, by the list or by keys", () =>
  visit(
    linkTo("4\n....\n....\n....\n....\nthermo r1c1 r1c2\nsandwich top . 2 . .\n"),
    async (user) => {
      await user.beginEditing();
      await user.press(/^The thermometer/);
      await user.click(user.cell(6));
      await user.press("Change");
      await user.holds(6, "thermometer");
      await user.press(/^The .*sandwich/);
      await user.keys("5", "Enter");
      await user.holds(1, /5.* sandwich|sandwich.* 5/);
      assert.equal((await user.cluesListed()).length, 2);
      await user.press(/^Remove The .*sandwich/);
      await user.told(/Removed the .*sandwich/);

      await user.useTool("Renban");
      await user.write(12, "Shift+ArrowRight", "Shift+ArrowRight", "Enter");
      await user.holds(14, "renban");
      await user.keys("Delete");
      await user.told("Removed the renban");
      await user.keys("Control+z", "Control+z", "Control+z");
      await user.holds(1, /5.* sandwich|sandwich.* 5/);
    },
    DESKTOP,
  ));

test("the count, the true candidates and the redundant clues follow each edit", () =>
  visit(address, async (user) => {
    await user.beginSetting("sudoku", "9");
    await user.verdict(/About 6\.\d\d × 10²¹ solutions/);
    await user.beginSetting("sudoku", "4");
    await user.verdict("288 solutions");
    await user.useTool("Thermometer");
    await user.drag(0, 1, 2);
    await user.verdict("48 solutions");
    await user.holds(2, /marks 3 4$/);

    await user.paste(SUDOKU);
    await user.beginEditing();
    await user.verdict("Every clue is needed");
    await user.write(1, "2");
    await user.verdict(/striped/);
    await user.holds(1, "not needed");
    await user.page
      .getByRole("listitem")
      .filter({ hasText: "The given 2 at r1c2" })
      .getByText("not needed")
      .waitFor();
  }));

test("an analysis that does not end blocks no edit, and each edit restarts it", () =>
  visit(
    linkTo(SUDOKU),
    async (user) => {
      await user.beginEditing();
      await user.verdict("One solution…");
      await user.write(1, "1");
      await user.holds(1, "the given 1");
      await user.verdict("No solution");
    },
    { stalls: "candidates" },
  ));

test("a draft is shared as our link and as SudokuPad's, or says why not", () =>
  visit(linkTo(SUDOKU), async (user) => {
    await user.beginEditing();
    await user.page.getByRole("textbox", { name: "Title" }).fill("Gift");
    await user.keys("Enter");
    await user.titled("Setting: Gift");
    const [ours, theirs] = [await user.link(), await user.link("SudokuPad link")];
    assert.match(theirs, /^https:\/\/sudokupad\.app\//);
    for (const link of [ours, theirs]) {
      await user.paste(KENKEN);
      await user.titled("Theirs");
      await user.paste(link);
      await user.titled("Gift");
      await user.holds(6, "the given 2");
    }
    await user.paste(KENKEN);
    await user.titled("Theirs");
    await user.press("Link");
    await user.page.getByText("A SudokuPad link cannot hold").waitFor();
  }));

/** What to drag over and type for the tools that their gesture's usual cells and examples do not fit. */
const SPECIAL = {
  boxes: { inputs: { rows: "1", columns: "2" } },
  jigsaw: {
    lists: [
      [0, 1, 2, 6],
      [3, 7, 11, 15],
      [4, 5, 9, 10],
    ],
  },
  piece: { lists: [[0, 1, 2, 6]] },
  littlekiller: { lists: [[2, 5]] },
  weighted: { lists: [[0, 1]] },
  automaton: { inputs: { starts: "0", accepting: "0", edges: "0:0:1:2 0:0" } },
};
const USUAL = {
  whole: [],
  cell: [[5]],
  outside: [[1]],
  pair: [[0, 1]],
  cells: [[0, 1, 2]],
  lists: [
    [0, 1],
    [8, 9],
  ],
};

test("every rule of the registry is drawn, and then opened from its link and played", () =>
  visit(
    linkTo("4\n....\n....\n....\n....\n. B 2\nodd r3c1\n"),
    async (user, { openTab }) => {
      const { page } = user;
      const { tools } = await page.evaluate(async () =>
        (await import("./client.js")).quick.ask("catalogue"),
      );
      assert.ok(tools.length > 55);
      const player = await openTab(address);
      await user.beginEditing();
      const before = await user.cluesListed();
      for (const { keyword, name, gesture, gathers, inputs } of tools) {
        const special = SPECIAL[keyword] ?? {};
        await user.useTool(name);
        if (gathers) await page.getByLabel(/^Include The odd/).check();
        for (const cells of special.lists ?? USUAL[gesture]) await user.drag(...cells);
        for (const input of inputs.filter(({ kind }) => kind === "text"))
          await page
            .locator("#inputs")
            .getByLabel(input.name)
            .fill(special.inputs?.[input.name] ?? input.example);
        const isDrawn =
          ["pair", "cells"].includes(gesture) &&
          !gathers &&
          !inputs.some(({ kind }) => kind === "text");
        if (!isDrawn) await user.press(inputs.some(({ kind }) => kind === "value") ? "2" : "Add");
        await page.waitForFunction(
          (before) =>
            String(
              [...document.querySelectorAll("#clues .name")].map((clue) => clue.textContent).sort(),
            ) !== before || document.querySelector("#message.alarm"),
          String(before),
        );
        assert.equal(
          await page.locator("#message.alarm").count(),
          0,
          `${name}: ${await user.told("")}`,
        );

        await page.getByRole("textbox", { name: "Title" }).fill(keyword);
        await user.keys("Enter");
        await player.page.goto(await user.link());
        await player.titled(new RegExp(`^${keyword.replace("+", "\\+")}$`));
        assert.equal(
          await player.page.locator("#picture").innerHTML(),
          await page.locator("#picture").innerHTML(),
        );
        await player.write(15, "3");
        await player.holds(15, "holds 3");

        await user.cell(0).focus();
        await user.keys("Control+z", "Control+z");
        await page.waitForFunction(() => document.querySelector("#undo").disabled);
      }
    },
    DESKTOP,
  ));
