// What the user can do. An action that fails says why, and leaves the game as it was.

import * as api from "./base/api.js";
import { byId } from "./base/dom.js";
import { EMPTY, at, onCell, same } from "./base/grid.js";
import { t } from "./base/setup.js";
import { fileOf, keepPicture, newPictureId, pictureOf } from "./store/album.js";
import { currentMove, question, readingRules, state, tell } from "./store/session.js";
import {
  download,
  reportFailure,
  showNotice,
  showProblem,
  showStatus,
  toast,
} from "./views/notices.js";
import { warningText } from "./views/wording.js";

/** @type {{reading: Reading, file?: Blob} | null} What a followed screen shows now. */
let lastFrame = null;

/**
 * Resolves to whether the events were taken.
 * @param {GameEvent | GameEvent[]} events
 * @param {HTMLElement} [place] Where to say why not, if not at the top of the page.
 */
export function act(events, place) {
  return attempt(() => tellOfGame([events].flat()), place);
}

/**
 * Take pictures of the game, in their order, as one step. Resolves to the kind of change.
 * @param {Reading[]} readings
 * @param {{file?: Blob, live?: boolean, asking?: boolean, before?: GameEvent[]}} source
 *   `live` is a frame of a followed screen. `asking` is a picture that was sent for a hint.
 */
export async function see(readings, { file, live = false, asking = !live, before = [] }) {
  const [last, id] = [readings[readings.length - 1], newPictureId()];
  const events = readings.map((reading) =>
    seenEvent(reading, reading === last ? { live, asking, picture: id } : { live }),
  );
  const keep = (/** @type {Answer} */ { picture }) => picture === id && keepPicture(id, last, file);
  if (live) lastFrame = { reading: last, file }; // Before the wait, in which following may stop.
  const change = await tellOfGame([...before, ...events], keep);
  /** @type {(label: string, before: GameEvent[]) => Remedy} */
  const anyway = (label, before) => ({
    label,
    action: () => attempt(() => see([last], { file, asking, before })),
  });
  const afresh = anyway(t("New game from it"), [{ type: "ended" }]);
  const doubt = last.warnings.map(({ code }) => warningText(code)).join(" ");
  if (change === "covered") {
    const hint = anyway(t("Hint all the same"), []);
    showStatus(t("Something covers the board. Waiting for it to go."), hint);
  } else if (live) {
    showStatus(change === "suspect" ? doubt : "", afresh);
  } else if (state.shown?.picture !== id) {
    const another = { label: t("Another picture"), action: () => byId("file").click() };
    showProblem(`${doubt} ${t("The picture was not taken: your game goes on.")}`, [
      another,
      afresh,
    ]);
  } else if (lastFrame) {
    showStatus("");
  }
  return change;
}

export function forgetFrame() {
  lastFrame = null;
}

/** Leave the game. On a followed screen, the new one begins with the board that it shows. */
export function newGame() {
  const [frame, before] = [lastFrame, [{ type: "ended" }]];
  if (!frame) return act(before);
  return attempt(() => see([frame.reading], { file: frame.file, live: true, before }));
}

/**
 * Make a move for whoever's turn it is. Against the engine, its reply is part of the same step.
 * @param {{cell: Cell, letter: string, word: string} | null} move Null passes.
 * @param {HTMLElement} [place]
 */
export function play(move, place) {
  const { cell, letter, word } = move ?? {};
  const level = state.shown?.level;
  const reply = level ? [{ type: "replied", level }] : [];
  return act([move ? { type: "played", cell, letter, word } : { type: "passed" }, ...reply], place);
}

export function playSelected() {
  const move = currentMove();
  if (move) play(move);
}

/**
 * Say what a cell really holds. The picture is read again with that, as a misread letter also
 * hides the listed words that run through it.
 * @param {Cell} cell
 * @param {string} letter
 * @param {HTMLElement} place
 */
export function correct(cell, letter, place) {
  return attempt(async () => {
    document.body.classList.add("loading");
    const again = await readAgain(cell, letter).finally(() => {
      document.body.classList.remove("loading");
    });
    await tellOfGame([{ type: "corrected", cell, letter }, ...again]);
  }, place);
}

export async function markSelectedPlayed() {
  const move = currentMove();
  if (move && !state.shown?.level && (await act({ type: "marked", word: move.word }))) {
    toast(t("{word} counts as played", move));
  }
}

export async function refuseSelected() {
  const move = currentMove();
  if (!move || state.shown?.level) return;
  if (!move.e_for_yo) return refuse(move.word);
  if (await act({ type: "yo-kept" })) toast(t("In this game Ё is now a letter of its own"));
}

/** @param {string} word */
export async function refuse(word) {
  if (await setListed("refused", word, true))
    toast(t("{word} will not be offered again", { word }));
}

/** @param {string} word */
export async function saveWord(word) {
  if (await setListed("added", word, true)) toast(t("{word} is saved", { word }));
}

/**
 * Put a word on one of the user's lists or take it off, as a step that can be undone.
 * @type {(list: WordList, word: string, on: boolean, place?: HTMLElement) => Promise<boolean>}
 */
export const setListed = (list, word, on, place) => act({ type: "listed", list, word, on }, place);

export async function undo() {
  if (state.undo && (await act({ type: "undone" }))) toast(t("Undone"));
}

export async function saveHint() {
  const [picture, move] = [pictureOf(state.shown), currentMove()];
  if (!picture || !state.shown || !move) return;
  const { corners, file } = picture;
  const warnings = state.shown.notices.warnings.map((code) => ({ code, text: warningText(code) }));
  const asked = { ...question(), game: null, ...state.shown.position, corners, warnings, move };
  await attempt(async () => {
    const hint = await api.drawHint(asked, await fileOf(picture));
    const stem = (file instanceof File && file.name.replace(/\.\w+$/, "")) || "balda";
    download(hint, `${stem}.hint.${hint.type === "image/png" ? "png" : "jpg"}`);
  });
}

/**
 * Do something, and say why if it fails. Resolves to whether it worked.
 * @param {() => Promise<unknown>} action
 * @param {HTMLElement} [place]
 * @returns {Promise<boolean>}
 */
export async function attempt(action, place) {
  try {
    await action();
    return true;
  } catch (error) {
    reportFailure(error, () => attempt(action, place), place);
    return false;
  }
}

/** @type {(reading: Reading, more: object) => GameEvent} */
function seenEvent({ board, doubtful, used, lists, names, shown_score, warnings }, more) {
  return { type: "seen", board, doubtful, used, lists, names, shown_score, warnings, ...more };
}

/**
 * The event for a second reading of the last picture; none if there is nothing to gain from one.
 * @type {(cell: Cell, letter: string) => Promise<GameEvent[]>}
 */
async function readAgain(cell, letter) {
  const [picture, shown] = [pictureOf(state.shown), state.shown];
  if (!picture || !shown || at(picture.board, cell) === letter) return [];
  const isTyped = at(picture.board, cell) === EMPTY && at(shown.position.board, cell) !== EMPTY;
  if (isTyped && !onCell(shown.corrections, cell)) return [];
  const corrections = [...shown.corrections.filter((c) => !same(c.cell, cell)), { cell, letter }];
  const rules = { ...readingRules(), corrections, size: picture.board.length };
  try {
    const reading = await api.readPicture(await fileOf(picture), rules);
    // After a reload only a reduced copy is left, which may be read worse than the picture was.
    const isWorse = reading.used.length < picture.used.length;
    const isOtherwise = !picture.file && String(reading.board) !== String(picture.board);
    return isWorse || isOtherwise ? [] : [seenEvent(reading, { picture: picture.id })];
  } catch (error) {
    if (error instanceof api.Failure && error.details.status === api.NO_BOARD) return [];
    throw error;
  }
}

/**
 * Tell the game, and tell the user if a picture has taken it somewhere unexpected.
 * @type {typeof tell}
 */
async function tellOfGame(events, whenTaken) {
  const before = state.shown?.account;
  const change = await tell(events, whenTaken);
  const back = [{ label: t("Undo"), action: undo }];
  if (change === "went-back") {
    showNotice(
      t("This picture is of an earlier moment, so the later moves were taken back."),
      back,
    );
  } else if (change === "returned") {
    toast(t("Back where the game was left"));
  } else if (change === "new-game" && before && events[0].type !== "ended") {
    if (before.over || !before.played.length) toast(t("This is a new game"));
    else showNotice(t("This is a new game"), back);
  }
  return change;
}
