// The last few pictures, by id. The newest also outlives a reload, but not its tab.

import { keep, kept } from "./storage.js";

const KEY = "balda-vision.picture";
const MOST_KEPT = 6;

/** @type {Map<string, KeptPicture>} */
const pictures = new Map();
const reloaded = kept(KEY, "sessionStorage");
if (reloaded?.preview?.url && reloaded.corners && reloaded.board && reloaded.notes) {
  pictures.set(reloaded.id, reloaded);
}

/**
 * Keep a reading's picture, with the uploaded file if there is one. Returns its id.
 * @param {Reading} reading
 * @param {Blob} [file]
 */
export function keepPicture({ preview, corners, board, notes }, file) {
  const picture = { id: Math.random().toString(36).slice(2), preview, corners, board, notes };
  keep(KEY, picture, "sessionStorage");
  pictures.set(picture.id, { ...picture, file });
  if (pictures.size > MOST_KEPT) pictures.delete([...pictures.keys()][0]);
  return picture.id;
}

/** @param {Step | null} step */
export function pictureOf(step) {
  return pictures.get(step?.picture ?? "") ?? null;
}

/** @param {string} url A data URL. */
export async function blobOf(url) {
  return (await fetch(url)).blob();
}
