// The switches in the menu, which the style sheet obeys.

import { load, store } from "./storage.js";

export function restoreSettings() {
  for (const box of document.querySelectorAll("input[data-remembered]")) {
    if (!(box instanceof HTMLInputElement)) continue;
    const key = `kenken.setting.${box.id}`;
    box.checked = load(key) !== "false";
    box.onchange = () => store(key, String(box.checked));
  }
}
