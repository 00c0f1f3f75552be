// Fetches the large parts of the site on a first visit, and shows how far that is.

import { byId, html } from "#page/base/dom.js";
import { Failure } from "#page/base/failure.js";
import { language, setup, t } from "#page/base/setup.js";
import { toast } from "#page/views/notices.js";
import { DamagedFileError, addressOf, download, keyOf, openFiles } from "../shared/store.js";
import { isServedOffline, updateNow } from "./updates.js";

const files = /** @type {{files: SiteFile[]}} */ (setup.site).files;

/** @type {Addresses} */
export const addresses = Object.fromEntries(files.map((file) => [file.role, addressOf(file)]));

const status = html("span");
const bar = html("progress", { "aria-label": t("The download") });
const warning = html("p", { class: "banner", id: "not-kept", role: "status", hidden: "" });
const banner = html("p", { class: "banner download", id: "download", hidden: "" }, status, bar);
byId("banners").append(banner, warning);

/** @type {Partial<Record<Part, Promise<void>>>} */
const parts = {};
/** The share that has come of each file that the storage lacked. */
const progress = missingFiles().then((missing) => new Map(missing.map((file) => [file, 0])));
let isAllKept = true;

/**
 * Resolves once the worker can load this part. After a failure, the next call tries again.
 * The engine comes first, so that a typed game works as early as it can.
 * @param {"engine" | "reader"} part
 * @returns {Promise<void>}
 */
export function fetched(part) {
  const before = part === "reader" ? fetched("engine") : Promise.resolve();
  return (parts[part] ??= before
    .then(() => fetchPart(part))
    .catch((error) => {
      delete parts[part];
      throw error;
    }));
}

/** @param {Part} part */
async function fetchPart(part) {
  const shares = await progress;
  const wanted = [...shares.keys()].filter((file) => file.part === part && shares.get(file) !== 1);
  const fetchOne = async (/** @type {SiteFile} */ file) => {
    const response = await download(file, (bytes) => {
      shares.set(file, Math.min(0.999, bytes / file.bytes));
      show(shares, part);
    });
    await keep(file, response);
    shares.set(file, 1);
  };
  if (wanted.length) show(shares, part);
  const outcomes = await Promise.allSettled(wanted.map(fetchOne));
  banner.hidden = true;
  const failed = outcomes.find((outcome) => outcome.status === "rejected");
  if (failed) throw failureOf(failed.reason);
  if (!(await isServedOffline())) warn(cannotKeep());
  if (part === "reader" && shares.size && isAllKept) {
    toast(t("The helper now works without a network"));
    navigator.storage?.persist?.();
  }
}

async function missingFiles() {
  const keys = await openFiles()
    .then((store) => store.keys())
    .catch(() => []);
  const stored = new Set(keys.map(({ url }) => url));
  return files.filter((file) => !stored.has(keyOf(file)));
}

/**
 * A file that cannot be stored is still usable: the worker will fetch it for itself.
 * @type {(file: SiteFile, response: Response) => Promise<void>}
 */
async function keep(file, response) {
  try {
    await (await openFiles()).put(keyOf(file), response);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    const full = t(
      "The storage is full, so the helper will not work without a network. Free 100 MB and reload the page.",
    );
    warn(isFull ? full : cannotKeep());
  }
}

const cannotKeep = () =>
  t(
    "This browser does not keep the helper, so it will not work without a network. Open it by an https address, and not in a private tab.",
  );

/** @param {string} text The first cause that was met is the one that is shown. */
function warn(text) {
  if (isAllKept) Object.assign(warning, { textContent: text, hidden: false });
  isAllKept = false;
}

/** @type {(shares: Map<SiteFile, number>, part: Part) => void} */
function show(shares, part) {
  let [done, total] = [0, 0];
  for (const [{ gzippedBytes }, share] of shares) {
    done += share * gzippedBytes;
    total += gzippedBytes;
  }
  const amounts = { done: megabytes(done), total: megabytes(total) };
  status.textContent =
    part === "engine"
      ? t("Downloading the helper, once: {done} of {total} MB", amounts)
      : t("Typed games work now. Pictures wait for the rest: {done} of {total} MB", amounts);
  Object.assign(bar, { max: total, value: done });
  banner.hidden = false;
}

const oneDecimal = new Intl.NumberFormat(language, {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});

/** @param {number} bytes */
const megabytes = (bytes) => oneDecimal.format(bytes / 1e6);

/** @param {unknown} error */
function failureOf(error) {
  if (error instanceof DamagedFileError) {
    // Most likely the site was published anew in the middle of this download.
    updateNow(() => !parts.reader);
    const message = t(
      "A part of the helper is missing or came damaged. Your game is kept. Try again, or reload the page.",
    );
    return new Failure(message, { waitSeconds: 1 });
  }
  const message = t(
    "The helper's download broke off. Your game is kept. Check the connection and try again.",
  );
  return new Failure(message, { waitSeconds: 1 });
}
