// Keeps the page's files, so that the app still opens, and says so, when the PC is out of reach.

const PATIENCE_MS = 4000;

// Once the page itself has come from the cache, its parts do not wait for the PC either.
let fromCache = false;

/** @param {Request} request */
async function load(request) {
  const cache = await caches.open("page");
  const kept = await cache.match(request);
  if (kept && fromCache && request.mode !== "navigate") return kept;
  const response = await fetch(request.url, { signal: kept && AbortSignal.timeout(PATIENCE_MS) }).catch(() => Response.error());
  fromCache = !response.ok;
  if (!response.ok) return kept ?? response;
  await cache.put(request, response.clone());
  return response;
}

addEventListener("fetch", (/** @type {any} */ event) => {
  if (event.request.method === "GET") event.respondWith(load(event.request));
});
