import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";

export const TOOL = resolve("target/debug/tool");

/** Serves the page that is built in a folder, on a free port. Run `web/run --build-only` first. */
export async function startServer(cwd = ".") {
  const child = spawn(TOOL, ["serve", "0"], { cwd, stdio: ["ignore", "pipe", "inherit"] });
  const address = String(await once(child.stdout, "data")).match(/http\S+/)[0];
  return { address, stop: () => child.kill() };
}
