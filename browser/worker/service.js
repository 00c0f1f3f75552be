// The site's service worker. It serves one version of the site from the browser's storage,
// fetches the next version whole before that takes over, and catches shared pictures.

import { takeShare } from "../../balda_vision/web/static/workers/shares.js";
import { download, isStored, keyOf, openFiles } from "../shared/store.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** The page is written into this script, so that a page and its files always go together. */
const version = SITE_VERSION;
const home = new URL(".", location.href);
const files = new Map(version.files.map((file) => [new URL(file.path, home).pathname, file]));

// A failed install leaves the old version in charge, and the browser tries again at the next visit.
worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));

worker.addEventListener("message", ({ data }) => {
  if (data === "take over") worker.skipWaiting();
  if (data === "serve me") worker.clients.claim();
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== home.origin) return;
  const file = files.get(pathname);
  const path = pathname.slice(home.pathname.length);
  if (request.method === "POST" && path === "share") {
    event.respondWith(takeShare(request));
  } else if (request.mode === "navigate" && ["", "index.html"].includes(path)) {
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    event.respondWith(new Response(version.page, { headers }));
  } else if (file) {
    event.respondWith(storedOrFetched(file, request));
  }
});

/** On a first visit the page fetches the large parts itself, to show how far it is. */
async function install() {
  const isUpdate = Boolean(worker.registration.active);
  for (const file of version.files.filter(({ part }) => isUpdate || part === "page")) {
    if (!(await isStored(file))) await (await openFiles()).put(keyOf(file), await download(file));
  }
}

async function activate() {
  const store = await openFiles();
  const wanted = new Set(version.files.map(keyOf));
  // A newer version that is on its way has stored files too. It will clear up after both.
  if (!worker.registration.installing) {
    for (const key of await store.keys()) if (!wanted.has(key.url)) await store.delete(key);
  }
  await worker.clients.claim();
}

/** @type {(file: SiteFile, request: Request) => Promise<Response>} */
async function storedOrFetched(file, request) {
  const stored = await openFiles().then(
    (store) => store.match(keyOf(file)),
    () => undefined,
  );
  return stored ?? fetch(request);
}
