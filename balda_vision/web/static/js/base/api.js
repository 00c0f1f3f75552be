// The server's routes. Every failure is a `Failure` whose message is fit to show.

import { setup, t } from "./setup.js";

export const BAD_REQUEST = 400;
export const NO_BOARD = 422;

const TOO_LARGE = 413;
const TOO_MANY = 429;
const PROXY_WITHOUT_SERVER = [502, 503, 504];
const USUAL_WAIT_SECONDS = 5;

export class Failure extends Error {
  /**
   * @param {string} message
   * @param {{status?: number, code?: string, cell?: Cell, waitSeconds?: number}} details
   *   `cell` is the place at fault. `waitSeconds` is there if trying again later may work.
   */
  constructor(message, details = {}) {
    super(message);
    this.details = details;
  }
}

/**
 * @param {Blob} file
 * @param {object} rules
 * @param {AbortSignal} signal
 * @returns {Promise<Reading>}
 */
export async function readPicture(file, rules, signal) {
  if (file.size > setup.maxUploadBytes) throw tooLarge();
  const query = new URLSearchParams({ rules: JSON.stringify(rules) });
  return request(`/api/read?${query}`, { body: file, signal });
}

/** @type {(question: object) => Promise<Answer>} */
export const nextGame = (question) => request("/api/game", { body: JSON.stringify(question) });

/** @type {(question: object) => Promise<Review>} */
export const review = (question) => request("/api/review", { body: JSON.stringify(question) });

/** @type {(question: object, file: Blob) => Promise<Blob>} */
export function drawHint(question, file) {
  const body = new Blob([JSON.stringify(question), "\n", file]);
  return request("/api/hint", { body }, (response) => response.blob());
}

/** @type {() => Promise<OwnWords & {own_list?: boolean}>} */
export const savedWords = () => request("/api/words", { method: "GET" });

/** @type {(list: WordList, word: string, isListed: boolean) => Promise<unknown>} */
export function listWord(list, word, isListed) {
  const method = isListed ? "PUT" : "DELETE";
  return request(`/api/${list}/${encodeURIComponent(word)}`, { method });
}

/**
 * Call `onEvent` with each event of the live view. It ends only with a failure.
 * @param {object} rules
 * @param {AbortSignal} signal
 * @param {(event: LiveEvent) => Promise<void>} onEvent
 */
export async function follow(rules, signal, onEvent) {
  await request("/api/live", { body: JSON.stringify(rules), signal }, async ({ body }) => {
    const reader = /** @type {ReadableStream} */ (body)
      .pipeThrough(new TextDecoderStream())
      .getReader();
    let unfinished = "";
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      const lines = (unfinished + piece.value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) await onEvent(JSON.parse(line));
    }
  });
  throw unreachable();
}

/**
 * @param {string} url
 * @param {RequestInit} options
 * @param {(response: Response) => Promise<any>} consume
 */
async function request(url, options, consume = (response) => response.json()) {
  try {
    const response = await fetch(url, { method: "POST", ...options });
    if (!response.ok) throw await failureOf(response);
    const result = await consume(response);
    options.signal?.throwIfAborted();
    return result;
  } catch (error) {
    options.signal?.throwIfAborted();
    throw error instanceof TypeError ? unreachable() : error;
  }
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

function unreachable() {
  const message = setup.isPublic
    ? t("The helper does not answer. Your game is kept. Check the connection.")
    : t("The helper does not answer. Your game is kept. Is it still running on the computer?");
  return new Failure(message, { waitSeconds: 1 });
}
