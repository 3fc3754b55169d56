// The dialog that gives a puzzle's links.

import { quick } from "./client.js";
import { button, dialog, element, find, input } from "./dom.js";

/** @param {string} text */
export async function share(text) {
  const address = location.href.split("#")[0];
  const { ours, sudokupad, obstacle } = await quick.ask("links", { text, address });
  offer("ours", ours);
  offer("sudokupad", sudokupad);
  find("open-sudokupad", HTMLAnchorElement).href = sudokupad;
  element("with-sudokupad").hidden = obstacle !== "";
  element("share-note").textContent = obstacle && `A SudokuPad link cannot hold ${obstacle}.`;
  dialog("share").showModal();
}

/**
 * @param {string} name
 * @param {string} link
 */
function offer(name, link) {
  input(`link-${name}`).value = link;
  button(`copy-${name}`).onclick = async () => {
    input(`link-${name}`).select();
    const isCopied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    element("share-note").textContent = isCopied
      ? "The link is copied."
      : "The link is selected. Copy it by hand.";
  };
}
