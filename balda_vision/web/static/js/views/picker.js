// The pop-up in which a cell's letter is picked, beside a close-up of that cell in the picture.

import { assign, byId, dialogById, fill, html, inputById, targetOf } from "../base/dom.js";
import { EMPTY } from "../base/grid.js";
import { setup, t } from "../base/setup.js";
import { boxAround, centreOf, projectionOnto } from "../drawing/perspective.js";
import { letterOf, makeTabStop, neighbour } from "../input/keys.js";
import { rules } from "../store/session.js";
import { placeOf } from "./wording.js";

const COLUMNS = 8;
/** In cells, from the middle: the close-up shows a little of the neighbours. */
const CLOSE_UP_RADIUS = 0.55;

/** @typedef {{letter: string, isMissed: boolean} | null} Picked */

const dialog = dialogById("picker");
/** @type {HTMLElement[]} */
let alphabet = [];
/** @type {(picked: Picked) => void} */
let onPick = () => {};

/**
 * Resolves to the letter, or to null if the pop-up is closed without one.
 * @param {object} asked
 * @param {Cell} asked.cell
 * @param {string} asked.letter What the cell holds now.
 * @param {string} asked.text
 * @param {string[]} [asked.alternatives] What else a doubtful cell may hold.
 * @param {KeptPicture | null} [asked.picture]
 * @param {boolean} [asked.mayBeMissed] Ask whether the picture has the letter, and we missed it.
 * @returns {Promise<Picked>}
 */
export function pickLetter({ cell, letter, text, alternatives, picture = null, mayBeMissed }) {
  const keyOf = (/** @type {string} */ each) => key(each, each === letter);
  const likely = alternatives ? [letter, ...alternatives].map(keyOf) : [];
  const letters = [...setup.alphabet, ...(rules().yo === false ? "" : "Ё")];
  alphabet = letters.map(keyOf);
  byId("picker-title").textContent = placeOf(cell);
  byId("picker-hint").textContent = text;
  byId("picker-empty").hidden = letter === EMPTY;
  byId("picker-missed-label").hidden = !mayBeMissed;
  inputById("picker-missed").checked = false;
  fill(byId("picker-likely"), likely);
  fill(byId("picker-letters"), alphabet);
  drawCloseUp(cell, picture);
  const current = alphabet[letters.indexOf(letter)] ?? alphabet[0];
  makeTabStop(current, alphabet);
  dialog.showModal();
  (likely[0] ?? current).focus();
  return new Promise((resolve) => (onPick = resolve));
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
  onPick({ letter, isMissed: inputById("picker-missed").checked });
}

// The event comes late, and by then the pop-up may be open again for the next cell.
dialog.onclose = () => dialog.open || onPick(null);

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
