// The pop-up in which a cell's letter is picked, beside a close-up of that cell in the picture.

import { pictureOf } from "./album.js";
import { assign, byId, classes, html } from "./dom.js";
import { EMPTY, at, onCell } from "./grid.js";
import { letterOf, makeTabStop, neighbour } from "./keys.js";
import { boxAround, centreOf, projectionOnto } from "./perspective.js";
import { state } from "./session.js";
import { setup, t } from "./setup.js";

const COLUMNS = 8;

const dialog = byId("picker");
const alphabet = [...setup.alphabet].map(key);
let onPick = null;

export function pickLetter(cell, whenPicked) {
  const { game } = state;
  const letter = at(game.board, cell);
  const doubt = onCell(game.doubtful, cell);
  const likely = doubt ? [letter, ...doubt.alternatives].map(key) : [];
  onPick = whenPicked;
  byId("picker-title").textContent = t("Row {row}, column {column}", {
    row: cell[0] + 1,
    column: cell[1] + 1,
  });
  byId("picker-hint").textContent = doubt ? t("Hard to read. Which is it?") : t("Pick its letter.");
  byId("picker-likely").replaceChildren(...likely);
  drawCloseUp(cell, pictureOf(game));
  for (const button of [...likely, ...alphabet]) {
    button.classList.toggle("current", button.value === letter);
  }
  const current = alphabet.find((button) => button.value === letter) ?? alphabet[0];
  makeTabStop(current, alphabet);
  dialog.showModal();
  (likely[0] ?? current).focus();
}

function key(letter) {
  const isEmpty = letter === EMPTY;
  const attributes = { class: classes({ key: true, wide: isEmpty }), value: letter };
  return html("button", attributes, isEmpty ? t("empty") : letter);
}

function drawCloseUp(cell, picture) {
  const view = assign(byId("picker-close-up"), { hidden: picture ? null : "" });
  if (!picture) return;
  const { url, width, height } = picture.preview;
  const box = boxAround(projectionOnto(picture), centreOf(cell), 0.55, picture.preview);
  assign(view, { viewBox: box.join(" ") });
  assign(view.firstElementChild, { href: url, width, height });
}

function pick(letter) {
  dialog.close();
  onPick(letter);
}

byId("picker-letters").append(...alphabet);

dialog.addEventListener("click", ({ target }) => target.value && pick(target.value));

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
