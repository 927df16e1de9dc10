/** The static site's service worker, which keeps its files so that it works offline. */

/** The build puts `FILES` and `VERSION` before this, so a new build is a new worker. */
/* global FILES, VERSION */
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `cardkit ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;

/**
 * Fetch a file and keep it. Some hosts redirect `x.html` to `x`, and a browser refuses a redirected
 * response as the answer to a navigation, so the one that is kept is made afresh.
 * @param {Cache} cache
 * @param {string} file
 */
async function keep(cache, file) {
  // Check with the server, since the browser's own cache may hold an older build's.
  const response = await fetch(file, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${file} is missing`);
  const names = new Set([file, response.url]);
  for (const name of names) await cache.put(name, new Response(response.clone().body, response));
}

worker.addEventListener("install", (event) => {
  const keepAll = async () => {
    const cache = await caches.open(CACHE);
    await Promise.all(FILES.map((file) => keep(cache, file)));
  };
  event.waitUntil(keepAll());
});

worker.addEventListener("activate", (event) => {
  const tidy = async () => {
    const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
    await Promise.all(older.map((name) => caches.delete(name)));
    await worker.clients.claim();
  };
  event.waitUntil(tidy());
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(worker.registration.scope)) return;
  const kept = caches.match(request, { cacheName: CACHE, ignoreSearch: true });
  event.respondWith(kept.then((response) => response ?? fetch(request)));
});
