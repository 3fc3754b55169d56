// Small screens, fingers and screen readers.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { SUDOKU, example, linkTo, visit } from "./browser.js";

const PHONE = { hasTouch: true, isMobile: true };

/** Each must be wholly on the screen, and inside the panel if that holds it. */
async function assertInView(user, ...selectors) {
  for (const selector of selectors) {
    const part = user.page.locator(selector).first();
    await part.waitFor();
    const shown = await part.evaluate(
      (part) =>
        new Promise((resolve) =>
          new IntersectionObserver(([entry]) => resolve(entry.intersectionRatio)).observe(part),
        ),
    );
    assert.ok(shown > 0.99, `${shown} of ${selector} is in view`);
  }
  assert.ok(await user.page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
  const { width } = await user.page.locator("#board").boundingBox();
  assert.ok(width >= 250, `the board is ${width} px wide`);
}

for (const [width, height] of [
  [360, 640],
  [375, 553],
  [640, 360],
  [667, 331],
])
  test(`at ${width}×${height} the board, keypad, message and Cancel are in view`, () =>
    visit(
      linkTo(example("sudoku.dat")),
      async (user) => {
        await user.press("Hint");
        await user.told(/^Look at/);
        await assertInView(user, "#board", "#keys", "#controls", "#message p");
        await user.press("Why?");
        await user.press("The value");
        await assertInView(user, "#board", "#message p:last-child");
        await user.paste(example("sudoku16.dat"));
        await user.holds(255, "row 16");
        await user.solve();
        await assertInView(user, "#board", "#keys", "#controls", "button.cancel");
        await user.paste("1\n.\n");
        await user.titled("1×1");
        await user.press("1");
        await assertInView(user, "#banner", "#message p");
        await user.beginSetting("sudoku", "9");
        await assertInView(user, "#board", "#keys", "#controls", "#verdict");
      },
      { viewport: { width, height }, stalls: "solve", ...PHONE },
    ));

test("a large grid zooms until its marks can be read, and scrolling it keeps the selection", () =>
  visit(
    linkTo(example("sudoku16.dat")),
    async (user, { context }) => {
      await user.press("Fill in candidates");
      await user.holds(0, "marks");
      await user.press("Zoom");
      await user.press("Zoom");
      const sizes = await user.page
        .locator("#cells .centre")
        .evaluateAll((marks) => marks.map((mark) => parseFloat(getComputedStyle(mark).fontSize)));
      assert.ok(Math.min(...sizes) >= 9, `the smallest marks are ${Math.min(...sizes)} px`);

      const session = await context.newCDPSession(user.page);
      const touch = (type, touchPoints) =>
        session.send("Input.dispatchTouchEvent", { type, touchPoints });
      await touch("touchStart", [{ x: 300, y: 300 }]);
      for (let step = 1; step <= 10; step++)
        await touch("touchMove", [{ x: 300 - 15 * step, y: 300 - 15 * step }]);
      await touch("touchEnd", []);
      await user.page.waitForFunction(() => document.querySelector("#stage").scrollTop > 50);
      assert.deepEqual(
        await user.page
          .locator(".selected")
          .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel.slice(0, 16))),
        ["row 1, column 1,"],
      );

      // A tap during a fling only stops it.
      await user.page.waitForTimeout(1500);
      await user.cell(120).tap();
      await user.cell(120).and(user.page.locator(".selected")).waitFor();
    },
    { viewport: { width: 360, height: 640 }, ...PHONE },
  ));

for (const [colorScheme, viewport] of [
  ["light", { width: 360, height: 640 }],
  ["dark", { width: 1280, height: 800 }],
])
  test(`axe-core finds nothing in any mode or dialog, ${colorScheme} and ${viewport.width} px wide`, () =>
    visit(
      linkTo(SUDOKU),
      async (user) => {
        await user.page.evaluate(axe.source);
        const audit = async (state) => {
          const { violations } = await user.page.evaluate(() => window.axe.run());
          const found = violations.map(
            ({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`,
          );
          assert.deepEqual(found, [], state);
        };
        await user.write(1, "1");
        await user.write(2, "v", "3", "c", "4", "1", "x", "1", "2", "3", "v", "k");
        await user.told("mistake");
        await audit("playing");
        for (const name of ["New puzzle", "Games", "Link", "Keys", "Solve", "Pause", "Explain"]) {
          await user.press(name);
          await user.page.locator("dialog[open], .paused, [data-mode=explaining]").waitFor();
          await audit(name);
          await user.keys(name === "Pause" ? "p" : "Escape");
        }
        await user.press("Edit the puzzle");
        await user.verdict("One solution.");
        for (const tool of ["Given", "Cage", "Indexing cells", "One of some clues"]) {
          await user.useTool(tool);
          await audit(tool);
        }
      },
      { colorScheme, viewport },
    ));

test("a screen reader meets a grid of named cells, and hears each move", () =>
  visit(linkTo("2\nAA\n..\nA + 3\n"), async (user) => {
    await user.cell(1).dispatchEvent("click");
    await user.keys("2");
    assert.equal(
      await user.page
        .getByRole("row")
        .first()
        .getByRole("gridcell", { selected: true })
        .getAttribute("aria-label"),
      "row 1, column 2, the 3+ cage at row 1 column 1, holds 2",
    );
    await user.page.getByRole("status").filter({ hasText: "holds 2" }).waitFor();
    assert.ok(await user.cell(1).evaluate((cell) => cell === document.activeElement));
  }));

test("a message that does not fit says that it goes on", () =>
  visit(
    linkTo(example("kenken6.dat")),
    async (user) => {
      for (const cell of [0, 1, 7, 14, 21, 28]) await user.write(cell, "4");
      assert.ok(await user.button("Read on ↓").isHidden());
      await user.press("Check");
      await user.button("Read on ↓").waitFor();
      await user.page
        .locator("#message p")
        .last()
        .evaluate((last) => last.scrollIntoView());
      await user.button("Read on ↓").waitFor({ state: "hidden" });
    },
    { viewport: { width: 375, height: 553 } },
  ));
