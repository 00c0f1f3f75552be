// The page as an installed app: it opens without the server, and takes shared pictures.
// Browsers allow all this only on HTTPS or localhost.

import { all, byId } from "../base/dom.js";
import { setup } from "../base/setup.js";
import { blobOf } from "../store/album.js";

// The service worker knows these two by the same names.
const PAGE_CACHE = "page";
const SHARED_CACHE = "shared";

/** Keep the page and all that it links to, in one piece, for the service worker to fall back on. */
export async function keepForOffline() {
  if (!navigator.serviceWorker) return;
  const linked = all("link[href]").map((link) => String(link.getAttribute("href")));
  try {
    await navigator.serviceWorker.register("/static/workers/service.js", { scope: "/" });
    await navigator.serviceWorker.ready;
    await (await caches.open(PAGE_CACHE)).addAll(["/", ...linked]);
  } catch {
    // The server is away, or the browser keeps nothing: the copy from the last visit stands.
  }
}

/**
 * The pictures that the page was opened with, from the phone's Share menu.
 * @returns {Promise<Blob[]>}
 */
export async function sharedPictures() {
  if (location.pathname === "/" && location.search !== "?shared") return [];
  history.replaceState(null, "", "/");
  if (setup.shared.length || !window.caches) return Promise.all(setup.shared.map(blobOf));
  const left = await (await caches.open(SHARED_CACHE)).matchAll();
  const forms = await Promise.all(left.map((response) => response.formData()));
  await caches.delete(SHARED_CACHE);
  return forms.flatMap((form) => [...form.values()]).filter((value) => value instanceof File);
}

export function offerInstall() {
  addEventListener("beforeinstallprompt", (event) => {
    const offer = /** @type {Event & {prompt: () => Promise<unknown>}} */ (event);
    byId("install").hidden = false;
    byId("install").onclick = () => {
      byId("install").hidden = true;
      offer.prompt();
    };
  });
}
