// Pictures that the page was opened with, from the phone's Share menu.

import { byId } from "../base/dom.js";
import { setup, t } from "../base/setup.js";
import { openPictures } from "../sources/pictures.js";
import { blobOf } from "../store/album.js";
import { state } from "../store/session.js";
import { showProblem } from "../views/notices.js";

// workers/shares.js leaves the shared form under these names.
const SHARED_CACHE = "shared";
const SHARE_PATH = "share";

/**
 * Read what was shared, if this visit is a share.
 * @param {Promise<unknown>} restored Settles once the stored game is open.
 */
export async function openShare(restored) {
  const outcome = new URLSearchParams(location.search).get("shared");
  if (outcome === null && !location.pathname.endsWith(`/${SHARE_PATH}`)) return;
  history.replaceState(null, "", "./");
  document.body.classList.add("loading"); // From the first moment, the old hint is dimmed.
  const pictures = await sharedPictures().catch(() => []);
  if (pictures.length) return openPictures(pictures);
  explain(outcome);
  await restored; // Opening the game clears the page's problems.
  explain(outcome);
  document.body.classList.remove("loading");
}

/** @returns {Promise<Blob[]>} */
async function sharedPictures() {
  if (setup.shared.length) return Promise.all(setup.shared.map(blobOf));
  const cache = await caches.open(SHARED_CACHE);
  const left = await cache.match(SHARE_PATH);
  const form = await left?.formData().finally(() => cache.delete(SHARE_PATH));
  const files = [...(form?.values() ?? [])].filter((value) => value instanceof File);
  return files.filter((file) => file.size > 0);
}

/** @param {string | null} outcome */
function explain(outcome) {
  const cause =
    outcome === "no-room"
      ? t("The shared picture was lost, because the storage is full. Choose it here instead.")
      : t("The share came with no picture. Share it again, or choose it here.");
  const old = state.shown ? ` ${t("What you see below is the earlier position.")}` : "";
  showProblem(cause + old, [{ label: t("Choose a picture"), action: () => byId("file").click() }]);
}
