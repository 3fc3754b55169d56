// Runs the engine off the page's thread. It is sent the compiled engine, and requests as JSON.

import { Session } from "./engine.js";
import { init } from "./kenken.js";

/** @type {(module: WebAssembly.Module) => void} */
let deliver;
const session = new Promise((resolve) => (deliver = resolve)).then(init).then(() => new Session());

onmessage = async (/** @type {MessageEvent<string | WebAssembly.Module>} */ { data }) => {
  if (typeof data !== "string") return deliver(data);
  try {
    postMessage({ answer: JSON.parse((await session).handle(data)) });
  } catch (error) {
    // The engine throws its messages as strings. After anything else, its memory cannot be trusted.
    postMessage(typeof error === "string" ? { refusal: error } : { crash: String(error) });
  }
};
