// The server's routes.

import { Failure } from "./failure.js";
import { after, secondsFor } from "./patience.js";
import { setup, t } from "./setup.js";

const TOO_LARGE = 413;
const TOO_MANY = 429;
const PROXY_WITHOUT_SERVER = [502, 503, 504];
const USUAL_WAIT_SECONDS = 5;

/** A small file, which a server gives at once however busy it is. */
const SIGN_OF_LIFE = "static/icons/logo.svg";
const ASK_FOR_SIGN_SECONDS = 1;
const SIGN_SECONDS = 4;
/** An upload may fill a slow connection, and hold the sign up. */
const SIGN_SECONDS_IN_UPLOAD = 8;

/** @type {import("./api.js").Backend} */
export async function ask(route, question, file, signal) {
  if (file && file.size > setup.maxUploadBytes) throw tooLarge();
  const json = JSON.stringify(question);
  const patience = { seconds: secondsFor(route, file), isUpload: Boolean(file) };
  if (route === "read") {
    const query = new URLSearchParams({ rules: json });
    return patiently(`api/read?${query}`, { body: file, signal }, patience);
  }
  const body = file ? new Blob([json, "\n", file]) : json;
  return patiently(`api/${route}`, { body, signal }, patience);
}

/** @type {() => Promise<OwnWords & {own_list?: boolean}>} */
export const savedWords = () => patiently("api/words", { method: "GET" });

/** @type {(list: WordList, word: string, isListed: boolean) => Promise<unknown>} */
export function listWord(list, word, isListed) {
  const method = isListed ? "PUT" : "DELETE";
  return patiently(`api/${list}/${encodeURIComponent(word)}`, { method });
}

/**
 * Call `onEvent` with each event of the live view. It ends only with a failure.
 * @param {object} rules
 * @param {AbortSignal} signal
 * @param {(event: LiveEvent) => Promise<void>} onEvent
 */
export async function follow(rules, signal, onEvent) {
  /** @param {Response} response */
  async function readEvents({ body }) {
    const reader = /** @type {ReadableStream} */ (body)
      .pipeThrough(new TextDecoderStream())
      .getReader();
    let unfinished = "";
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      const lines = (unfinished + piece.value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) await onEvent(JSON.parse(line));
    }
  }
  const options = { body: JSON.stringify(rules), signal };
  await patiently("api/live", options, { seconds: Infinity }, readEvents);
  throw unreachable();
}

/**
 * Make a request, and wait for it as long as the server shows signs of life, up to `seconds`.
 * @param {string} url
 * @param {RequestInit} options
 * @param {{seconds?: number, isUpload?: boolean}} patience
 * @param {(response: Response) => Promise<any>} consume
 */
async function patiently(url, options, patience = {}, consume = contentOf) {
  const { seconds = secondsFor(url), isUpload = false } = patience;
  const stop = new AbortController();
  const { signal } = stop;
  const passOn = () => stop.abort(options.signal?.reason);
  options.signal?.throwIfAborted();
  options.signal?.addEventListener("abort", passOn);
  const stopCounting = after(seconds, () => stop.abort(tooSlow()));
  watchServer(stop, isUpload ? SIGN_SECONDS_IN_UPLOAD : SIGN_SECONDS);
  try {
    const response = await fetch(url, { method: "POST", ...options, signal });
    if (!response.ok) throw await failureOf(response);
    const result = await consume(response);
    signal.throwIfAborted();
    return result;
  } catch (error) {
    signal.throwIfAborted();
    throw error instanceof TypeError ? unreachable() : error;
  } finally {
    stopCounting();
    options.signal?.removeEventListener("abort", passOn);
    stop.abort();
  }
}

/**
 * Until the request ends, ask the server for signs of life. Stop the request when one is late.
 * @param {AbortController} request
 * @param {number} seconds
 */
async function watchServer(request, seconds) {
  const { signal } = request;
  for (let pause = ASK_FOR_SIGN_SECONDS; ; pause = SIGN_SECONDS) {
    await new Promise((resume) => setTimeout(resume, 1000 * pause));
    if (signal.aborted) return;
    const stopCounting = after(seconds, () => request.abort(unreachable()));
    // A refusal is left to the request itself, which meets it too.
    await fetch(SIGN_OF_LIFE, { method: "HEAD", cache: "no-store", signal }).catch(() => {});
    stopCounting();
  }
}

/** @param {Response} response */
function contentOf(response) {
  const isPicture = response.headers.get("Content-Type")?.startsWith("image/");
  return isPicture ? response.blob() : response.json();
}

/**
 * The server says why. A proxy in front of it gives only a status.
 * @param {Response} response
 */
async function failureOf(response) {
  const { status } = response;
  const { error, code, cell } = await response.json().catch(() => ({}));
  if (status === TOO_MANY) {
    const waitSeconds = Number(response.headers.get("Retry-After")) || USUAL_WAIT_SECONDS;
    const busy = t("The helper is busy. Try again in {seconds} s.", { seconds: waitSeconds });
    return new Failure(error ?? busy, { status, waitSeconds });
  }
  if (error) return new Failure(error, { status, code, cell });
  if (status === TOO_LARGE) return tooLarge();
  if (PROXY_WITHOUT_SERVER.includes(status)) return unreachable();
  return new Failure(t("The helper failed. Try again, or reload the page."), { status });
}

function tooLarge() {
  const limit = setup.maxUploadBytes / 2 ** 20;
  return new Failure(
    t("The file is too large: the page takes up to {limit} MB. Send a smaller picture.", { limit }),
    { status: TOO_LARGE },
  );
}

function tooSlow() {
  const message = t("The helper took too long over this. Your game is kept. Try again.");
  return new Failure(message, { waitSeconds: 1 });
}

function unreachable() {
  const message = setup.isPublic
    ? t("The helper does not answer. Your game is kept. Check the connection.")
    : t("The helper does not answer. Your game is kept. Is it still running on the computer?");
  return new Failure(message, { waitSeconds: 1 });
}
