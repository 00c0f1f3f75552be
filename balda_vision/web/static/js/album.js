// The last few pictures, by id. The newest also outlives a reload, but not its tab.

import { attempt } from "./storage.js";

const KEY = "balda-vision.picture";
const MOST_KEPT = 6;

const pictures = new Map();
const reloaded = attempt(() => JSON.parse(sessionStorage.getItem(KEY)));
if (reloaded?.preview?.url && reloaded.corners && reloaded.board && reloaded.notes) {
  pictures.set(reloaded.id, reloaded);
}

/** Keep a reading's picture, with the uploaded file if there is one. Returns its id. */
export function keepPicture({ preview, corners, board, notes }, file) {
  const picture = { id: Math.random().toString(36).slice(2), preview, corners, board, notes };
  attempt(() => sessionStorage.setItem(KEY, JSON.stringify(picture)));
  pictures.set(picture.id, { ...picture, file });
  if (pictures.size > MOST_KEPT) pictures.delete(pictures.keys().next().value);
  return picture.id;
}

export function pictureOf(game) {
  return pictures.get(game?.picture) ?? null;
}

/** The best copy of the picture that is still at hand. */
export function fileOf({ file, preview }) {
  if (file) return file;
  const bytes = Uint8Array.from(atob(preview.url.split(",")[1]), (byte) => byte.charCodeAt(0));
  return new Blob([bytes]);
}
