// The editable board, with the selected move on it.

import { act } from "../actions.js";
import { assign, byId, classes, fill, html, write } from "../base/dom.js";
import { EMPTY, at, cellsOf, onCell, same } from "../base/grid.js";
import { t } from "../base/setup.js";
import { arrows, signature, startDot } from "../drawing/marks.js";
import { letterOf, makeTabStop, neighbour } from "../input/keys.js";
import { state } from "../store/session.js";
import { pickLetter } from "./picker.js";
import { placeOf } from "./wording.js";

const board = byId("board");
/** @type {HTMLElement[]} */
let buttons = [];

export function drawBoard() {
  const { shown, selected } = state;
  const position = shown?.position ?? { board: [], doubtful: [] };
  const size = position.board.length;
  if (buttons.length !== size * size) layOut(position.board);
  if (!size) return;
  cellsOf(position.board).forEach((cell, index) => drawCell(buttons[index], cell, position));
  /** @type {Projection} */
  const flat = (point) => point;
  const marks = selected ? [...arrows(selected.path, flat), startDot(selected.path[0], flat)] : [];
  const view = assign(byId("board-arrows"), { viewBox: `0 0 ${size} ${size}` });
  fill(view, [signature(size, flat), ...marks]);
}

/**
 * Let the user pick this cell's letter.
 * @param {Cell} cell
 */
export function editCell(cell) {
  pickLetter(cell, (letter, isMissed) => setCell(cell, letter, isMissed));
}

/** @param {string[]} rows */
function layOut(rows) {
  const size = rows.length;
  buttons = cellsOf(rows).map((cell) =>
    html("button", {
      role: "gridcell",
      onclick: () => editCell(cell),
      onfocus: (event) => makeTabStop(event.target, buttons),
      onkeydown: (event) => onKey(event, cell, size),
    }),
  );
  makeTabStop(buttons[0], buttons);
  byId("table").style.setProperty("--size", String(size));
  const rowOf = (/** @type {number} */ row) => buttons.slice(row * size, (row + 1) * size);
  fill(
    board,
    rows.map((_, row) => html("div", { role: "row" }, ...rowOf(row))),
  );
}

/** @type {(button: HTMLElement, cell: Cell, position: Position) => void} */
function drawCell(button, cell, position) {
  const move = state.selected;
  const letter = at(position.board, cell);
  const isNew = move && same(move.cell, cell);
  const isDoubtful = onCell(position.doubtful, cell);
  write(button, isNew ? move.letter : letter.replace(EMPTY, ""));
  const description = [
    placeOf(cell),
    letter === EMPTY ? t("empty") : letter,
    isDoubtful && t("doubtful cell"),
    isNew && t("put {letter} here", move),
  ];
  assign(button, {
    "aria-label": description.filter(Boolean).join(", "),
    class: classes({
      cell: true,
      filled: letter !== EMPTY,
      latest: !isNew && state.step?.latest.some((other) => same(other, cell)),
      path: move?.path.some((step) => same(step, cell)),
      new: isNew,
      doubtful: isDoubtful,
    }),
  });
}

/** @type {(event: KeyboardEvent, cell: Cell, size: number) => void} */
function onKey(event, cell, size) {
  neighbour(event, buttons, size)?.focus();
  const letter = letterOf(event);
  if (!letter) return;
  event.preventDefault();
  setCell(cell, letter, false);
}

/**
 * @param {Cell} cell
 * @param {string} letter
 * @param {boolean} isMissed The picture has this letter, so it is no new move.
 */
function setCell(cell, letter, isMissed) {
  const complaint = byId("cell-complaint");
  const [row, column] = cell;
  complaint.style.setProperty("--row", String(row));
  complaint.style.setProperty("--column", String(column));
  act({ type: isMissed ? "corrected" : "entered", cell, letter }, complaint);
}
