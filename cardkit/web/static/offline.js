/** The static site's service worker, which keeps its files so that it works offline. */

/** The build puts `FILES` and `VERSION` before this, so a new build is a new worker. */
/* global FILES, VERSION */
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `cardkit ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;

worker.addEventListener("install", (event) => {
  // Check each file with the server, since the browser's own cache may hold an older build's.
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

worker.addEventListener("activate", (event) => {
  const tidy = async () => {
    const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
    await Promise.all(older.map((name) => caches.delete(name)));
    await worker.clients.claim();
  };
  event.waitUntil(tidy());
});

/**
 * Answer from the cache, or else fetch and cache the file, as happens with the solver.
 * @param {Request} request
 */
async function fetchThroughCache(request) {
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
  if (method === "GET" && isOurs) event.respondWith(fetchThroughCache(event.request));
});
