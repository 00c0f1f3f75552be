// A pack is a gzipped tar archive of Python modules and their data: see tools/site/packs.py.

import { gunzip } from "../shared/store.js";

const BLOCK = 512;
const GZIP_SIGNATURE = 0x1f8b;
const decoder = new TextDecoder();

/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Pack */
/** @typedef {import("pyodide").PyodideAPI["FS"]} FileSystem */

/**
 * Each file's content by its path.
 * @param {string} address
 * @returns {Promise<Pack>}
 */
export async function fetchPack(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: status ${response.status}`);
  const file = await response.arrayBuffer();
  // It is still zipped if it comes from the host, and not from the browser's storage.
  const isZipped = new DataView(file).getUint16(0) === GZIP_SIGNATURE;
  const archive = new Uint8Array(isZipped ? await gunzip(file) : file);
  const pack = new Map();
  for (let at = 0; archive[at];) {
    /** @type {(from: number, length: number) => string} */
    const field = (from, length) =>
      decoder.decode(archive.subarray(at + from, at + from + length)).split("\0")[0];
    const [name, size, folder] = [field(0, 100), parseInt(field(124, 12), 8), field(345, 155)];
    pack.set(folder ? `${folder}/${name}` : name, archive.subarray(at + BLOCK, at + BLOCK + size));
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
  return pack;
}

/**
 * Put the files into Python's file system, without copying them.
 * @type {(pack: Pack, fileSystem: FileSystem, folder: string) => void}
 */
export function unpack(pack, fileSystem, folder) {
  const parents = [...pack.keys()].map((path) => path.slice(0, path.lastIndexOf("/") + 1));
  for (const parent of new Set(parents)) fileSystem.mkdirTree(`${folder}/${parent}`);
  for (const [path, data] of pack)
    fileSystem.writeFile(`${folder}/${path}`, data, { canOwn: true });
}
