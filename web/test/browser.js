// A real browser on the built page, for the tests of the file that imports this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { startServer } from "./server.js";
import { User } from "./user.js";

const server = await startServer();
const executablePath =
  process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
const browser = await chromium.launch({ executablePath });

after(async () => {
  await browser.close();
  server.stop();
});

export const address = server.address;

/** A link of version 1, which needs no checksum. */
export const linkTo = (text) => `${address}#${new URLSearchParams({ v: "1", puzzle: text })}`;

export const example = (name) => readFileSync(`../puzzles/${name}`, "utf8");

export const SUDOKU = "1.....2..3.....4";
export const SUDOKU_SOLVED = "1243342143122134";
export const KENKEN =
  "4\nAAAB\nCCDB\nEFDG\nEFGG\nA * 24\nB / 2\nC * 4\nD - 1\nE / 2\nF - 2\nG + 8\ntitle Theirs\n";

/**
 * Runs `play` in a fresh profile, which must log no error and ask no other host. Any options but
 * these are Playwright's.
 * - `stalls`: the engine's action that waits for `release`, since a real search ends too soon.
 * - `prepare`: gets the profile before the page loads, and may make requests fail.
 */
export async function visit(url, play, { stalls, prepare, ...options } = {}) {
  const viewport = { width: 390, height: 800 };
  const context = await browser.newContext({ viewport, serviceWorkers: "block", ...options });
  context.setDefaultTimeout(20_000);
  const faults = [];
  const isExpected = (message) => prepare && message.text().startsWith("Failed to load resource");
  context.on(
    "console",
    (message) => message.type() === "error" && !isExpected(message) && faults.push(message.text()),
  );
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on(
    "request",
    (request) => request.url().startsWith(new URL(url).origin) || faults.push(request.url()),
  );

  const release = stalls && (await stall(context, stalls));
  await prepare?.(context);
  const openTab = async (url, waits = true) => {
    const user = new User(await context.newPage());
    await user.page.goto(url);
    if (waits) await user.ready();
    return user;
  };
  try {
    await play(await openTab(url, !prepare), { context, openTab, release });
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

async function stall(context, action) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const gate = `addEventListener("message", ({ data }) => {
    if (!String(data).includes('"action":"${action}"')) return;
    const request = new XMLHttpRequest();
    request.open("GET", "gate", false);
    request.send();
  });`;
  const body = gate + readFileSync("dist/worker.js", "utf8");
  await context.route("**/worker.js", (route) =>
    route.fulfill({ contentType: "text/javascript", body }),
  );
  await context.route("**/gate", (route) =>
    released.then(() => route.fulfill({ body: "" })).catch(() => {}),
  );
  return release;
}
