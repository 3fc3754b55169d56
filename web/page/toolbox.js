// The setter's choice of tool, and its fields. The engine describes each tool, so none is known here.

/** @import { Input, Tool } from "./types.js" */

import { button, element, make, select } from "./dom.js";

/** @type {Record<Tool["gesture"], string>} */
const GESTURES = {
  whole: "",
  cell: "Tap its cell.",
  pair: "Drag from one cell to the other, or tap both.",
  cells: "Drag over its cells in order, or tap them.",
  lists: "Drag over each list of cells in turn, or tap them with Next list in between.",
  outside: "Tap the margin, or the cell next to it. From a corner cell, drag inwards.",
};

export class Toolbox {
  /** @type {Map<string, HTMLInputElement | HTMLSelectElement>} */
  #fields = new Map();

  /** Whether a field has been typed in since the cells were last picked. */
  isTyped = false;

  /** @param {Tool[]} tools */
  constructor(tools) {
    this.tools = tools;
    this.tool = tools[0];
    const groupOf = (/** @type {Tool} */ { gathers, gesture }) =>
      gathers
        ? "Made of other clues"
        : ({
            whole: "Whole grid",
            outside: "Outside the grid",
            pair: "Between two cells",
            cell: "On one cell",
          }[/** @type {string} */ (gesture)] ?? "Cages, lines and areas");
    const groups = [...new Set(tools.map(groupOf))].map((label) => {
      const members = tools.filter((tool) => groupOf(tool) === label);
      members.sort((a, b) => a.name.localeCompare(b.name, "en"));
      return make(
        "optgroup",
        { label },
        ...members.map(({ name, keyword }) => new Option(name, keyword)),
      );
    });
    select("tool").replaceChildren(...groups);
    element("inputs").oninput = () => (this.isTyped = true);
  }

  /** The input that the keypad fills, if the tool has one. */
  get valueInput() {
    return this.tool.inputs.find(({ kind }) => kind === "value");
  }

  /** Whether cells alone make a clue. */
  get needsOnlyCells() {
    return (
      !this.tool.gathers && !this.tool.inputs.some(({ kind }) => ["text", "value"].includes(kind))
    );
  }

  /** Whether all that the tool needs has just been typed. */
  get isFilledIn() {
    const needed = this.tool.inputs.filter(({ kind }) => kind === "text");
    return (
      this.isTyped && needed.length > 0 && needed.every(({ name }) => this.inputs[name].trim())
    );
  }

  /** @returns {Record<string, string>} */
  get inputs() {
    const textOf = (/** @type {HTMLInputElement | HTMLSelectElement} */ field) =>
      "checked" in field && field.type === "checkbox" ? (field.checked ? "yes" : "") : field.value;
    return Object.fromEntries([...this.#fields].map(([name, field]) => [name, textOf(field)]));
  }

  /**
   * @param {string} keyword
   * @param {Record<string, string>} inputs
   */
  choose(keyword, inputs) {
    const tool = (this.tool = this.tools.find((tool) => tool.keyword === keyword) ?? this.tools[0]);
    const typed = tool.inputs.filter(({ kind }) => kind !== "value");
    this.#fields = new Map(typed.map((input) => [input.name, fieldFor(input, inputs[input.name])]));
    const labels = [...this.#fields].map(([name, field]) =>
      make("label", { className: field.type }, name[0].toUpperCase() + name.slice(1), field),
    );
    this.isTyped = false;
    select("tool").value = tool.keyword;
    element("inputs").replaceChildren(...labels);
    button("next-list").hidden = tool.gesture !== "lists";
    button("add").hidden = this.valueInput !== undefined;
    element("keys").hidden = this.valueInput === undefined;
    const advice = [
      tool.meaning,
      tool.gathers && "Tick its clues in the list.",
      GESTURES[tool.gesture],
      this.valueInput
        ? "Then type its value."
        : !this.needsOnlyCells && !tool.gathers && "Then fill in its fields.",
    ];
    element("advice").textContent = advice.filter(Boolean).join(" ");
  }

  /** Sends what is typed next to the first field, in place of its text. */
  focusField() {
    const field = [...this.#fields.values()].find(({ type }) => type === "text");
    if (!(field instanceof HTMLInputElement)) return;
    field.focus();
    field.select();
  }

  /** Empties what is typed for one clue, and keeps the options, which the next is likely to share. */
  clearTyped() {
    this.isTyped = false;
    for (const { name, kind } of this.tool.inputs) {
      const field = this.#fields.get(name);
      if (field && kind === "text") field.value = "";
    }
  }
}

/** @param {Input} input */
function fieldFor({ kind, choices, example }, text = "") {
  if (kind === "flag") return make("input", { type: "checkbox", checked: text !== "" });
  if (kind === "choice")
    return make(
      "select",
      {},
      ...choices.map((word) => new Option(word, word, false, word === text)),
    );
  const placeholder = kind === "optional" ? "usual" : example;
  return make("input", {
    type: "text",
    value: text,
    placeholder,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
  });
}
