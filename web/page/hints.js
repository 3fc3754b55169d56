// One hint, a stage at a time.

/** @import { Hint } from "./types.js" */

import { board } from "./board.js";
import { button } from "./dom.js";
import { say } from "./message.js";

export class Hints {
  /** @type {Hint | undefined} */
  #hint;
  #shown = 0;

  get hasMore() {
    return this.#hint !== undefined && this.#shown < this.#hint.stages.length;
  }

  /** The position that the hint leads to, once all of it is shown. */
  get reached() {
    return this.hasMore ? null : this.#hint?.reached;
  }

  /** @param {Hint} hint */
  begin(hint) {
    [this.#hint, this.#shown] = [hint, 0];
    this.showMore();
  }

  showMore() {
    if (!this.#hint) return;
    const { stages, cells, isAlarm, reached, fillsCell } = this.#hint;
    const { picture } = stages[this.#shown++];
    const texts = stages.slice(0, this.#shown).map(({ text }) => text);
    say(texts, { isAlarm, cells: picture ? [] : cells, newFrom: this.#shown - 1 });
    board.illustrate(picture, picture?.cells);
    const labels = fillsCell ? ["The value", "Write it in"] : ["The result", "Pencil it in"];
    button("hint").textContent = reached ? ["Why?", ...labels][this.#shown - 1] : "Hint";
  }

  /** Takes its picture away, and leaves its words. */
  drop() {
    this.#hint = undefined;
    board.illustrate(null);
    button("hint").textContent = "Hint";
  }
}
