// The service worker of a server's page. It catches shared pictures, and gives the kept page when
// the server is away.

import { takeShare } from "./shares.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** The page knows it by the same name. */
const PAGE_CACHE = "page";
/** A phone on a dead network hears nothing for minutes, and the game should open before that. */
const PATIENCE_MS = 2500;

/** The tabs that got the kept page. Its files come with it, without another wait for each. */
const offlineTabs = new Set();

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method === "POST" && pathname === "/share") event.respondWith(takeShare(request));
  // The page fetches for itself only to ask the server or to renew its copy.
  else if (request.method === "GET" && request.destination) event.respondWith(freshOrKept(event));
});

/** @param {FetchEvent} event */
async function freshOrKept({ request, clientId, resultingClientId }) {
  const kept = await caches.match(request, { cacheName: PAGE_CACHE, ignoreSearch: true });
  if (!kept) return fetch(request);
  if (request.mode !== "navigate" && offlineTabs.has(clientId)) return kept;
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const fresh = await fetch(request, { signal: giveUp.signal }).catch(() => null);
  clearTimeout(timer);
  if (fresh && fresh.status < 500) return fresh;
  offlineTabs.add(resultingClientId || clientId);
  return kept;
}
