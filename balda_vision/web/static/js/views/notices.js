// Telling the user: a problem stays until it is closed or mended, and a toast passes.

import { Failure } from "../base/api.js";
import { all, byId, fill, html, withCode } from "../base/dom.js";
import { t } from "../base/setup.js";

const TOAST_MS = 2500;
const DOWNLOAD_MS = 60_000;

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  const element = byId("toast");
  element.textContent = text;
  element.classList.add("shown");
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.classList.remove("shown"), TOAST_MS);
}

/**
 * Say what keeps a followed screen from giving a hint; "" if nothing does.
 * @param {string} text
 * @param {Remedy} [remedy]
 */
export function showStatus(text, remedy) {
  const button = remedy && html("button", { onclick: () => remedy.action() }, remedy.label);
  fill(byId("live-status"), [...withCode(`${text} `), button]).hidden = !text;
}

/**
 * Say that something has happened which the user may not have meant.
 * @type {typeof showProblem}
 */
export function showNotice(text, remedies) {
  showProblem(text, remedies);
  byId("problem").classList.add("notice");
}

/**
 * @param {string} text
 * @param {Remedy[]} remedies
 */
export function showProblem(text, remedies = []) {
  byId("problem").hidden = false;
  byId("problem").classList.remove("notice");
  fill(byId("problem-text"), withCode(text));
  fill(
    byId("problem-remedies"),
    remedies.map(({ label, action }) => html("button", { onclick: () => action() }, label)),
  );
}

export function clearProblem() {
  for (const element of all("#problem, .complaint")) element.hidden = true;
}

/**
 * Show why a request failed. One that a newer request replaced has not failed.
 * @param {unknown} error
 * @param {() => unknown} [retry] Offered if the failure may pass.
 * @param {HTMLElement} [place] The complaint beside the field or cell that is at fault.
 */
export function reportFailure(error, retry, place) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  if (!(error instanceof Failure)) throw error;
  const mayPass = Boolean(error.details.waitSeconds);
  if (place) place.dataset.code = error.details.code ?? "";
  if (place && (!mayPass || place.closest("dialog"))) fill(place, [error.message]).hidden = false;
  else
    showProblem(error.message, retry && mayPass ? [{ label: t("Try again"), action: retry }] : []);
}

/**
 * Show a problem, with a button that downloads `text`.
 * @param {string} problem
 * @param {string} text
 * @param {string} name
 */
export function offerText(problem, text, name) {
  const action = () => download(new Blob([text]), name);
  showProblem(problem, [{ label: t("Download it"), action }]);
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function download(blob, name) {
  const url = URL.createObjectURL(blob);
  html("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), DOWNLOAD_MS);
}

byId("problem-close").onclick = clearProblem;

// A complaint has been read by the time of the next touch or key.
for (const type of ["click", "input"]) {
  addEventListener(type, () => all(".complaint").forEach((each) => (each.hidden = true)));
}
