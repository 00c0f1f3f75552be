// Answers the page's questions with the worker, as `base/server.js` does with the server.

import { Failure } from "#page/base/failure.js";
import { secondsFor } from "#page/base/patience.js";
import { reportFailure } from "#page/views/notices.js";
import { fetched } from "./downloads.js";
import { Helper } from "./helper.js";
import { asJpeg, decode } from "./pictures.js";
import { storedList } from "./word-list.js";

/** A hint is drawn on no more pixels than a phone's screenshot has. */
const HINT_PIXELS = 5_000_000;

/** @type {Helper | undefined} */
let helper;

/** Download what is missing and start the worker, before anything is asked of it. */
export function prepare() {
  running("reader").catch((error) => reportFailure(error, prepare));
}

/** @type {import("#page/base/api.js").Backend} */
export async function ask(route, question, file, signal) {
  if (!file) return JSON.parse(await (await send(route, question)).text());
  await fetched("reader");
  signal?.throwIfAborted();
  const isHint = route === "hint";
  const { pixels, makePreview } = await decode(file, isHint ? HINT_PIXELS : undefined);
  // The preview is made while the worker reads.
  const [body, preview] = await Promise.all([
    send(route, question, { file, pixels }).finally(() => signal?.throwIfAborted()),
    makePreview(),
  ]);
  if (isHint) return file.type === "image/png" ? body : asJpeg(body);
  return { ...JSON.parse(await body.text()), preview };
}

/**
 * The number of words in a list. Rejects with the reason if the list cannot be used.
 * @param {OwnList} wordList
 * @returns {Promise<number>}
 */
export async function countWords(wordList) {
  return JSON.parse(await (await send("word-list", {}, { wordList })).text()).count;
}

/**
 * @param {string} route
 * @param {object} question
 * @param {{file?: Blob, pixels?: Pixels, wordList?: OwnList}} extras
 */
async function send(route, question, { file, pixels, wordList } = {}) {
  const [worker, list] = await Promise.all([
    running(pixels ? "reader" : "engine"),
    wordList ?? storedList(),
  ]);
  const asked = { route, request: JSON.stringify(question), wordList: list, picture: pixels };
  const { body, status } = await worker.ask(asked, secondsFor(route, file));
  if (status < 300) return body;
  const { error, code, cell } = JSON.parse(await body.text());
  throw new Failure(error, { status, code, cell });
}

/**
 * The worker, once it has been told to start this part. One that has crashed is replaced.
 * @param {"engine" | "reader"} part
 */
async function running(part) {
  await fetched("engine");
  if (!helper?.isAlive) helper = new Helper();
  if (part === "engine") return helper;
  await fetched("reader");
  if (!helper.isAlive) helper = new Helper();
  helper.startReader();
  return helper;
}
