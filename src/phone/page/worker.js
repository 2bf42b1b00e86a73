// Keeps the page's files, so that the app still opens, and says so, when the PC is out of reach.

const PATIENCE_MS = 4000;

/** @param {Request} request */
async function load(request) {
  const cache = await caches.open("page");
  const kept = await cache.match(request);
  try {
    const response = await fetch(request.url, { signal: kept && AbortSignal.timeout(PATIENCE_MS) });
    if (!response.ok) return kept ?? response;
    await cache.put(request, response.clone());
    return response;
  } catch {
    return kept ?? Response.error();
  }
}

addEventListener("fetch", (/** @type {any} */ event) => {
  if (event.request.method === "GET") event.respondWith(load(event.request));
});
