// The page's hold on one worker: see browser/worker/helper.js.

import { Failure } from "#page/base/failure.js";
import { after } from "#page/base/patience.js";
import { language, t } from "#page/base/setup.js";
import { addresses } from "./downloads.js";

export class Helper {
  /** Why the worker has ended, if it has. */
  #whyEnded = "";
  #worker = new Worker(addresses.helper, { type: "module" });
  #hasReader = false;
  #lastId = 0;
  /** @type {Map<number, {resolve: (reply: Reply) => void, reject: (error: Failure) => void}>} */
  #waiting = new Map();

  constructor() {
    this.#worker.onmessage = ({ data: { id, reply, crash } }) =>
      crash ? this.#end(crashed(crash)) : this.#waiting.get(id)?.resolve(reply);
    this.#worker.onerror = ({ message }) => this.#end(crashed(message ?? t("it did not start")));
    this.#post({ type: "engine", files: addresses });
  }

  get isAlive() {
    return !this.#whyEnded;
  }

  startReader() {
    if (!this.#hasReader) this.#post({ type: "reader", files: addresses });
    this.#hasReader = true;
  }

  /**
   * A worker that takes longer than `seconds` is stuck, and is ended.
   * @param {Omit<Question, "type" | "id" | "language">} question
   * @param {number} seconds
   * @returns {Promise<Reply>}
   */
  async ask(question, seconds) {
    if (this.#whyEnded) throw new Failure(this.#whyEnded, { waitSeconds: 1 });
    const id = ++this.#lastId;
    const tooSlow = t("The helper took too long over this. Your game is kept. Try again.");
    // Questions are answered in turn, so this one has to wait for those before it.
    const stopCounting = after(seconds * (this.#waiting.size + 1), () => this.#end(tooSlow));
    try {
      return await new Promise((resolve, reject) => {
        this.#waiting.set(id, { resolve, reject });
        const pixels = question.picture ? [question.picture.rgb.buffer] : [];
        this.#post({ type: "question", id, language, ...question }, pixels);
      });
    } finally {
      stopCounting();
      this.#waiting.delete(id);
    }
  }

  /** @type {(order: Order, transfer?: Transferable[]) => void} */
  #post(order, transfer = []) {
    this.#worker.postMessage(order, transfer);
  }

  /** @param {string} message */
  #end(message) {
    this.#whyEnded = message;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.values())
      reject(new Failure(message, { waitSeconds: 1 }));
  }
}

/** @param {string} details What the worker reported. A traceback ends with the error itself. */
function crashed(details) {
  console.error(details);
  if (/memory|allocation failed|RangeError/i.test(details)) {
    return t("The helper ran out of memory. Your game is kept. Close other tabs and try again.");
  }
  if (/CompileError/.test(details)) {
    return t(
      "This browser is too old for the helper, or forbids WebAssembly. Update it, or open the page in Chrome, Firefox or Safari.",
    );
  }
  const cause = (details.match(/^\S*Error\b.*/gm)?.at(-1) ?? details).slice(0, 200);
  return t("The helper has crashed: {cause}. Your game is kept. Try again, or reload the page.", {
    cause,
  });
}
