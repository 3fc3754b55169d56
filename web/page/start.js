// The dialog that makes, pastes or begins to set a puzzle.

/** @import { Catalogue, Puzzle } from "./types.js" */

import { quick } from "./client.js";
import { button, dialog, element, find, input, select } from "./dom.js";
import { guarded } from "./message.js";

/**
 * @param {Catalogue} catalogue
 * @param {object} on
 * @param {(request: object) => unknown} on.generate
 * @param {(puzzle: Puzzle) => unknown} on.paste
 * @param {(puzzle: Puzzle, kind: string) => unknown} on.blank
 */
export function setUpStart({ kinds, levels, variants, formats, tools }, on) {
  const box = dialog("start");
  const options = (/** @type {string[]} */ names) => names.map((name) => new Option(name));
  const choice = () => ({
    kind: select("kind").value,
    size: Number(select("size").value),
    level: select("level").value,
    variant: select("variant").value,
  });
  const complain = (/** @type {string} */ text) => {
    element("problem").textContent = text;
    if (text) element("problem").scrollIntoView({ block: "nearest" });
  };

  select("kind").append(...options(kinds.map((kind) => kind.name)));
  select("level").append(...options(levels));
  const nameOf = (/** @type {string} */ variant) =>
    tools.find(({ keyword }) => keyword === variant)?.name ??
    variant[0].toUpperCase() + variant.slice(1);
  const extras = variants.map((variant) => new Option(nameOf(variant), variant));
  select("variant").append(...extras.sort((a, b) => a.text.localeCompare(b.text, "en")));
  select("format").append(...options(formats));
  const offerSizes = () => {
    const { sizes, usual } = kinds[select("kind").selectedIndex];
    select("size").replaceChildren(
      ...sizes.map((size) => new Option(`${size}×${size}`, String(size), false, size === usual)),
    );
  };
  offerSizes();
  select("kind").onchange = offerSizes;
  box.onclose = () => complain("");

  element("generate").onsubmit = (event) => {
    event.preventDefault();
    box.close();
    guarded(() => on.generate(choice()));
  };
  button("enter").onclick = () =>
    guarded(async () => {
      const puzzle = await quick.ask("blank", choice());
      box.close();
      await guarded(() => on.blank(puzzle, choice().kind));
    }, complain);
  element("paste").onsubmit = (event) => {
    event.preventDefault();
    guarded(async () => {
      const text = find("pasted", HTMLTextAreaElement).value;
      const puzzle = await quick.ask("read", {
        text,
        format: select("format").value,
        symbols: input("symbols").value,
      });
      box.close();
      await guarded(() => on.paste(puzzle));
    }, complain);
  };
}
