// The player's words, word list and game as one file, since a browser may clear its storage.

import { Failure } from "#page/base/failure.js";
import { t } from "#page/base/setup.js";
import { KEY as GAME_KEY, attempt } from "#page/store/storage.js";
import { listWord, ownWords } from "#page/store/words.js";
import { countWords } from "./backend.js";
import { storeList, storedList } from "./word-list.js";

const FORMAT = "balda-vision backup";
const VERSION = 1;
const MOST_BYTES = 64 * 2 ** 20;

/**
 * `game` is the text that the page stores, which `store/storage.js` checks and migrates.
 * @typedef {OwnWords & {game: string | null, wordList: {name: string, base64: string} | null}} Backup
 */

export async function makeBackup() {
  const [{ added, refused }, list] = await Promise.all([ownWords(), storedList()]);
  const game = attempt(() => localStorage.getItem(GAME_KEY));
  const wordList = list && { name: list.name, base64: toBase64(list.bytes) };
  const record = { format: FORMAT, version: VERSION, added, refused, game, wordList };
  return new Blob([JSON.stringify(record, null, 1)], { type: "application/json" });
}

/**
 * What the file holds. Rejects if that is no backup.
 * @param {File} file
 * @returns {Promise<Backup>}
 */
export async function readBackup(file) {
  const text = file.size > MOST_BYTES ? "" : await file.text().catch(() => "");
  const record = attempt(() => JSON.parse(text));
  if (record?.format === FORMAT && record.version > VERSION) {
    throw new Failure(
      t("{name} is from a newer version of the helper. Update this page first.", file),
    );
  }
  if (record?.format !== FORMAT || !isWhole(record)) {
    throw new Failure(
      t(
        "{name} is not a file that “Save to a file” wrote, or it is damaged. Choose another.",
        file,
      ),
    );
  }
  return record;
}

/**
 * Add the backup's words to those that are here. Its word list and its game replace the present ones.
 * @param {Backup} backup
 */
export async function applyBackup({ added, refused, game, wordList }) {
  if (wordList) {
    const list = { name: wordList.name, bytes: fromBase64(wordList.base64) };
    await countWords(list);
    await storeList(list);
  }
  for (const word of added) await listWord("added", word, true);
  for (const word of refused) await listWord("refused", word, true);
  if (game && attempt(() => localStorage.setItem(GAME_KEY, game)) === null) {
    throw new Failure(t("This browser has no room for the game. Free some space and try again."));
  }
}

/** @param {any} record */
function isWhole({ version, added, refused, game, wordList }) {
  const isText = (/** @type {unknown} */ value) => typeof value === "string";
  return (
    version === VERSION &&
    [added, refused].every((words) => Array.isArray(words) && words.every(isText)) &&
    (game === null || (isText(game) && attempt(() => JSON.parse(game)) instanceof Object)) &&
    (wordList === null || (isText(wordList?.name) && attempt(() => fromBase64(wordList.base64))))
  );
}

/** @param {ArrayBuffer} bytes */
const toBase64 = (bytes) =>
  btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));

/** @param {string} text */
const fromBase64 = (text) => Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)).buffer;
