// The user's added and refused words. At home they are the saved words of the command line;
// on a public server they stay in this browser, and travel with each question.

import * as api from "../base/api.js";
import { setup } from "../base/setup.js";
import { keep, kept, listed } from "./storage.js";

export const KEY = "balda-vision.words";

/** @type {OwnWords | null} Only where the browser forbids storage. */
let unsaved = null;

/** The fields that tell a public server of this visitor's words. */
export const wordsToSend = () => (setup.isPublic ? inBrowser() : {});

/** @returns {ReturnType<typeof api.savedWords>} */
export async function ownWords() {
  return setup.isPublic ? inBrowser() : api.savedWords();
}

/**
 * Put a word on a list, or take it off.
 * @param {WordList} list
 * @param {string} word
 * @param {boolean} isListed
 */
export async function listWord(list, word, isListed) {
  if (!setup.isPublic) return void (await api.listWord(list, word, isListed));
  const words = inBrowser();
  const without = (/** @type {WordList} */ name) => words[name].filter((other) => other !== word);
  if (list === "added" && isListed) words.refused = without("refused");
  words[list] = isListed ? [...without(list), word].sort() : without(list);
  unsaved = keep(KEY, { version: 1, ...words }) ? null : words;
}

/** @returns {OwnWords} */
function inBrowser() {
  const record = unsaved ?? kept(KEY);
  const whole = (/** @type {unknown} */ words) =>
    listed(words).filter((w) => /^[А-ЯЁ]{2,}$/.test(w));
  return { added: whole(record?.added), refused: whole(record?.refused) };
}
