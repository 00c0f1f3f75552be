// The helper as the page sees it. Behind it is the server or, on the static site, a worker.
// Every request ends: with its answer, or with a `Failure` whose message is fit to show.

import * as server from "./server.js";

export { BAD_REQUEST, Failure, NO_BOARD } from "./failure.js";
// Only a server has saved words of its own, and a phone on adb.
export { follow, listWord, savedWords } from "./server.js";

/**
 * Sends a question to one of the routes of `web/service.py`, with a picture if the route takes one.
 * @typedef {(route: string, question: object, file?: Blob, signal?: AbortSignal) => Promise<any>} Backend
 */

/** @type {Backend} */
let backend = server.ask;

/** @param {Backend} other Answers in place of the server from now on. */
export function useBackend(other) {
  backend = other;
}

/** @type {Backend} */
export const ask = (route, question, file, signal) => backend(route, question, file, signal);

/** @type {(file: Blob, rules: object, signal?: AbortSignal) => Promise<Reading>} */
export const readPicture = (file, rules, signal) => ask("read", rules, file, signal);

/** @type {(question: object) => Promise<Answer>} */
export const nextGame = (question) => ask("game", question);

/** @type {(question: object) => Promise<Review>} */
export const review = (question) => ask("review", question);

/** @type {(question: object, file: Blob) => Promise<Blob>} */
export const drawHint = (question, file) => ask("hint", question, file);
