// Pictures that the user brings: chosen, photographed, dropped, pasted or shared, one or many.

import { act, newGame, see } from "../actions.js";
import * as api from "../base/api.js";
import { all, byId, inputById, targetOf } from "../base/dom.js";
import { t } from "../base/setup.js";
import { readingRules, state, whenIdle } from "../store/session.js";
import { reportFailure, showProblem, toast } from "../views/notices.js";

const USUAL_SIZES = [4, 5, 6, 7, 8, 9];
/** As many as the server takes in one step. */
const MOST_AT_ONCE = 80;
const TOO_MANY = 429;

/** @type {AbortController | null} */
let reading = null;
/** @type {number | undefined} The size that the user gave when a picture could not be read. */
let toldSize;

export function listenForPictures() {
  for (const button of all("[data-source]")) {
    button.onclick = () => byId(String(button.dataset.source)).click();
  }
  for (const input of [inputById("file"), inputById("camera")]) {
    input.onchange = () => {
      openPictures([...(input.files ?? [])]);
      input.value = ""; // Or choosing the same file again would go unnoticed.
    };
  }
  document.addEventListener("paste", onPaste);
  document.addEventListener("dragover", onDrag);
  document.addEventListener("dragleave", (event) => event.relatedTarget || showVeil(false));
  document.addEventListener("drop", onDrop);
}

/**
 * Read pictures in the order of their names. Of several choices in flight only the last counts.
 * @param {Blob[]} files
 * @param {number} [size]
 */
export async function openPictures(files, size) {
  if (!files.length) return;
  if (files.length > MOST_AT_ONCE) {
    return showProblem(t("Choose up to {most} pictures at once.", { most: MOST_AT_ONCE }));
  }
  reading?.abort();
  const { signal } = (reading = new AbortController());
  document.body.classList.add("loading");
  try {
    const { read, skipped } = await readAll(files.slice().sort(byName), size, signal);
    const readings = read.map((each) => each.reading);
    await see(readings, { file: read[read.length - 1].file });
    toldSize = size ?? toldSize;
    scrollTo({ top: 0 });
    if (skipped.length) {
      showProblem(t("Left out, as no board could be read: {names}", { names: skipped.join(", ") }));
    }
  } catch (error) {
    await whenIdle(); // A game that is still opening would clear this problem, or replace it.
    if (isUnreadable(error)) explain(error, files);
    else reportFailure(error, () => openPictures(files, size));
  } finally {
    if (!signal.aborted) document.body.classList.remove("loading");
  }
}

/**
 * A picture that cannot be read is left out, unless none is left then.
 * @param {Blob[]} files
 * @param {number | undefined} size
 * @param {AbortSignal} signal
 */
async function readAll(files, size, signal) {
  /** @type {{file: Blob, reading: Reading}[]} */
  const read = [];
  const skipped = [];
  for (const [index, file] of files.entries()) {
    const count = files.length;
    if (count > 1) toast(t("Reading picture {number} of {count}…", { number: index + 1, count }));
    // Each picture is read in the light of the one before it, as if they came one by one.
    const before = read.findLast(({ reading }) => !reading.warnings.length)?.reading;
    const known = before && { known: before.board };
    try {
      read.push({ file, reading: await readOne(file, { size, ...known }, signal, index > 0) });
    } catch (error) {
      if (!isUnreadable(error) || skipped.length === count - 1) throw error;
      skipped.push(nameOf(file) || index + 1);
    }
  }
  return { read, skipped };
}

/**
 * A game whose size had to be told once will need it for its next picture too.
 * @type {(file: Blob, rules: {size?: number}, signal: AbortSignal, mayWait: boolean) => Promise<Reading>}
 */
async function readOne(file, rules, signal, mayWait) {
  try {
    return await api.readPicture(file, { ...readingRules(), ...rules }, signal);
  } catch (error) {
    // A public server's limit on the rate must not cost the pictures that were read already.
    const { status, waitSeconds = 0 } = error instanceof api.Failure ? error.details : {};
    if (status === TOO_MANY && mayWait) {
      await new Promise((resume) => setTimeout(resume, waitSeconds * 1000));
      return readOne(file, rules, signal, true);
    }
    const hasNoBoard = status === api.NO_BOARD;
    const isToldGame = toldSize && toldSize === state.shown?.position.board.length;
    if (rules.size || !hasNoBoard || !isToldGame) throw error;
    return readOne(file, { ...rules, size: toldSize }, signal, mayWait);
  }
}

/**
 * @param {unknown} error
 * @returns {error is api.Failure}
 */
function isUnreadable(error) {
  const status = error instanceof api.Failure && error.details.status;
  return status === api.BAD_REQUEST || status === api.NO_BOARD;
}

/**
 * @param {api.Failure} failure
 * @param {Blob[]} files
 */
function explain({ message, details }, files) {
  const another = { label: t("Another picture"), action: () => byId("file").click() };
  const byHand = { label: t("Type the game"), action: typeInstead };
  // The size helps only where no grid was found. For any other cause, the message has the remedy.
  if (details.code !== "no-board") return showProblem(message, [another, byHand]);
  const sizes = USUAL_SIZES.map((size) => ({
    label: `${size}×${size}`,
    action: () => openPictures(files, size),
  }));
  const remedy = t("Crop the picture to the whole board, or tell its size:");
  showProblem(`${message}\n${remedy}`, [...sizes, state.shown ? another : byHand]);
}

async function typeInstead() {
  if (state.shown) await newGame();
  byId("start-word").focus();
}

/** @param {Blob} file */
const nameOf = (file) => (file instanceof File ? file.name : "");

/** @type {(one: Blob, other: Blob) => number} */
const byName = (one, other) => nameOf(one).localeCompare(nameOf(other), "en", { numeric: true });

/** @param {ClipboardEvent} event */
function onPaste(event) {
  const files = [...(event.clipboardData?.files ?? [])];
  const text = event.clipboardData?.getData("text/plain").trim();
  const target = targetOf(event);
  // A field of one line would run the rows of a board together.
  const isBoard = !target.matches("input") || (target.id === "start-word" && text?.includes("\n"));
  if (files.length) openPictures(files);
  else if (text && isBoard) act({ type: "started", text });
  else return;
  event.preventDefault();
}

/** @param {DragEvent} event */
function onDrag(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  showVeil(true);
}

/** @param {DragEvent} event */
function onDrop(event) {
  const files = [...(event.dataTransfer?.files ?? [])];
  showVeil(false);
  if (!files.length) return;
  event.preventDefault();
  openPictures(files);
}

/** @param {boolean} isShown */
function showVeil(isShown) {
  document.body.classList.toggle("dragging", isShown);
}
