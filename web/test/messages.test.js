// What the page says is true, and a failure or a Cancel breaks nothing else.

import assert from "node:assert/strict";
import { test } from "node:test";
import { KENKEN, SUDOKU, address, linkTo, visit } from "./browser.js";

test("Solve is no win, and says whether there are other solutions", () =>
  visit(linkTo("2\n..\n..\n"), async (user) => {
    await user.solve();
    await user.told("several solutions");
    await user.page.getByText("Filled in by Solve").waitFor();
    await user.paste(SUDOKU);
    await user.holds(15, "row 4");
    await user.solve();
    await user.told("the puzzle's one solution");
    await user.page.getByText("Filled in by Solve").waitFor();
    assert.doesNotMatch(await user.page.locator("body").innerText(), /Solved/);
  }));

test("Check tells every mistake, and Explain names what it leaves out", () =>
  visit(linkTo(SUDOKU), async (user) => {
    await user.write(1, "4");
    await user.write(14, "1");
    await user.write(8, "3");
    await user.write(3, "c", "4");
    await user.press("Check");
    const told = await user.told("There are mistakes");
    for (const mistake of [
      "4 at row 1, column 2",
      "1 at row 4, column 3",
      "Row 3 repeats 3",
      "marks at row 1, column 4 lack",
    ])
      assert.ok(told.includes(mistake), told);

    await user.press("Explain");
    await user.told(
      "Your 4 at row 1, column 2, 3 at row 3, column 1 and 1 at row 4, column 3 are wrong",
    );
    await user.told("Your marks at row 1, column 4 lack the right value");
    await user.press("Back to the game");
    await user.holds(1, "holds 4");
  }));

test("a bad paste keeps its text, and gets advice that fits the page", () =>
  visit(address, async (user) => {
    for (const [text, advice] of [
      ["2\nAA\n..\nA & 3", "Line 4, column 3: unknown operator `&`"],
      ["what is this?", "the Format list"],
      [`${address}#v=2&check=0&puzzle=2%0A..%0A..%0A`, "this link was cut short"],
    ]) {
      await user.paste(text);
      await user.page.getByRole("alert").filter({ hasText: advice }).waitFor();
      assert.equal(await user.page.getByLabel("Or paste").inputValue(), text);
      await user.press("Close");
    }
  }));

test("the page's own links can be pasted", () =>
  visit(linkTo(KENKEN), async (user) => {
    for (const link of [await user.link(), linkTo(KENKEN)]) {
      await user.paste(SUDOKU);
      await user.titled("4×4 puzzle");
      await user.paste(link);
      await user.titled("Theirs");
    }
  }));

test("a user's text stays text, and a link's warnings are shown", () =>
  visit(linkTo(`<b>Bold</b> & co\n${SUDOKU}`), async (user) => {
    await user.titled("<b>Bold</b> & co");
    const grid = Array.from({ length: 4 }, () => [{}, {}, {}, {}]);
    const thermometer = [{ lines: [["R1C1", "R1C2", "R1C3"]] }];
    await user.paste(JSON.stringify({ size: 4, ruleset: "Cats are even.", grid, thermometer }));
    await user.told("The link has rules text");
    await user.page.getByText("A grey thermometer").waitFor();
    await user.returnTo("<b>Bold</b> & co");
    await user.titled("<b>Bold</b> & co");
  }));

for (const file of ["engine_bg.wasm", "worker.js"])
  test(`one failed download of ${file} needs no reload`, () =>
    visit(
      linkTo(KENKEN),
      async (user) => {
        await user.told("The engine could not be loaded");
        await user.press("Try again");
        await user.titled("Theirs");
        await user.ready();

        await user.page.route("**/worker.js", (route) => route.abort(), { times: 1 });
        await user.press("Hint");
        await user.told("The engine could not be loaded");
        await user.press("Hint");
        await user.told(/^Look at/);
      },
      { prepare: (context) => context.route(`**/${file}`, (route) => route.abort(), { times: 1 }) },
    ));

test("Cancel ends a search, and the next one works", () =>
  visit(
    linkTo(SUDOKU),
    async (user) => {
      await user.solve();
      await user.press("Cancel");
      await user.told("Cancelled.");
      await user.press("Hint");
      await user.told(/^Look at/);
    },
    { stalls: "solve" },
  ));

test("Cancel leaves an open explanation working", () =>
  visit(
    linkTo(SUDOKU),
    async (user) => {
      await user.press("Explain");
      await user.told("Step 1 of 12");
      await user.press("New puzzle");
      await user.press("Start");
      await user.press("Cancel");
      await user.told("Cancelled.");
      await user.press("Next step");
      await user.told("Step 2 of 12");
    },
    { stalls: "generate" },
  ));

test("typing and asking while a puzzle is made lose neither puzzle", () =>
  visit(
    linkTo(`Mine\n${SUDOKU}`),
    async (user, { release }) => {
      await user.choose("kenken", "5", "medium");
      await user.press("Start");
      await user.page.getByText("Making a puzzle").waitFor();
      await user.write(1, "2", "h");
      await user.told(/^Look at/);
      release();
      await user.titled("Medium 5×5 kenken");
      await user.returnTo("Mine");
      await user.holds(1, "holds 2");
    },
    { stalls: "generate" },
  ));

test("a move that stops a search says so", () =>
  visit(
    linkTo(SUDOKU),
    async (user) => {
      await user.press("Hint");
      await user.button("Cancel").waitFor();
      await user.write(1, "2");
      await user.told("The search was stopped");
    },
    { stalls: "hint" },
  ));
