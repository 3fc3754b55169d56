// Asks the page's server for files, with no browser.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Agent, get } from "node:http";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { startServer } from "./server.js";

/** Starts a server for one test, and returns a way to ask it on connections that stay open. */
async function clientFor(context) {
  const [server, agent] = [await startServer(), new Agent({ keepAlive: true })];
  context.after(server.stop);
  return async (path) => {
    const [response] = await once(get(server.address, { path, agent }), "response");
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  };
}

// A browser opens several connections at once. A server that queues one behind the others leaves
// the page loading for ever. That is a race, so it gets several fresh servers to show itself on.
test("a burst of connections is answered in full", { timeout: 30_000 }, async (context) => {
  for (let round = 0; round < 20; round++) {
    const ask = await clientFor(context);
    await ask("/");
    const replies = await Promise.all(Array.from({ length: 8 }, () => ask("/dom.js")));
    for (const { body } of replies) assert.equal(body, readFileSync("page/dom.js", "utf8"));
  }
});

test("the page's files are served by type, and are not cached past a rebuild", async (context) => {
  const ask = await clientFor(context);
  for (const [path, type] of [
    ["/?from=home", "text/html"],
    ["/main.js", "text/javascript"],
    ["/style.css", "text/css"],
    ["/engine_bg.wasm", "application/wasm"],
  ]) {
    const { status, headers } = await ask(path);
    assert.deepEqual(
      [status, headers["content-type"], headers["cache-control"]],
      [200, type, "no-store"],
    );
  }
});

test("nothing outside the page's folder is served", async (context) => {
  const ask = await clientFor(context);
  for (const path of ["/missing.js", "/../package.json", "/%2e%2e/package.json"])
    assert.equal((await ask(path)).status, 404, path);
});
