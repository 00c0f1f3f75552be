// Keeps the word list of the player's app, which the worker then plays by.

import { Failure } from "#page/base/failure.js";
import { t } from "#page/base/setup.js";
import { storeName } from "../shared/store.js";

const KEY = "word-list";

const open = async () => caches.open(storeName("own"));

/** @returns {Promise<OwnList | null>} */
export async function storedList() {
  const stored = await open().then(
    (store) => store.match(KEY),
    () => undefined, // Where there is no storage, no list was ever taken.
  );
  if (!stored) return null;
  const name = decodeURIComponent(stored.headers.get("File-Name") ?? KEY);
  return { name, bytes: await stored.arrayBuffer() };
}

/** @param {OwnList | null} list Null goes back to the built-in dictionary. */
export async function storeList(list) {
  try {
    const store = await open();
    if (!list) return void (await store.delete(KEY));
    const headers = { "File-Name": encodeURIComponent(list.name) };
    await store.put(KEY, new Response(list.bytes, { headers }));
  } catch {
    throw new Failure(
      t(
        "This browser has no room for the word list, or keeps nothing. Free some space, and leave private browsing.",
      ),
    );
  }
}
