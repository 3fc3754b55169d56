import { spawn } from "node:child_process";
import { once } from "node:events";

/** Serves the built page on a free port. Run `web/run --build-only` first. */
export async function startServer() {
  const child = spawn("target/debug/tool", ["serve", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const address = String(await once(child.stdout, "data")).match(/http\S+/)[0];
  return { address, stop: () => child.kill() };
}
