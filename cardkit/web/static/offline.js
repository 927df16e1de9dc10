/** The static site's service worker, which keeps its files so that it works offline. */

/** The build puts `FILES` and `VERSION` before this, so a new build is a new worker. */
/* global FILES, VERSION */
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `cardkit ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;

worker.addEventListener("install", (event) => {
  // Asking the server keeps an older build's file in the browser's own cache from getting in.
  const requests = FILES.map((it) => new Request(it, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

worker.addEventListener("activate", (event) => {
  const tidy = async () => {
    const older = (await caches.keys()).filter((it) => it.startsWith(PREFIX) && it !== CACHE);
    await Promise.all(older.map((it) => caches.delete(it)));
    await worker.clients.claim();
  };
  event.waitUntil(tidy());
});

/**
 * Anything else of the site's, such as the solver, is kept once it has been used.
 * @param {Request} request
 */
async function keptOrFetched(request) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(request, { ignoreSearch: true });
  if (kept) return kept;
  const response = await fetch(request);
  if (response.status === 200) await cache.put(request, response.clone());
  return response;
}

worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  const { scope } = worker.registration;
  const isOurs =
    url.startsWith(scope) &&
    !new URL(url).pathname.slice(new URL(scope).pathname.length).includes("/");
  if (method === "GET" && isOurs) event.respondWith(keptOrFetched(event.request));
});
