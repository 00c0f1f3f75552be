// Telling the user: a problem stays until it is closed or mended, and a toast passes.

import { Failure } from "./api.js";
import { byId, html, withCode } from "./dom.js";
import { t } from "./setup.js";

const TOAST_MS = 2500;
const DOWNLOAD_MS = 60_000;

let toastTimer = 0;

export function toast(text) {
  const element = byId("toast");
  element.textContent = text;
  element.classList.add("shown");
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.classList.remove("shown"), TOAST_MS);
}

/** `remedy` is {label, action} for a button beside the text. */
export function showProblem(text, remedy = null) {
  byId("problem").hidden = false;
  byId("problem-text").replaceChildren(...withCode(text));
  Object.assign(byId("problem-remedy"), {
    hidden: !remedy,
    textContent: remedy?.label,
    onclick: remedy?.action,
  });
}

export function clearProblem() {
  byId("problem").hidden = true;
}

/** Show why a request failed. One that a newer request replaced has not failed. */
export function reportFailure(error, retry = null) {
  if (error.name === "AbortError") return;
  if (!(error instanceof Failure)) throw error;
  showProblem(error.message, retry && { label: t("Try again"), action: retry });
}

/** Show a problem, with a button that downloads `text`. */
export function offerText(problem, text, name) {
  showProblem(problem, { label: t("Download it"), action: () => download(new Blob([text]), name) });
}

export function download(blob, name) {
  const url = URL.createObjectURL(blob);
  html("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), DOWNLOAD_MS);
}

byId("problem-close").onclick = clearProblem;
