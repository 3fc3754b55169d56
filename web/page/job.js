// A search that may take long, with its own progress bar and its own Cancel.

/** @import { Answers } from "./types.js" */

import { Client } from "./client.js";
import { element, make } from "./dom.js";
import { say } from "./message.js";

/** A search that ends within this many milliseconds shows no bar. */
const PATIENCE = 200;

export class Job {
  /** @type {HTMLElement | undefined} */
  #bar;

  constructor(client = new Client()) {
    this.client = client;
  }

  /**
   * Asks in place of any question that is still open.
   * @template {keyof Answers} Action
   * @param {string} label
   * @param {Action} action
   * @param {object} fields
   */
  async run(label, action, fields) {
    this.client.withdraw();
    const cancel = () => {
      this.client.withdraw();
      say("Cancelled.");
    };
    const bar = (this.#bar = make(
      "div",
      { className: "job" },
      make("label", {}, label, make("progress")),
      make("button", { onclick: cancel, className: "cancel" }, "Cancel"),
    ));
    const timer = setTimeout(() => element("jobs").append(bar), PATIENCE);
    try {
      return await this.client.ask(action, fields);
    } finally {
      clearTimeout(timer);
      bar.remove();
    }
  }

  /** Stops a search whose answer would be about something that has changed. */
  outdate() {
    if (this.#bar?.isConnected) say("The search was stopped, since the grid changed.");
    this.client.withdraw();
  }
}
