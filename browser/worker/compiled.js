// Keeps Python's cache of compiled dictionaries from one start to the next.
// Losing it only costs time, so a failure of the browser's storage is ignored here.

import { storeName } from "../shared/store.js";

/** Enough for a word list with Ё folded and with Ё kept, and for one more. */
const MOST_KEPT = 3;

/** @typedef {import("./packs.js").FileSystem} FileSystem */

export class CompiledDictionaries {
  /**
   * Begins to read them at once, while Python starts.
   * @param {string} engine The engine's address. What another engine compiled is dropped.
   * @param {string} folder
   */
  constructor(engine, folder) {
    this.prefix = `${engine}?compiled=`;
    this.folder = folder;
    this.stored = this.read().catch(() => []);
    /** @type {Set<string>} */
    this.known = new Set([".", ".."]);
  }

  /** @param {FileSystem} fileSystem */
  async restore(fileSystem) {
    fileSystem.mkdirTree(this.folder);
    for (const { name, data } of await this.stored) {
      fileSystem.writeFile(`${this.folder}/${name}`, data, { canOwn: true });
      this.known.add(name);
    }
  }

  /**
   * Store those that Python has compiled since.
   * @param {FileSystem} fileSystem
   */
  async keep(fileSystem) {
    for (const name of fileSystem.readdir(this.folder)) {
      if (this.known.has(name)) continue;
      this.known.add(name);
      const data = /** @type {BufferSource} */ (fileSystem.readFile(`${this.folder}/${name}`));
      await open()
        .then((store) => store.put(this.prefix + name, new Response(data)))
        .catch(() => {});
    }
  }

  async read() {
    const store = await open();
    const keys = await store.keys();
    const kept = keys.filter(({ url }) => url.startsWith(this.prefix)).slice(-MOST_KEPT);
    for (const key of keys) if (!kept.includes(key)) store.delete(key);
    const readOne = async (/** @type {Request} */ key) => ({
      name: key.url.slice(this.prefix.length),
      data: new Uint8Array(await /** @type {Response} */ (await store.match(key)).arrayBuffer()),
    });
    return Promise.all(kept.map(readOne));
  }
}

const open = async () => caches.open(storeName("compiled"));
