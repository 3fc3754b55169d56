// Node cannot fetch a file. It loads the engine at once, so there `init` has nothing left to do.

import { readFileSync } from "node:fs";
import { init } from "./kenken.js";

await init(readFileSync(new URL("engine_bg.wasm", import.meta.url)));

export * from "./kenken.js";
