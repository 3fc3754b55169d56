// The page's side of the worker, and the shapes of the engine's answers.

/**
 * @typedef {{ text: string, title: string, symbols: string[], givens: boolean[], labels: string[], warnings: string[] }} Puzzle
 * @typedef {{ svg: string, frame: number[] }} Picture
 * @typedef {{ status: string, stages: string[], cells: number[], elimination: { picture: Picture, marks: number[][] } | null }} Remark
 * @typedef {{ name: string, sizes: number[], usual: number }} Kind
 * @typedef {object} Answers
 * @property {{ kinds: Kind[], levels: string[], formats: string[] }} catalogue
 * @property {Puzzle} generate
 * @property {Puzzle} read
 * @property {Puzzle} blank
 * @property {Puzzle} edit
 * @property {Picture} draw
 * @property {Remark} diagnose
 * @property {Remark} check
 * @property {Remark} hint
 * @property {number[]} solve
 * @property {number} explain
 * @property {{ sentence: string, name: string, picture: Picture }} step
 */

export class Client {
  /** @type {Worker | undefined} */
  #worker;

  /**
   * The worker answers in order.
   * @type {{ resolve: (answer: any) => void, reject: (error: Error) => void }[]}
   */
  #waiting = [];

  get isBusy() {
    return this.#waiting.length > 0;
  }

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

  /**
   * Ends the worker in mid-search. The next question starts another.
   * @param {string} reason
   */
  cancel(reason) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(new Error(reason));
  }

  #start() {
    const worker = new Worker("worker.js", { type: "module" });
    worker.onerror = () => this.cancel("The engine could not be loaded.");
    worker.onmessage = ({ data }) => {
      const asked = this.#waiting.shift();
      if ("error" in data) asked?.reject(new Error(data.error.trimEnd()));
      else asked?.resolve(data.answer);
    };
    return worker;
  }
}
