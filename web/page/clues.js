// The list of a draft's clues, with those at the cursor first.

/** @import { Clue } from "./types.js" */

import { board } from "./board.js";
import { commandButton, element, make } from "./dom.js";

export class ClueList {
  /** @type {Clue[]} */
  clues = [];
  /** @type {HTMLLIElement[]} */
  #items = [];

  /** The clues that are ticked, for a rule that is made of others. */
  get ticked() {
    return [...this.#items.keys()].filter((clue) => this.#items[clue].querySelector(":checked"));
  }

  /** @param {Clue[]} clues */
  show(clues) {
    this.clues = clues;
    this.#items = clues.map(({ name }, clue) =>
      make(
        "li",
        {},
        make("input", { type: "checkbox", ariaLabel: `Include ${name}` }),
        commandButton("selectClue", clue, {
          textContent: name,
          className: "name",
          ariaPressed: "false",
        }),
        make("span", { className: "needless", hidden: true }, "not needed"),
        commandButton("removeClue", clue, { textContent: "Remove", ariaLabel: `Remove ${name}` }),
      ),
    );
    this.sort();
  }

  sort() {
    const isHere = (/** @type {number} */ clue) => this.clues[clue].cells.includes(board.cursor);
    const order = [...this.#items.keys()].sort((a, b) => Number(isHere(b)) - Number(isHere(a)));
    this.#items.forEach((item, clue) => item.classList.toggle("here", isHere(clue)));
    element("clues").replaceChildren(...order.map((clue) => this.#items[clue]));
  }

  /** @param {number | null} selected */
  select(selected) {
    this.#items.forEach((item, clue) => (item.children[1].ariaPressed = String(clue === selected)));
  }

  /** @param {number[]} clues those that can each go by itself */
  showRedundant(clues) {
    for (const clue of clues) this.#items[clue].children[2].removeAttribute("hidden");
    board.mark(
      "redundant",
      clues.flatMap((clue) => this.clues[clue].cells),
    );
  }
}
