// The page as an installed program: its size, its life offline, and its updates.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  cpSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { KENKEN, SUDOKU, address, visit } from "./browser.js";
import { TOOL, startServer } from "./server.js";

const ENGINE = resolve("target/wasm/wasm32-unknown-unknown/small/engine.wasm");
const INSTALLING = { serviceWorkers: "allow" };

const isKept = (user) => user.page.waitForFunction(() => navigator.serviceWorker.controller);

/** A host of the test's own, which it may change or shut down. */
async function ownHost(context) {
  const folder = mkdtempSync(join(tmpdir(), "kenken-"));
  for (const part of ["dist", "page", "package", "offline"])
    cpSync(part, join(folder, part), { recursive: true });
  const server = await startServer(folder);
  context.after(() => {
    server.stop();
    rmSync(folder, { recursive: true });
  });
  return { folder, ...server };
}

test("the whole page is under 1.2 MB gzipped, and its engine uses SIMD", () => {
  const files = readdirSync("dist").filter((name) => !name.endsWith(".d.ts"));
  const bytes = files.reduce(
    (sum, name) => sum + gzipSync(readFileSync(join("dist", name))).length,
    0,
  );
  assert.ok(bytes < 1_200_000, `${bytes} bytes`);
  const engine = new WebAssembly.Module(readFileSync("dist/engine_bg.wasm"));
  const [features] = WebAssembly.Module.customSections(engine, "target_features");
  assert.match(Buffer.from(features).toString(), /\+.simd128/s);
});

test("the browser finds the page fit to install", () =>
  visit(
    address,
    async (user, { context }) => {
      await isKept(user);
      const session = await context.newCDPSession(user.page);
      assert.deepEqual((await session.send("Page.getAppManifest")).errors, []);
      const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
      assert.deepEqual(
        installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
        [],
      );
    },
    INSTALLING,
  ));

test("after one visit it works with its host gone", async (context) => {
  const host = await ownHost(context);
  const play = async (user, { openTab }) => {
    await user.paste(SUDOKU);
    await user.titled("4×4 puzzle");
    await user.write(1, "2");
    await isKept(user);
    host.stop();
    await assert.rejects(async () => {
      for (;;) await fetch(host.address);
    });

    await user.press("Hint");
    await user.told(/^Look at/);
    await user.reload();
    await user.holds(1, "holds 2");
    await user.choose("towers", "4");
    await user.press("Start");
    await user.titled("Easy 4×4 towers");
    const link = `${host.address}index.html?from=mail#${new URLSearchParams({ v: 1, puzzle: KENKEN })}`;
    await (await openTab(link)).titled("Theirs");
  };
  await visit(host.address, play, INSTALLING);
});

test("an update waits until it is whole and is asked for, and keeps the game", async (context) => {
  const host = await ownHost(context);
  const play = async (user, { openTab }) => {
    await user.paste(SUDOKU);
    await user.titled("4×4 puzzle");
    await user.write(1, "2");
    await isKept(user);
    const other = await openTab(host.address);
    const versionOf = ({ page }) => page.evaluate(() => window.version ?? "old");
    const checkForUpdate = () =>
      user.page.evaluate(async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        const worker = registration.installing;
        if (worker) await new Promise((resolve) => worker.addEventListener("statechange", resolve));
        return registration.waiting !== null;
      });

    appendFileSync(join(host.folder, "page/dom.js"), 'window.version = "new";');
    execFileSync(TOOL, ["build", ENGINE], { cwd: host.folder });
    const changed = join(host.folder, "dist/dom.js");
    const whole = readFileSync(changed);
    cpSync("dist/dom.js", changed);
    assert.equal(await checkForUpdate(), false);

    writeFileSync(changed, whole);
    assert.equal(await checkForUpdate(), true);
    await user.reload();
    assert.equal(await versionOf(user), "old");
    await user.press("Update to the new version");
    for (const tab of [user, other]) {
      await tab.page.waitForFunction(() => window.version === "new");
      await tab.holds(1, "holds 2");
    }
    assert.equal(await user.page.evaluate(async () => (await caches.keys()).length), 1);
  };
  await visit(host.address, play, INSTALLING);
});
