// The browser's storage, which may be switched off or full.

/** @param {string} key */
export function load(key, area = () => localStorage) {
  try {
    return area().getItem(key);
  } catch {
    return null;
  }
}

/**
 * Returns whether the browser allowed it.
 * @param {string} key
 * @param {string | null} text nothing removes the key
 */
export function store(key, text, area = () => localStorage) {
  try {
    if (text === null) area().removeItem(key);
    else area().setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * What follows the prefix in each key that has it.
 * @param {string} prefix
 */
export function keysAfter(prefix) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return keys.map((key) => key.slice(prefix.length));
  } catch {
    return [];
  }
}
