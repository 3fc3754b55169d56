// Typed access to the page's elements.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`The page has no #${id}.`);
}

export const element = (/** @type {string} */ id) => find(id, HTMLElement);
export const button = (/** @type {string} */ id) => find(id, HTMLButtonElement);
export const dialog = (/** @type {string} */ id) => find(id, HTMLDialogElement);
export const input = (/** @type {string} */ id) => find(id, HTMLInputElement);
export const select = (/** @type {string} */ id) => find(id, HTMLSelectElement);

/**
 * A new element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} fields
 * @param {(Node | string)[]} children
 * @returns {NoInfer<HTMLElementTagNameMap[Tag]>}
 */
export function make(tag, fields = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, fields);
  made.append(...children);
  return made;
}

/**
 * A button that gives the current mode a command.
 * @param {string} command
 * @param {number} argument
 * @param {Partial<HTMLButtonElement>} fields
 */
export function commandButton(command, argument, fields) {
  const made = make("button", { type: "button", ...fields });
  Object.assign(made.dataset, { command, argument });
  return made;
}

/**
 * Asks before something that is hard to take back.
 * @param {string} question
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmed(question, yes) {
  const box = dialog("confirm");
  [element("question").textContent, button("yes").textContent, box.returnValue] = [
    question,
    yes,
    "",
  ];
  box.showModal();
  return new Promise((resolve) => (box.onclose = () => resolve(box.returnValue === "yes")));
}
