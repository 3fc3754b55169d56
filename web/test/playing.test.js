// Playing, by pointer and by keys.

import assert from "node:assert/strict";
import { test } from "node:test";
import { KENKEN, SUDOKU, SUDOKU_SOLVED, address, example, linkTo, visit } from "./browser.js";

const marked = (user, kind) =>
  user.page
    .getByRole("gridcell")
    .evaluateAll(
      (cells, kind) => [...cells.keys()].filter((cell) => cells[cell].classList.contains(kind)),
      kind,
    );

test("a new puzzle is finished by hints alone, and the win shows on the board", () =>
  visit(address, async (user) => {
    await user.choose("kenken", "4", "medium");
    await user.press("Start");
    await user.titled("Medium 4×4 kenken");
    while ((await user.values()).includes(".")) {
      await user.keys("h");
      await user.told(/^Look at/);
      await user.keys("h", "h");
      assert.doesNotMatch(await user.told("Look at"), /r\dc\d/);
      await user.keys("h");
    }
    await user.page
      .locator("#banner")
      .getByText(/^Solved in \d:\d\d!$/)
      .waitFor();
    const time = await user.page.getByRole("timer").innerText();
    await user.page.waitForTimeout(2100);
    assert.equal(await user.page.getByRole("timer").innerText(), time);
  }));

test("a full grid that breaks a rule is no win", () =>
  visit(linkTo(SUDOKU), async (user) => {
    for (const value of SUDOKU_SOLVED.replace("12", "14"))
      await user.keys(
        value,
        "ArrowRight",
        ...((await user.page.locator(".selected:first-child").count()) ? ["ArrowDown"] : []),
      );
    await user.told("The grid is full, but it breaks a rule");
    assert.ok(await user.page.locator("#banner").isHidden());
  }));

test("a hint names cells by letters on the grid, draws its evidence, and goes on from the marks", () =>
  visit(
    linkTo("4\nABBC\nADDC\nEEDF\nEGGF\nA - 1\nB + 5\nC * 12\nD + 7\nE * 12\nF + 3\nG - 1\n"),
    async (user) => {
      for (const label of ["Hint", "Why?", "The result"]) await user.press(label);
      const first = await user.told("fills no cell yet");
      await user.page.locator("#illustration .fill-struck").first().waitFor();
      const tags = await user.page
        .locator("#message .tag")
        .evaluateAll((chips) => chips.map((chip) => [chip.dataset.tag, chip.title]));
      assert.ok(tags.length > 0);
      for (const [tag, place] of tags)
        await user.page
          .locator(`#cells [data-tag=${tag}]`)
          .and(user.page.getByLabel(place))
          .waitFor();

      await user.press("Pencil it in");
      await user.page.locator("#cells .centre").first().waitFor();
      await user.press("Hint");
      await user.press("Why?");
      await user.press(/^The (value|result)$/);
      assert.notEqual(await user.told("Look at"), first);
    },
  ));

test("keys work after any button, whether it was clicked or tabbed to", () =>
  visit(linkTo(SUDOKU), async (user) => {
    await user.write(1, "3");
    for (const name of ["Check", "Hint", "Undo", "Erase", "Zoom", "Fill in candidates"]) {
      await user.press(name);
      await user.keys("2");
      await user.holds(1, "holds 2");
      await user.button("Games").focus();
      await user.keys("4");
      await user.holds(1, "holds 4");
    }
    await user.press("Check");
    await user.keys("ArrowRight", "Space", "3");
    await user.holds(2, "corner marks 3");
  }));

test("Check and the explanation's steps have keys", () =>
  visit(linkTo(SUDOKU), async (user) => {
    for (const [key, told] of [
      ["k", "No wrong entries"],
      ["e", "Step 1 of 12"],
      ["ArrowRight", "Step 2 "],
      ["End", "Step 12 "],
      ["ArrowLeft", "Step 11 "],
    ]) {
      await user.keys(key);
      await user.told(told);
    }
    await user.keys("2", "Escape");
    await user.inMode("playing");
    assert.equal((await user.values()).join(""), ".".repeat(16));
  }));

test("a letter that is a value is written, and Alt gives its command", () =>
  visit(linkTo("4\nH...\n..I.\n.J..\n...K\n. B 2\nsymbols HIJK\n"), async (user) => {
    await user.write(1, "k");
    await user.holds(1, "holds K");
    await user.keys("Alt+k");
    await user.told("There is a mistake");
  }));

test("several cells take corner marks, centre marks and colours, which Erase takes off in turn", () =>
  visit(linkTo(SUDOKU), async (user) => {
    await user.drag(1, 2, 7);
    await user.keys("Shift+Digit3", "Control+Digit4", "Control+Digit2");
    await user.press("Colour");
    await user.press("6 blue");
    for (const cell of [1, 2, 7])
      await user.holds(cell, /coloured blue, corner marks 3, marks 2 4$/);
    await user.isEmpty(3);

    await user.press("Value");
    await user.press("Select several");
    await user.click(user.cell(2));
    assert.deepEqual(await marked(user, "selected"), [1, 7]);
    for (const left of [/blue, corner marks 3$/, /blue$/, /column 2$/]) {
      await user.keys("Delete");
      await user.holds(1, left);
    }
    await user.holds(2, /marks 2 4$/);
  }));

test("candidates are filled in, and equal values and conflicts show", () =>
  visit(linkTo(SUDOKU), async (user) => {
    await user.press("Fill in candidates");
    await user.holds(1, /marks 2 4$/);
    await user.write(2, "2");
    await user.holds(6, "in conflict");
    assert.deepEqual(await marked(user, "conflict"), [2, 6]);
    await user.write(12, "2");
    assert.deepEqual(await marked(user, "equal"), [2, 6, 12]);
    await user.write(2, "Delete");
    await user.holds(2, /column 3, marks 3 4$/);
  }));

test("a pause hides the grid, stops the clock and takes no moves", () =>
  visit(linkTo(SUDOKU), async (user) => {
    await user.write(1, "p", "2");
    assert.ok(await user.page.locator("#picture").isHidden());
    const time = await user.page.getByRole("timer").innerText();
    await user.page.waitForTimeout(2100);
    assert.equal(await user.page.getByRole("timer").innerText(), time);
    await user.press("Resume");
    await user.isEmpty(1);
    await user.keys("2");
    await user.holds(1, "holds 2");
  }));

test("each puzzle shows its rules", () =>
  visit(linkTo(KENKEN), async (user) => {
    await user.page.getByText("In a ÷ cage").waitFor();
    for (const [file, rule] of [
      ["futoshiki.dat", "A sign opens"],
      ["killer.dat", "No value repeats in a cage"],
      ["towers.dat", "towers"],
      ["diagonals.dat", "diagonal holds"],
      ["antiknight.dat", "knight"],
    ]) {
      await user.paste(example(file));
      await user.page.locator("#rules").getByText(rule).waitFor();
    }
  }));

test("print gives a blank copy with its rules, unless the entries are asked for", () =>
  visit(linkTo(KENKEN), async (user) => {
    const isPrinted = async (selector) => {
      await user.page.emulateMedia({ media: "print" });
      const isVisible = await user.page.locator(selector).first().isVisible();
      await user.page.emulateMedia({ media: "screen" });
      return isVisible;
    };
    await user.write(0, "4");
    await user.press("Explain");
    await user.inMode("explaining");
    assert.deepEqual(
      [
        await isPrinted("#picture svg"),
        await isPrinted("#rules"),
        await isPrinted("#illustration svg"),
      ],
      [true, true, false],
    );
    await user.press("Back to the game");
    assert.equal(await isPrinted("#cells .value"), false);
    await user.press("More");
    await user.page.getByLabel("Print my entries too").check();
    assert.equal(await isPrinted("#cells .value"), true);
  }));

test("another program's saved game brings its position", () =>
  visit(address, async (user) => {
    await user.paste("[Puzzle]\n1...\n..2.\n.3..\n...4\n[State]\n12..\n..2.\n.3..\n...4");
    await user.holds(1, "holds 2");
  }));

test("a white dot is white and a black one black on a dark screen", () =>
  visit(
    linkTo("3\n...\n...\n...\nwhite r1c1 r1c2\nblack r3c1 r3c2\n"),
    async (user) => {
      const fills = await user.page
        .locator("#picture circle")
        .evaluateAll((dots) => dots.map((dot) => getComputedStyle(dot).fill));
      assert.deepEqual([fills[1], fills[3]], ["rgb(255, 255, 255)", "rgb(0, 0, 0)"]);
    },
    { colorScheme: "dark" },
  ));

test("marks stay in sight: the puzzle's beside the player's, and the player's beside a hint", () =>
  visit(linkTo("4\n1...\n..2.\n.3..\n...4\n. B 2\nmarks r4c3 1 3\n"), async (user) => {
    await user.write(14, "c", "3");
    const marks = () =>
      user
        .cell(14)
        .locator("span:visible")
        .evaluateAll((spans) => spans.map((span) => span.dataset.text));
    assert.deepEqual(await marks(), ["13", "3"]);
    await user.write(11, "x", "2", "h");
    await user.told("Look at");
    await user.keys("h", "h");
    await user.page.locator("#illustration svg").waitFor();
    assert.ok(await user.cell(11).locator(".corner").isVisible());
  }));

test("the arrows move after a click on the rules", () =>
  visit(linkTo(SUDOKU), async (user) => {
    await user.click(user.page.locator("#rules"));
    await user.keys("ArrowDown", "3");
    await user.holds(4, "holds 3");
  }));
