// The service worker: catches shared pictures, and gives the kept page when the server is away.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// The page knows these two by the same names.
const PAGE_CACHE = "page";
const SHARED_CACHE = "shared";
/** A phone on a dead network hears nothing for minutes, and the game should open before that. */
const PATIENCE_MS = 3000;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method === "POST" && pathname === "/share") event.respondWith(handOver(request));
  // The page fetches for itself only to ask the server or to renew its copy.
  else if (request.method === "GET" && request.destination) event.respondWith(freshOrKept(request));
});

/**
 * Leave the shared form where the page will find it, and open the page.
 * @param {Request} request
 */
async function handOver(request) {
  const cache = await caches.open(SHARED_CACHE);
  await cache.put("/share", new Response(await request.formData()));
  return Response.redirect("/?shared", 303);
}

/** @param {Request} request */
async function freshOrKept(request) {
  const kept = await caches.match(request, { cacheName: PAGE_CACHE, ignoreSearch: true });
  const fresh = fetch(request);
  if (!kept) return fresh;
  return Promise.race([
    fresh.then(
      (response) => (response.status < 500 ? response : kept),
      () => kept,
    ),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept)),
  ]);
}
