// The pop-up in which a cell's letter is picked, beside a close-up of that cell in the picture.

import { assign, byId, dialogById, fill, html, inputById, targetOf } from "../base/dom.js";
import { EMPTY, at, onCell } from "../base/grid.js";
import { setup, t } from "../base/setup.js";
import { boxAround, centreOf, projectionOnto } from "../drawing/perspective.js";
import { letterOf, makeTabStop, neighbour } from "../input/keys.js";
import { pictureOf } from "../store/album.js";
import { rules, state } from "../store/session.js";
import { moverOf, placeOf, reasonOf } from "./wording.js";

const COLUMNS = 8;
/** In cells, from the middle: the close-up shows a little of the neighbours. */
const CLOSE_UP_RADIUS = 0.55;

const dialog = dialogById("picker");
/** @type {HTMLElement[]} */
let alphabet = [];
/** @type {(letter: string, isMissed: boolean) => void} */
let onPick = () => {};

/** @type {(cell: Cell, whenPicked: typeof onPick) => void} */
export function pickLetter(cell, whenPicked) {
  if (!state.shown) return;
  const { position, account } = state.shown;
  const letter = at(position.board, cell);
  const doubt = onCell(position.doubtful, cell);
  const isMove = letter === EMPTY && !doubt;
  const picture = pictureOf(state.step);
  const keyOf = (/** @type {string} */ each) => key(each, each === letter);
  const likely = doubt ? [letter, ...doubt.alternatives].map(keyOf) : [];
  const letters = [...setup.alphabet, ...(rules().yo ? "Ё" : "")];
  alphabet = letters.map(keyOf);
  onPick = whenPicked;
  byId("picker-title").textContent = placeOf(cell);
  byId("picker-hint").textContent = doubt ? reasonOf(doubt) : hint(isMove, account);
  byId("picker-empty").hidden = isMove;
  byId("picker-missed-label").hidden = !(isMove && picture);
  inputById("picker-missed").checked = false;
  fill(byId("picker-likely"), likely);
  fill(byId("picker-letters"), alphabet);
  drawCloseUp(cell, picture);
  const current = alphabet[letters.indexOf(letter)] ?? alphabet[0];
  makeTabStop(current, alphabet);
  dialog.showModal();
  (likely[0] ?? current).focus();
}

/** @type {(isMove: boolean, account: Account) => string} */
function hint(isMove, { my_turn: mine }) {
  if (!isMove || mine === null) return t("Pick its letter.");
  return t("A new move: {player}", { player: moverOf({ mine, player: null }).toLowerCase() });
}

/** @type {(letter: string, isCurrent: boolean) => HTMLElement} */
function key(letter, isCurrent) {
  const button = html("button", { class: "key", value: letter }, letter.replace(EMPTY, t("empty")));
  button.classList.toggle("wide", letter === EMPTY);
  button.classList.toggle("current", isCurrent);
  return button;
}

/** @type {(cell: Cell, picture: KeptPicture | null) => void} */
function drawCloseUp(cell, picture) {
  const view = assign(byId("picker-close-up"), { hidden: picture ? null : "" });
  if (!picture) return;
  const { url, width, height } = picture.preview;
  const box = boxAround(projectionOnto(picture), centreOf(cell), CLOSE_UP_RADIUS, picture.preview);
  assign(view, { viewBox: box.join(" ") });
  assign(view.children[0], { href: url, width, height });
}

/** @param {string} letter */
function pick(letter) {
  dialog.close();
  onPick(letter, inputById("picker-missed").checked);
}

dialog.addEventListener("click", (event) => {
  const letter = targetOf(event).closest("button")?.value;
  if (letter) pick(letter);
});

dialog.addEventListener("keydown", (event) => {
  const next = neighbour(event, alphabet, COLUMNS);
  if (next) {
    makeTabStop(next, alphabet);
    next.focus();
  }
  const letter = letterOf(event);
  if (!letter) return;
  event.preventDefault();
  pick(letter);
});
