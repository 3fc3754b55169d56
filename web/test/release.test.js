// Saved games and links as releases wrote them. Players keep these, so they never change here.

import assert from "node:assert/strict";
import { test } from "node:test";
import { address, visit } from "./browser.js";

const PLAYED = String.raw`{"version":1,"text":"4\n....\nC...\nEE..\n....\nE * 6\ncage distinct + 4 r4c2 r4c1 r4c3\nmarks r3c1 A D\n. B 2\njigsaw\nEEFF\nEEFF\nGGGG\nHHHH\ndiagonals\nregion r1c1 r2c2 r3c3\ngreater r2c2 r2c1\nadjacent r2c3 r2c4\napart r2c2 r2c3\ntowers left 4 . . .\nvalues 0 1 2 3\nsymbols ABCD\ntitle Every rule\n","entries":[0,1,null,null,null,null,null,null,null,null,null,null,null,null,null,2],"marks":[[],[],[3,2],[],[],[],[],[],[],[],[],[],[],[],[],[]],"editing":"","seconds":754}`;
const BEING_ENTERED = String.raw`{"version":1,"text":"4\nAA..\n....\n....\n....\nA + 3\n. B 2\nkiller\n","entries":[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null],"marks":[[],[],[],[],[],[],[],[],[],[],[],[],[],[],[],[]],"editing":"killer","seconds":0}`;
const LINK =
  "#v=1&puzzle=6%0AAABBCC%0ADEEFFG%0ADHHIJG%0AKKLIJM%0ANNLOOM%0APPQQRS%0AA+%2B+3%0AB+*+12%0AC+-+1%0AD+%2F+2%0AE+%25+1%0AF+%2F+2%0AG+%5E+81%0AH+%7C+3%0AI+%5E+32%0AJ+%2F+2%0AK+%3F+30%0AL+%2F+2%0AM+%7C+5%0AN+%25+0%0AO+%3F%2B*+10%0AP+-+2%0AQ+*+15%0AR+%3D+1%0AS+%3D+2%0Acage+%5E+28430288029929701376+r1c2+r1c5+r1c6%0Acage+distinct+*+12+r1c1+r2c1+r5c1%0Acage+*+30+r2c2+r2c3%0Acage+-+1+r4c4+r4c5%0Agiven+r1c3+3%0Atitle+Zo%C3%AB%27s+1%2B1+%26+100%25%0A";

const SAVED_2 = String.raw`{"version":2,"mode":"playing","title":"Kept","kind":"","isSolved":false,"changed":1798600000000,"state":{"1":{"value":1,"centre":[1,3]},"2":{"centre":[2],"corner":[3],"colours":[0,5]},"text":"4\n1...\n..2.\n.3..\n...4\n. B 2\ntitle Kept\n"},"past":[{"1":{}},{"1":{"centre":[1,3]}}],"future":[{"3":{"value":2}}]}`;
const LINK_2 =
  "#v=2&check=9de20a91&puzzle=4%0AAAAA%0A....%0A....%0ABB..%0AA+%2B+10%0AB+%2A+12%0Atitle+Zo%C3%AB%5F1%0A";

/** Solves the puzzle, whose cells that are not given must then hold `symbols`. */
async function assertSolution(user, symbols) {
  await user.solve();
  await user.told("the puzzle's one solution");
  for (const [cell, symbol] of [...symbols.replaceAll(" ", "")].entries())
    if (symbol !== ".") await user.holds(cell, `holds ${symbol}`);
}

test("a saved game of version 1 has its puzzle, entries, marks and time", () =>
  visit(address, async (user) => {
    await user.resume(PLAYED);
    await user.titled("Every rule");
    await user.holds(0, "holds A");
    await user.holds(1, "holds B");
    await user.holds(15, "holds C");
    await user.holds(2, /marks (D C|C D)$/);
    assert.equal(await user.page.getByRole("timer").innerText(), "12:34");
    await assertSolution(user, "ABCD .DAB DCBA BADC");
  }));

test("a saved game of version 1 goes on being entered", () =>
  visit(address, async (user) => {
    await user.resume(BEING_ENTERED);
    await user.titled(/killer/);
    await user.holds(1, "3+");
    await user.page.getByLabel("Clue", { exact: true }).waitFor();
  }));

test("a link of version 1 opens its puzzle", () =>
  visit(address + LINK, async (user) => {
    await user.titled("Zoë's 1+1 & 100%");
    await assertSolution(user, "12.456 456123 231564 564231 312645 6453..");
  }));

test("a saved game of version 1 stays in the list, and a later format is kept aside", () =>
  visit(address, async (user) => {
    await user.resume(PLAYED);
    await user.write(3, "d");
    await user.reload();
    await user.holds(3, "holds D");

    for (const later of ['{"version":2}', "{broken"]) {
      await user.resume(later);
      await user.told("kept aside");
      await user.holds(0, "holds A");
    }
    const stored = await user.page.evaluate(() => ({ ...localStorage }));
    assert.equal(stored["kenken.game.unread"], '{"version":2}');
    assert.equal(stored["kenken.game.unread+"], "{broken");
  }));

test("a saved game of version 2 has its position, its history and its time", () =>
  visit(address, async (user) => {
    await user.page.evaluate((saved) => {
      localStorage.setItem("kenken.saved.old", saved);
      localStorage.setItem("kenken.seconds.old", "3725");
      localStorage.setItem("kenken.saved.new", '{"version":3}');
    }, SAVED_2);
    await user.press("Games");
    await user.page.getByText("has left alone: 1").waitFor();
    await user.page.getByRole("button", { name: /^Kept 1 filled in, 1 marked · 1:02:05/ }).click();
    await user.holds(1, "holds 2");
    await user.holds(2, "coloured red blue, corner marks 4, marks 3");
    await user.keys("Control+y");
    await user.holds(3, "holds 3");
    await user.keys("Control+z", "Control+z");
    await user.holds(1, "marks 2 4");
  }));

test("a link of version 2 opens its puzzle", () =>
  visit(address + LINK_2, async (user) => {
    await user.titled("Zoë_1");
    await user.holds(3, "the 10+ cage");
  }));
