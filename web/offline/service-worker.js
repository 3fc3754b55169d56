// Keeps one whole version of the page for use offline. The build puts VERSION and FILES above this.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Another copy of the page on the same host has caches of its own. */
const PREFIX = `kenken ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;

/** Some hosts redirect index.html to its folder, and a redirect cannot answer a visit. */
const pathOf = (/** @type {string} */ name) => name.replace(/index\.html$/, "");

async function install() {
  const requests = Object.entries(FILES).map(
    ([name, integrity]) => new Request(`./${pathOf(name)}`, { integrity, cache: "no-cache" }),
  );
  await (await caches.open(CACHE)).addAll(requests);
}

async function activate() {
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  return (await caches.match(origin + pathOf(pathname), { cacheName: CACHE })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
// A new version waits until the player asks for it, or has closed every tab of the old one.
worker.addEventListener("message", () => worker.skipWaiting());
