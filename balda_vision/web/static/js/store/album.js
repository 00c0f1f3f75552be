// The last few pictures, by the names that the game knows them by.
// The newest also outlives a reload, but not its tab.

import { keep, kept } from "./storage.js";

const KEY = "balda-vision.picture";
const MOST_KEPT = 6;

/** @type {Map<string, KeptPicture>} */
const pictures = new Map();
const reloaded = kept(KEY, "sessionStorage");
if (reloaded?.preview?.url && reloaded.corners && reloaded.board && reloaded.notes) {
  pictures.set(reloaded.id, reloaded);
}

export const newPictureId = () => Math.random().toString(36).slice(2, 10);

/**
 * Keep a reading's picture, with the uploaded file if there is one.
 * @param {string} id
 * @param {Reading} reading
 * @param {Blob} [file]
 */
export function keepPicture(id, { preview, corners, board, notes, used }, file) {
  const picture = { id, preview, corners, board, notes, used };
  keep(KEY, picture, "sessionStorage");
  pictures.set(id, { ...picture, file });
  if (pictures.size > MOST_KEPT) pictures.delete([...pictures.keys()][0]);
}

/** @param {Shown | null} shown */
export function pictureOf(shown) {
  return pictures.get(shown?.picture ?? "") ?? null;
}

/**
 * The picture as it was uploaded or, after a reload, its reduced copy.
 * @param {KeptPicture} picture
 */
export const fileOf = async ({ file, preview }) => file ?? blobOf(preview.url);

/** @param {string} url A data URL. */
export async function blobOf(url) {
  return (await fetch(url)).blob();
}
