// The page as an installed app. Browsers allow that only on HTTPS or localhost.

import { all, byId } from "../base/dom.js";
import { setup, t } from "../base/setup.js";

/** The service worker knows it by the same name. */
const PAGE_CACHE = "page";

/**
 * Keep a server's page and all that it links to, in one piece, for when the server is away.
 * The static site has a service worker of its own.
 */
export async function keepForOffline() {
  if (setup.site || !navigator.serviceWorker) return;
  const linked = all("link[href]").map((link) => String(link.getAttribute("href")));
  try {
    await navigator.serviceWorker.register("static/workers/service.js", {
      scope: "./",
      type: "module",
    });
    await navigator.serviceWorker.ready;
    await (await caches.open(PAGE_CACHE)).addAll(["./", ...linked]);
  } catch {
    // The server is away, or the browser keeps nothing: the copy from the last visit stands.
  }
}

export function offerInstall() {
  addEventListener("beforeinstallprompt", (event) => {
    const offer = /** @type {Event & {prompt: () => Promise<unknown>}} */ (event);
    const button = byId("install");
    // A desktop browser installs the page too, but no screenshot can be shared to it there.
    if (!/Android/.test(navigator.userAgent)) button.lastChild?.replaceWith(t("Install as an app"));
    button.hidden = false;
    button.onclick = () => {
      button.hidden = true;
      offer.prompt();
    };
  });
}
