// The time played, and the pause that stops it and hides the grid.

/** @import { Game } from "./game.js" */

import { button, element } from "./dom.js";
import { clockTime } from "./heading.js";

export class Clock {
  isPaused = false;
  #timer = 0;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  start() {
    // Two tabs that are both in view each count the same seconds, and not the sum of them.
    let seconds = this.game.seconds;
    const tick = () => {
      const isRunning = !document.hidden && !this.isPaused && !this.game.saved.isSolved;
      if (isRunning) this.game.seconds = seconds + 1;
      seconds = this.game.seconds;
      element("timer").textContent = clockTime(seconds);
    };
    this.#timer = setInterval(tick, 1000);
    element("timer").textContent = clockTime(seconds);
  }

  stop() {
    clearInterval(this.#timer);
    this.pause(false);
  }

  /** @param {boolean} isPaused */
  pause(isPaused) {
    this.isPaused = isPaused;
    document.body.classList.toggle("paused", isPaused);
    element("controls").inert = isPaused;
    element("resume").hidden = !isPaused;
    button("pause").ariaPressed = String(isPaused);
  }
}
