// The page's side of a worker that runs the engine.

/** @import { Answers } from "./types.js" */

/** A question that was withdrawn. Nobody needs to be told. */
export class Withdrawn extends Error {}

/** The engine is out of reach. That says nothing about the question, which may be asked again. */
export class Unavailable extends Error {
  constructor() {
    super("The engine could not be loaded. Check the connection, and try again.");
  }
}

/**
 * It is compiled once, so that a worker restarts in a moment.
 * @type {Promise<WebAssembly.Module> | undefined}
 */
let compiled;

async function compile() {
  try {
    return await WebAssembly.compile(await (await fetch("engine_bg.wasm")).arrayBuffer());
  } catch {
    compiled = undefined;
    throw new Unavailable();
  }
}

export class Client {
  /** @type {Worker | undefined} */
  #worker;

  /**
   * The worker answers in order.
   * @type {{ resolve: (answer: any) => void, reject: (error: Error) => void }[]}
   */
  #waiting = [];

  /**
   * @template {keyof Answers} Action
   * @param {Action} action
   * @param {object} fields
   * @returns {Promise<Answers[Action]>}
   */
  ask(action, fields = {}) {
    this.#worker ??= this.#start();
    this.#worker.postMessage(JSON.stringify({ action, ...fields }));
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** Ends a search that is running. An idle worker is kept. */
  withdraw() {
    if (this.#waiting.length > 0) this.close();
  }

  /**
   * Ends the worker. The next question starts another.
   * @param {Error} reason
   */
  close(reason = new Withdrawn()) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }

  #start() {
    const worker = new Worker("worker.js", { type: "module" });
    const fail = (/** @type {Error} */ reason) => worker === this.#worker && this.close(reason);
    (compiled ??= compile()).then((module) => worker.postMessage(module), fail);
    worker.onerror = () => fail(new Unavailable());
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      if ("crash" in data) return fail(new Error(`The engine stopped: ${data.crash}`));
      const asked = this.#waiting.shift();
      if ("refusal" in data) asked?.reject(new Error(data.refusal.trimEnd()));
      else asked?.resolve(data.answer);
    };
    return worker;
  }
}

/** For questions that take no search. It is never cancelled, so no edit is lost with it. */
export const quick = new Client();
