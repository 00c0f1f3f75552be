// The pop-up for one played move: whose it was, and its word, picked, typed or traced.

import { act } from "../actions.js";
import { byId, dialogById, fill, html, inputById } from "../base/dom.js";
import { t } from "../base/setup.js";
import { Tiles } from "../drawing/tiles.js";
import { extended, followPointer, wordOf } from "../input/tracing.js";
import { state } from "../store/session.js";
import { entryLink } from "./wording.js";

const dialog = dialogById("word-sheet");
const field = inputById("played-word");
const tiles = new Tiles(byId("tracer"));

/** @type {Ply | null} */
let edited = null;
/** @type {string[]} */
let board = [];
/** @type {Draft} */
const draft = { cell: [], letter: "", path: [], trial: null };

/** @param {Ply | null} ply Null adds a word whose letter the helper is to find. */
export function editPly(ply) {
  if (!state.shown) return;
  [edited, board] = [ply, state.shown.position.board];
  const { word, letter, cell, mine, candidates = [] } = ply ?? {};
  const question = letter ? t("Which word did {letter} make?", { letter }) : t("Add a played word");
  fill(byId("word-title"), [word ?? question]);
  fill(byId("word-entry"), [word && entryLink(word)]);
  byId("word-player").hidden = !(word || cell) || state.shown.account.players > 2;
  inputById("word-mine").checked = mine === true;
  inputById("word-theirs").checked = mine === false;
  byId("word-unplayed").hidden = !word;
  const choice = (/** @type {string} */ other) =>
    html("button", { class: "chip", lang: "ru", onclick: () => name(other) }, other);
  fill(byId("word-candidates"), candidates.filter((other) => other !== word).map(choice));
  field.value = "";
  drawPath([]);
  dialog.showModal();
}

/** @param {Cell[]} path */
function drawPath(path) {
  draft.path = path;
  tiles.draw({ board, path, latest: [edited?.cell ?? null] });
}

/** @param {string} word */
function name(word) {
  return send({ type: "named", word, cell: edited?.cell });
}

/** @param {GameEvent} event */
async function send(event) {
  if (!state.pending && (await act(event, byId("word-complaint")))) dialog.close();
}

followPointer(byId("tracer"), tiles, (cell, isTap) => {
  drawPath(extended(board, draft, cell, isTap));
  field.value = wordOf(board, draft);
});
field.oninput = () => drawPath([]);
byId("word-form").onsubmit = (event) => {
  event.preventDefault();
  name(field.value);
};
byId("word-player").onchange = () => {
  const { cell, word } = edited ?? {};
  send({ type: "credited", cell, word, mine: inputById("word-mine").checked, alone: true });
};
byId("word-unplayed").onclick = () => send({ type: "unnamed", word: edited?.word });
