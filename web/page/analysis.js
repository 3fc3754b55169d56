// What a draft allows, from a worker that each edit restarts.

/** @import { ClueList } from "./clues.js" */

import { board } from "./board.js";
import { Client } from "./client.js";
import { element } from "./dom.js";
import { guarded } from "./message.js";

export class Analysis {
  #client = new Client();

  /**
   * @param {string} text
   * @param {ClueList} list
   */
  start(text, list) {
    this.outdate();
    guarded(
      () => this.#run(text, list),
      (problem) => show(problem, "failed"),
    );
  }

  /** What is shown is about a puzzle that has changed. */
  outdate() {
    this.#client.withdraw();
    show("Counting solutions…", "working");
  }

  close() {
    this.#client.close();
  }

  /**
   * The quickest answers come first.
   * @param {string} text
   * @param {ClueList} list
   */
  async #run(text, list) {
    const verdict = await this.#client.ask("verdict", { text });
    if (verdict === "none") return show("No solution. Check puzzle says why.", "failed");
    if (verdict === "unknown") return show("Too hard to count here.", "failed");
    const found = verdict === "unique" ? "One solution" : "Several solutions";
    show(`${found}…`, "working");

    const candidates = await this.#client.ask("candidates", { text });
    board.write((cell) => ({ centre: candidates.marks[cell] }));
    const doubt = candidates.isComplete ? "" : " Some candidates are not proved.";
    if (verdict === "several")
      return show(`${await this.#client.ask("estimate", { text })}.${doubt}`, "done");

    const { clues, isComplete } = await this.#client.ask("redundant", { text });
    list.showRedundant(clues);
    const count = `${isComplete ? "" : "At least "}${clues.length}`;
    const spare =
      clues.length === 1
        ? `${count} clue is striped, and can go.`
        : `${count} clues are striped: any one can go.`;
    show(`${found}. ${clues.length === 0 && isComplete ? "Every clue is needed." : spare}`, "done");
  }
}

/**
 * @param {string} text
 * @param {"working" | "done" | "failed"} state
 */
function show(text, state) {
  const verdict = element("verdict");
  [verdict.textContent, verdict.className] = [text, state];
  verdict.ariaBusy = String(state === "working");
}
