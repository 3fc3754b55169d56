// The dialog that makes, pastes or begins to enter a puzzle.

import { button, element, find, guarded } from "./dom.js";

const select = (/** @type {string} */ id) => find(id, HTMLSelectElement);

/** The kinds whose clues can be typed or drawn. */
const ENTERABLE = ["kenken", "sudoku", "killer"];

/**
 * @param {import("./client.js").Client} client
 * @param {{ generate: (request: object) => Promise<void>, open: (puzzle: import("./client.js").Puzzle, editing?: string) => unknown }} on
 */
export async function setUpStart(client, on) {
  const { kinds, levels, formats } = await client.ask("catalogue");
  const dialog = find("start", HTMLDialogElement);
  const options = (/** @type {string[]} */ names) => names.map((name) => new Option(name));
  const choice = () => ({
    kind: select("kind").value,
    size: Number(select("size").value),
    level: select("level").value,
  });
  const complain = (/** @type {string} */ text) => void (element("problem").textContent = text);

  select("kind").append(...options(kinds.map((kind) => kind.name)));
  select("level").append(...options(levels));
  select("format").append(...options(formats));
  const offerSizes = () => {
    const { name, sizes, usual } = kinds[select("kind").selectedIndex];
    select("size").replaceChildren(
      ...sizes.map((size) => new Option(`${size}×${size}`, String(size), false, size === usual)),
    );
    button("enter").disabled = !ENTERABLE.includes(name);
  };
  offerSizes();
  select("kind").onchange = offerSizes;

  button("open").onclick = () => dialog.showModal();
  button("close").onclick = () => dialog.close();
  dialog.onclose = () => complain("");
  element("generate").onsubmit = guarded(() => {
    dialog.close();
    return on.generate(choice());
  });
  button("enter").onclick = guarded(async () => {
    const puzzle = await client.ask("blank", choice());
    dialog.close();
    await on.open(puzzle, choice().kind);
  }, complain);
  element("paste").onsubmit = guarded(async () => {
    const text = find("pasted", HTMLTextAreaElement).value;
    const puzzle = await client.ask("read", {
      text,
      format: select("format").value,
      symbols: find("symbols", HTMLInputElement).value,
    });
    dialog.close();
    await on.open(puzzle);
  }, complain);
}
