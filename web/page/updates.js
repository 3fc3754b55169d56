// Keeps the page for use offline, and offers each new version.

import { button } from "./dom.js";

export async function watchUpdates() {
  const { serviceWorker } = navigator;
  // There is none on a plain http host, and a browser may refuse it. The page then works online.
  const registration = await serviceWorker?.register("service-worker.js").catch(() => undefined);
  if (!registration) return;

  const offer = () => (button("update").hidden = !(registration.waiting && registration.active));
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  offer();
  watch();
  registration.onupdatefound = watch;
  button("update").onclick = () => registration.waiting?.postMessage("take over");
  // An installed page may stay open for weeks. Offline, the check fails, and is made again later.
  document.onvisibilitychange = () => document.hidden || registration.update().catch(() => {});

  // Every tab must follow, or it would mix two versions. Each move is saved, but a dialog's text is not.
  let hasVersion = serviceWorker.controller !== null;
  serviceWorker.oncontrollerchange = () => {
    const open = document.querySelector("dialog[open]");
    if (hasVersion && open)
      open.addEventListener("close", () => setTimeout(() => location.reload(), 500));
    else if (hasVersion) location.reload();
    hasVersion = true;
  };
}
