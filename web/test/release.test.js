// Saved games and links as release 0.1.0 wrote them. Players keep these, so they never change here.

import assert from "node:assert/strict";
import { test } from "node:test";
import { address, visit } from "./browser.js";

const PLAYED = String.raw`{"version":1,"text":"4\n....\nC...\nEE..\n....\nE * 6\ncage distinct + 4 r4c2 r4c1 r4c3\nmarks r3c1 A D\n. B 2\njigsaw\nEEFF\nEEFF\nGGGG\nHHHH\ndiagonals\nregion r1c1 r2c2 r3c3\ngreater r2c2 r2c1\nadjacent r2c3 r2c4\napart r2c2 r2c3\ntowers left 4 . . .\nvalues 0 1 2 3\nsymbols ABCD\ntitle Every rule\n","entries":[0,1,null,null,null,null,null,null,null,null,null,null,null,null,null,2],"marks":[[],[],[3,2],[],[],[],[],[],[],[],[],[],[],[],[],[]],"editing":"","seconds":754}`;
const BEING_ENTERED = String.raw`{"version":1,"text":"4\nAA..\n....\n....\n....\nA + 3\n. B 2\nkiller\n","entries":[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null],"marks":[[],[],[],[],[],[],[],[],[],[],[],[],[],[],[],[]],"editing":"killer","seconds":0}`;
const LINK =
  "#v=1&puzzle=6%0AAABBCC%0ADEEFFG%0ADHHIJG%0AKKLIJM%0ANNLOOM%0APPQQRS%0AA+%2B+3%0AB+*+12%0AC+-+1%0AD+%2F+2%0AE+%25+1%0AF+%2F+2%0AG+%5E+81%0AH+%7C+3%0AI+%5E+32%0AJ+%2F+2%0AK+%3F+30%0AL+%2F+2%0AM+%7C+5%0AN+%25+0%0AO+%3F%2B*+10%0AP+-+2%0AQ+*+15%0AR+%3D+1%0AS+%3D+2%0Acage+%5E+28430288029929701376+r1c2+r1c5+r1c6%0Acage+distinct+*+12+r1c1+r2c1+r5c1%0Acage+*+30+r2c2+r2c3%0Acage+-+1+r4c4+r4c5%0Agiven+r1c3+3%0Atitle+Zo%C3%AB%27s+1%2B1+%26+100%25%0A";

/** Solves the puzzle, whose cells that are not given must then hold `symbols`. */
async function assertSolution(user, symbols) {
  await user.press("Solve");
  await user.told("Solved!");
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
    await user.page.getByLabel("Clue").waitFor();
  }));

test("a link of version 1 opens its puzzle", () =>
  visit(address + LINK, async (user) => {
    await user.titled("Zoë's 1+1 & 100%");
    await assertSolution(user, "12.456 456123 231564 564231 312645 6453..");
  }));
