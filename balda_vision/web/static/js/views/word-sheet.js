// The pop-up for one played move: whose it was, and its word, picked, typed or traced.

import { act } from "../actions.js";
import { all, assign, byId, dialogById, fill, html, inputById } from "../base/dom.js";
import { EMPTY, at, cellsOf, same } from "../base/grid.js";
import { t } from "../base/setup.js";
import { state } from "../store/session.js";
import { entryLink } from "./wording.js";

const dialog = dialogById("word-sheet");
const field = inputById("played-word");
const tracer = byId("tracer");

/** @type {Ply | null} */
let edited = null;
/** @type {HTMLElement[]} The cells traced so far. Whether they make a path is the server's call. */
let traced = [];
/** @type {HTMLElement | null} */
let lastTouched = null;

/** @param {Ply | null} ply Null adds a word whose letter the server is to find. */
export function editPly(ply) {
  if (!state.shown) return;
  edited = ply;
  const { word, letter, cell = null, mine, candidates = [] } = ply ?? {};
  const question = letter ? t("Which word did {letter} make?", { letter }) : t("Add a played word");
  fill(byId("word-title"), [word ?? question]);
  fill(byId("word-entry"), [word && entryLink(word)]);
  byId("word-player").hidden = !ply || state.shown.account.barred.includes(word ?? "");
  inputById("word-mine").checked = mine === true;
  inputById("word-theirs").checked = mine === false;
  byId("word-unplayed").hidden = !word;
  const choice = (/** @type {string} */ other) =>
    html("button", { class: "chip", lang: "ru", onclick: () => name(other) }, other);
  fill(byId("word-candidates"), candidates.filter((other) => other !== word).map(choice));
  layOutTracer(state.shown.position.board, cell);
  trace([]);
  dialog.showModal();
}

/** @type {(board: string[], own: Cell | null) => void} */
function layOutTracer(board, own) {
  tracer.style.setProperty("--size", String(board.length));
  const tile = (/** @type {Cell} */ cell) => {
    const letter = at(board, cell);
    const kind = letter === EMPTY ? "" : same(cell, own) ? "filled latest" : "filled";
    return html("span", { class: `cell ${kind}` }, letter.replace(EMPTY, ""));
  };
  fill(tracer, cellsOf(board).map(tile));
}

/** @param {HTMLElement[]} cells */
function trace(cells) {
  traced = cells;
  field.value = cells.map((cell) => cell.textContent).join("");
  for (const cell of all(".cell", tracer)) cell.classList.toggle("path", cells.includes(cell));
}

/**
 * A new cell lengthens the word, and one of its own cuts it back to there.
 * @param {PointerEvent} event
 */
function onPointer({ type, buttons, clientX, clientY }) {
  const cell = document.elementFromPoint(clientX, clientY)?.closest("#tracer .filled");
  if (!buttons || !(cell instanceof HTMLElement)) return;
  const place = traced.indexOf(cell);
  const isTakenBack = type === "pointerdown" && cell === traced.at(-1);
  if (type === "pointermove" && cell === lastTouched) return;
  lastTouched = cell;
  trace(place < 0 ? [...traced, cell] : traced.slice(0, isTakenBack ? place : place + 1));
}

/** @param {string} word */
function name(word) {
  return send({ type: "named", word, cell: edited?.cell });
}

/** @param {GameEvent} event */
async function send(event) {
  if (!state.pending && (await act(event, byId("word-complaint")))) dialog.close();
}

assign(tracer, { onpointerdown: onPointer, onpointermove: onPointer });
field.oninput = () => all(".path", tracer).forEach((cell) => cell.classList.remove("path"));
byId("word-form").onsubmit = (event) => {
  event.preventDefault();
  name(field.value);
};
byId("word-player").onchange = () => {
  const { cell, word } = edited ?? {};
  send({ type: "credited", cell, word, mine: inputById("word-mine").checked });
};
byId("word-unplayed").onclick = () => send({ type: "unnamed", word: edited?.word });
