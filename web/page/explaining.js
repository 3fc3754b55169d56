// The mode that steps through a solution. It cannot change the game.

/** @import { Client } from "./client.js" */
/** @import { Answers, Mode } from "./types.js" */

import { board } from "./board.js";
import { button } from "./dom.js";
import { say } from "./message.js";

/** @implements {Mode} */
export class Explaining {
  name = /** @type {const} */ ("explaining");
  #index = 0;

  /**
   * @param {Client} client whose worker has the steps, and does nothing else
   * @param {Answers["explain"]} outline
   * @param {() => unknown} goBack
   */
  constructor(client, outline, goBack) {
    this.client = client;
    this.outline = outline;
    /** @type {Mode["commands"]} */
    this.commands = {
      step: (offset) => this.#show(this.#index + Number(offset)),
      back: goBack,
    };
  }

  enter() {
    for (const kind of /** @type {const} */ (["selected", "equal", "conflict"]))
      board.mark(kind, []);
    button("forward").focus();
    return this.#show(0);
  }

  leave() {
    this.client.close();
    board.illustrate(null);
  }

  /** @param {number} wanted */
  async #show(wanted) {
    const { count, omissions } = this.outline;
    const number = (this.#index = Math.max(0, Math.min(count - 1, wanted)));
    const { sentence, name, picture } = await this.client.ask("step", { number });
    board.illustrate(picture);
    say([...(number === 0 ? omissions : []), `Step ${number + 1} of ${count}: ${name}`, sentence]);
  }
}
