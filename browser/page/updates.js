// The site's service worker, and its new versions.
// A new version takes over once every tab of the old one is closed, or sooner if the player asks.

import { byId, html, icon } from "#page/base/dom.js";
import { t } from "#page/base/setup.js";

/** A service worker that has not taken charge by then is not waited for. */
const PATIENCE_MS = 20_000;

const { serviceWorker } = navigator;
const registered = Promise.resolve(
  serviceWorker?.register("service.js").catch(() => serviceWorker.getRegistration()),
).catch(() => undefined);
const served = takeCharge();

/** Resolves to whether the service worker gives this page, and its worker, the stored files. */
export const isServedOffline = () => served;

/** Offer a version that has arrived on the welcome screen, where no game can be interrupted. */
export function offerUpdates() {
  const label = t("A new version is ready. Update now");
  const button = html("button", { class: "link", id: "update", hidden: "" }, icon("spark"), label);
  byId("install").after(button);
  whenNewVersionWaits((worker) => {
    button.hidden = false;
    button.onclick = () => switchTo(worker);
  });
}

/**
 * For a version that cannot be completed: switch to the next one as soon as there is one.
 * @param {() => boolean} isStillIncomplete
 */
export function updateNow(isStillIncomplete) {
  whenNewVersionWaits((worker) => isStillIncomplete() && switchTo(worker));
  registered.then((registration) => registration?.update()).catch(() => {});
}

/** @param {(worker: ServiceWorker) => void} action */
async function whenNewVersionWaits(action) {
  const registration = await registered;
  if (!registration) return;
  const check = () => registration.active && registration.waiting && action(registration.waiting);
  const watch = () => registration.installing?.addEventListener("statechange", check);
  registration.addEventListener("updatefound", watch);
  watch();
  check();
}

/** @param {ServiceWorker} worker */
function switchTo(worker) {
  if (worker.state !== "installed") return location.reload(); // Another tab has switched already.
  worker.addEventListener("statechange", () => location.reload(), { once: true });
  worker.postMessage("take over");
}

/** @returns {Promise<boolean>} */
async function takeCharge() {
  if (serviceWorker?.controller) return true;
  const registration = await registered;
  if (!registration) return false;
  return new Promise((resolve) => {
    serviceWorker.addEventListener("controllerchange", () => resolve(true));
    if (serviceWorker.controller) resolve(true);
    registration.active?.postMessage("serve me"); // A forced reload goes round it.
    const { installing } = registration;
    installing?.addEventListener(
      "statechange",
      () => installing.state === "redundant" && resolve(false),
    );
    setTimeout(resolve, PATIENCE_MS, false);
  });
}
