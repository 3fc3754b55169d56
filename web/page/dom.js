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

/** @param {string} text */
export function say(text, isAlarm = false) {
  element("message").textContent = text;
  element("message").classList.toggle("alarm", isAlarm);
}

/**
 * A handler that shows its failure to the user.
 * @param {() => unknown} action
 */
export function guarded(action, show = (/** @type {string} */ text) => say(text, true)) {
  return async (/** @type {Event | undefined} */ event = undefined) => {
    event?.preventDefault();
    try {
      await action();
    } catch (error) {
      show(error instanceof Error ? error.message : String(error));
    }
  };
}
