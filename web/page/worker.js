// Runs the engine off the page's thread.

import init, { Session } from "./engine.js";

const session = init().then(() => new Session());

onmessage = async (/** @type {MessageEvent<string>} */ { data }) => {
  try {
    postMessage({ answer: JSON.parse((await session).handle(data)) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
