// A real browser on the built page, for the tests of the file that imports this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { startServer } from "./server.js";

let server, browser;
export let address;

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
export async function visit(url, play) {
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
    /** Reloads with `text` as the saved game, and with the game's timer stopped. */
    async resume(text) {
      await page.addInitScript((text) => {
        localStorage.setItem("kenken.game", text);
        window.setInterval = () => 0;
      }, text);
      await page.reload();
      await user.ready();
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
