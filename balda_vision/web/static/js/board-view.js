// The editable board, with the selected move on it.

import { assign, byId, classes, html, write } from "./dom.js";
import { edit } from "./game.js";
import { EMPTY, at, cellsOf, onCell, same } from "./grid.js";
import { letterOf, makeTabStop, neighbour } from "./keys.js";
import { arrows, signature, startDot } from "./marks.js";
import { pickLetter } from "./picker.js";
import { commit, currentMove, state } from "./session.js";
import { t } from "./setup.js";

const board = byId("board");
let buttons = [];

export function drawBoard({ game }) {
  if (!game) return;
  const size = game.board.length;
  if (buttons.length !== size * size) layOut(game.board);
  const move = currentMove();
  cellsOf(game.board).forEach((cell, index) => drawCell(buttons[index], cell, game, move));
  const flat = (point) => point;
  const marks = move ? [...arrows(move.path, flat), startDot(move.path[0], flat)] : [];
  assign(byId("board-arrows"), { viewBox: `0 0 ${size} ${size}` }).replaceChildren(signature(size, flat), ...marks);
}

function layOut(rows) {
  const size = rows.length;
  buttons = cellsOf(rows).map((cell) =>
    html("button", {
      role: "gridcell",
      onclick: () => pickLetter(cell, (letter) => setCell(cell, letter)),
      onfocus: (event) => makeTabStop(event.target, buttons),
      onkeydown: (event) => onKey(event, cell),
    }),
  );
  makeTabStop(buttons[0], buttons);
  board.style.setProperty("--size", size);
  board.replaceChildren(
    ...rows.map((_, row) =>
      html("div", { role: "row" }, ...buttons.slice(row * size, (row + 1) * size)),
    ),
  );
}

function drawCell(button, cell, game, move) {
  const letter = at(game.board, cell);
  const isNew = move && same(move.cell, cell);
  const isDoubtful = onCell(game.doubtful, cell);
  const asked = game.unnamed.at(-1);
  write(button, isNew ? move.letter : letter.replace(EMPTY, ""));
  const description = [
    t("Row {row}, column {column}", { row: cell[0] + 1, column: cell[1] + 1 }),
    letter === EMPTY ? t("empty") : letter,
    isDoubtful && t("doubtful cell"),
    isNew && t("put {letter} here", move),
  ];
  assign(button, {
    "aria-label": description.filter(Boolean).join(", "),
    class: classes({
      cell: true,
      filled: letter !== EMPTY,
      latest: asked && same(asked.cell, cell),
      path: move?.path.some((step) => same(step, cell)),
      new: isNew,
      doubtful: isDoubtful,
    }),
  });
}

function onKey(event, cell) {
  neighbour(event, buttons, state.game.board.length)?.focus();
  const letter = letterOf(event);
  if (!letter) return;
  event.preventDefault();
  setCell(cell, letter);
}

function setCell(cell, letter) {
  const { game } = state;
  const isOnBoard = game && Math.max(...cell) < game.board.length; // The live view moves on.
  if (isOnBoard && (letter !== at(game.board, cell) || onCell(game.doubtful, cell))) {
    commit(edit(game, cell, letter));
  }
}
