// Answers the page's questions with the worker, as `base/server.js` does with the server.

import { BAD_REQUEST, Failure } from "#page/base/failure.js";
import { secondsFor } from "#page/base/patience.js";
import { clearProblem, reportFailure } from "#page/views/notices.js";
import { fetched } from "./downloads.js";
import { Helper } from "./helper.js";
import { asJpeg, decode, isPng } from "./pictures.js";
import { storedList } from "./word-list.js";

/** A hint is drawn on no more pixels than a phone's screenshot has. */
const HINT_PIXELS = 5_000_000;

/** @type {Helper | undefined} */
let helper;

/** Download what is missing and start the worker, before anything is asked of it. */
export function prepare() {
  running("reader").catch((error) => reportFailure(error, prepareAgain));
}

function prepareAgain() {
  clearProblem();
  prepare();
}

/** @type {import("#page/base/api.js").Backend} */
export async function ask(route, question, file, signal) {
  const [worker, wordList] = await Promise.all([running(file ? "reader" : "engine"), storedList()]);
  const asked = { route, request: JSON.stringify(question), wordList };
  const seconds = secondsFor(route, file);
  if (!file) return jsonOf(await worker.ask(asked, seconds));
  signal?.throwIfAborted();
  const { pixels, makePreview } = await decode(file, route === "hint" ? HINT_PIXELS : undefined);
  const answered = worker.ask({ ...asked, picture: pixels }, seconds);
  const preview = makePreview(); // While the worker reads.
  const reply = await answered.finally(() => signal?.throwIfAborted());
  if (!reply.body.type.startsWith("image/")) return { ...(await jsonOf(reply)), preview };
  return (await isPng(file)) ? reply.body : asJpeg(reply.body);
}

/**
 * The number of words in a list. Rejects with the reason if the list cannot be used.
 * @param {OwnList} wordList
 * @returns {Promise<number>}
 */
export async function countWords(wordList) {
  const [worker, route] = [await running("engine"), "word-list"];
  const reply = await worker.ask({ route, request: "{}", wordList }, secondsFor(route));
  return (await jsonOf(reply)).count;
}

/** @param {Reply} reply */
async function jsonOf({ body, status }) {
  const record = JSON.parse(await body.text());
  if (status < BAD_REQUEST) return record;
  throw new Failure(record.error, { status, code: record.code, cell: record.cell });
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
