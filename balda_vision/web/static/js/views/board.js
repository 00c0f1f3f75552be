// The game's board: the hint or the player's own move on it, and what a tap on a cell does.

import { act, correct } from "../actions.js";
import { byId } from "../base/dom.js";
import { EMPTY, at, onCell } from "../base/grid.js";
import { t } from "../base/setup.js";
import { Tiles } from "../drawing/tiles.js";
import { letterOf } from "../input/keys.js";
import { extended, followPointer, isKeyClick } from "../input/tracing.js";
import { pictureOf } from "../store/album.js";
import { isHidden, isStepwise, shownMove, state, update } from "../store/session.js";
import { pickLetter } from "./picker.js";
import { moverOf, reasonOf } from "./wording.js";

const table = byId("table");
const tiles = new Tiles(table, onPress);
followPointer(table, tiles, trace);

export function drawBoard() {
  if (!state.shown) return tiles.draw({ board: [] });
  const { position, account } = state.shown;
  const latest = account.latest.map((place) => account.played[place].cell);
  table.classList.toggle("tracing", Boolean(state.draft));
  tiles.draw({ ...position, latest, isSigned: true, ...moveToDraw(state.shown) });
}

/**
 * Let the user check these cells, one after another, until they close the pop-up.
 * @param {Cell[]} cells
 */
export async function checkCells(cells) {
  for (const [index, cell] of cells.entries()) {
    if (!onCell(state.shown?.position.doubtful ?? [], cell)) continue; // An answer has settled it.
    const count = cells.length;
    const progress = count > 1 ? t("{number} of {count}.", { number: index + 1, count }) : "";
    if (!(await editCell(cell, progress))) return;
  }
}

/** @type {(shown: Shown) => Partial<import("../drawing/tiles.js").Scene>} */
function moveToDraw({ account, advice, level }) {
  const { draft, revealed } = state;
  if (draft) return { placed: draft, path: draft.path, reply: draft.trial?.reply };
  const move = shownMove();
  if (move) return { placed: move, path: move.path };
  if (isHidden() && revealed >= 2) {
    const { cell, letter } = advice.moves[0];
    return { placed: { cell, letter: revealed >= 3 ? letter : "" } };
  }
  const { cell, letter, path, mine } = account.played.at(-1) ?? {};
  const isEngines = level && cell && letter && path && !mine;
  return isEngines ? { placed: { cell, letter }, path, colour: "theirs" } : {};
}

/** @type {(cell: Cell, event: MouseEvent | KeyboardEvent) => void} */
function onPress(cell, event) {
  if (!state.shown) return;
  const { draft } = state;
  const isEmpty = at(state.shown.position.board, cell) === EMPTY;
  if (event instanceof KeyboardEvent) {
    const letter = letterOf(event);
    if (!letter || (!isEmpty && (draft || state.shown.level))) return;
    event.preventDefault();
    setCell(cell, letter, false);
  } else if (draft && (!isEmpty || String(cell) === String(draft.cell))) {
    if (isKeyClick(event)) trace(cell, true);
  } else if (isEmpty || !state.shown.level) {
    editCell(cell);
  }
}

/** @type {(cell: Cell, isTap: boolean) => void} */
function trace(cell, isTap) {
  const { draft, shown } = state;
  if (!draft || !shown) return;
  const path = extended(shown.position.board, draft, cell, isTap);
  if (String(path) !== String(draft.path)) update({ draft: { ...draft, path, trial: null } });
}

/**
 * Let the user pick this cell's letter. Resolves to whether they did, and it was taken.
 * @param {Cell} cell
 */
async function editCell(cell, progress = "") {
  if (!state.shown) return false;
  const { position, account } = state.shown;
  const [doubt, picture] = [onCell(position.doubtful, cell), pictureOf(state.shown)];
  const mover = moverOf({ mine: account.my_turn, player: null }).toLowerCase();
  const isMove = isFree(cell) && account.my_turn !== null;
  const prompt = isMove ? t("A new move: {player}", { player: mover }) : t("Pick its letter.");
  const picked = await pickLetter({
    cell,
    letter: at(position.board, cell),
    alternatives: doubt?.alternatives,
    text: `${progress} ${doubt ? reasonOf(doubt) : prompt}`.trim(),
    picture,
    mayBeMissed: isFree(cell) && Boolean(picture),
  });
  return Boolean(picked && (await setCell(cell, picked.letter, picked.isMissed)));
}

/**
 * Whether a letter in this cell would be a new move.
 * @param {Cell} cell
 */
function isFree(cell) {
  const { board = [], doubtful = [] } = state.shown?.position ?? {};
  const reason = onCell(doubtful, cell)?.reason;
  return at(board, cell) === EMPTY && (!reason || reason === "unconfirmed");
}

/**
 * @param {Cell} cell
 * @param {string} letter
 * @param {boolean} isMissed The picture has this letter, so it is no new move.
 */
async function setCell(cell, letter, isMissed) {
  const complaint = byId("cell-complaint");
  const [row, column] = cell;
  complaint.style.setProperty("--row", String(row));
  complaint.style.setProperty("--column", String(column));
  if (isMissed || !isFree(cell) || letter === EMPTY) {
    return state.shown?.level ? false : correct(cell, letter, complaint);
  }
  const draft = { cell, letter, path: [], trial: null };
  if (state.draft || (isStepwise() && state.shown?.account.my_turn !== false)) {
    update({ draft });
    return true;
  }
  const isTaken = await act({ type: "entered", cell, letter }, complaint);
  // The letter may make a word that we lack, which only the user can trace.
  if (!isTaken && complaint.dataset.code === "already-played") update({ draft });
  return isTaken;
}
