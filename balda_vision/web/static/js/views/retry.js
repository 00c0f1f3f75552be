// Try it again: the player looks for a better move on the board of a mistake. The game stays as it is.

import { attempt } from "../actions.js";
import * as api from "../base/api.js";
import { assign, byId, dialogById, fill, write } from "../base/dom.js";
import { EMPTY, at, same } from "../base/grid.js";
import { t } from "../base/setup.js";
import { Tiles } from "../drawing/tiles.js";
import { letterOf } from "../input/keys.js";
import { extended, followPointer, isKeyClick, wordOf } from "../input/tracing.js";
import { pickLetter } from "./picker.js";
import { spelt } from "./wording.js";

const dialog = dialogById("retry");
const tiles = new Tiles(byId("retry-board"), onPress);

/** @type {{asked: object, place: number, ply: ReviewedPly, board: string[]}} */
let task;
/** @type {Draft | null} */
let draft = null;

/**
 * @param {object} asked The game, as the review was asked about it.
 * @param {number} place
 * @param {ReviewedPly} ply
 * @param {() => void} showAnswer
 */
export function retry(asked, place, ply, showAnswer) {
  task = { asked, place, ply, board: ply.before ?? [] };
  const { word, loss } = ply;
  const text = t("{word} gave away {loss} {loss:point|points} here. Find a better move.", {
    word,
    loss,
  });
  write(byId("retry-task"), text);
  byId("retry-answer").onclick = showAnswer;
  draw(null);
  dialog.showModal();
}

/**
 * @param {Draft | null} next
 * @param {string} verdict
 */
function draw(next, verdict = "") {
  draft = next;
  const { path = [], cell = [], letter, trial } = draft ?? {};
  tiles.draw({ board: task.board, placed: draft, path, reply: trial?.reply });
  byId("retry-board").classList.toggle("tracing", Boolean(draft));
  const word = draft && path.length ? spelt({ word: wordOf(task.board, draft), path, cell }) : [];
  const step = draft
    ? t("Now trace a word through {letter}", { letter })
    : t("Tap an empty cell and pick a letter");
  fill(byId("retry-word"), word.length ? word : [step]).classList.toggle("sentence", !word.length);
  write(byId("retry-verdict"), verdict);
  const isWhole = path.length > 1 && path.some((each) => same(each, cell));
  assign(byId("retry-check"), { disabled: isWhole ? null : "" });
}

/** @type {(cell: Cell, event: MouseEvent | KeyboardEvent) => Promise<void>} */
async function onPress(cell, event) {
  const isFree = at(task.board, cell) === EMPTY;
  const isKey = event instanceof KeyboardEvent;
  if (!isKey && (!isFree || same(draft?.cell ?? null, cell))) {
    return isKeyClick(event) ? trace(cell, true) : undefined;
  }
  const asked = { cell, letter: EMPTY, text: t("Pick its letter.") };
  const letter = isKey ? letterOf(event) : (await pickLetter(asked))?.letter;
  if (letter && isFree) draw(letter === EMPTY ? null : { cell, letter, path: [], trial: null });
}

/** @type {(cell: Cell, isTap: boolean) => void} */
function trace(cell, isTap) {
  const path = draft && extended(task.board, draft, cell, isTap);
  if (draft && path && String(path) !== String(draft.path)) draw({ ...draft, path, trial: null });
}

async function check() {
  const [tried, { asked, place, ply, board }] = [draft, task];
  if (!tried) return;
  const move = { cell: tried.cell, letter: tried.letter, word: wordOf(board, tried) };
  /** @type {{line: Line, loss: number}} */
  const { line, loss } = await api.ask("try", { ...asked, place, move, against: ply.best });
  const reply = line.reply ? t("Your move allows {word} +{score}.", line.reply) : "";
  byId("retry-verdict").dataset.is = loss ? "worse" : "best";
  if (draft === tried) draw({ ...tried, trial: line }, `${verdictOn(loss, ply)} ${reply}`.trim());
}

/** @type {(loss: number, ply: ReviewedPly) => string} */
function verdictOn(loss, ply) {
  if (!loss) return t("Well found: that is as good as the best move.");
  if (loss >= Number(ply.loss)) return t("That is no better than {word}. Keep looking.", ply);
  return t("Better, but the best move gains {loss} {loss:point|points} more.", { loss });
}

followPointer(byId("retry-board"), tiles, trace);
byId("retry-check").onclick = () => attempt(check, byId("retry-complaint"));
