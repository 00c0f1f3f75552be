// Tracing a word on a board: with a finger or the mouse, or cell by cell with taps or Enter.

import { EMPTY, at, same } from "../base/grid.js";
import { rules } from "../store/session.js";

/** A finger that cuts a corner touches the rim of a third cell, and must not take it. */
const RIM = 0.14;

/**
 * The letters along the draft's path.
 * @param {string[]} board
 * @param {Draft} draft
 */
export function wordOf(board, draft) {
  return draft.path.map((cell) => letterAt(board, draft, cell)).join("");
}

/**
 * The path after the finger has reached `cell`. A neighbour lengthens it, one of its own cells
 * cuts it back to there, and a tap on its end takes that off. A tap elsewhere begins a new one.
 * @param {string[]} board
 * @param {Draft} draft
 * @param {Cell} cell
 * @param {boolean} isTap
 * @returns {Cell[]}
 */
export function extended(board, draft, cell, isTap) {
  const { path } = draft;
  if (letterAt(board, draft, cell) === EMPTY) return path;
  const place = path.findIndex((step) => same(step, cell));
  if (place >= 0) return path.slice(0, isTap && place === path.length - 1 ? place : place + 1);
  const [down, across] = [0, 1].map((axis) => Math.abs(cell[axis] - (path.at(-1) ?? cell)[axis]));
  const distance = rules().diagonal ? Math.max(down, across) : down + across;
  return distance <= 1 ? [...path, cell] : isTap ? [cell] : path;
}

/**
 * Call `reach` for each cell that a pressed pointer comes to.
 * @param {HTMLElement} element
 * @param {import("../drawing/tiles.js").Tiles} tiles
 * @param {(cell: Cell, isTap: boolean) => void} reach
 */
export function followPointer(element, tiles, reach) {
  /** @type {Cell | null} */
  let last = null;
  element.onpointerdown = element.onpointermove = (event) => {
    const isTap = event.type === "pointerdown";
    const cell = event.buttons ? tiles.cellAt(event, isTap ? 0 : RIM) : null;
    if (!cell || (!isTap && same(last, cell))) return;
    last = cell;
    reach(cell, isTap);
  };
}

/**
 * Whether a click was made with Enter or Space. A pointer's click has been followed already.
 * @param {MouseEvent | KeyboardEvent} event
 */
export const isKeyClick = (event) => event.type === "click" && event.detail === 0;

/** @type {(board: string[], draft: Draft, cell: Cell) => string} */
const letterAt = (board, draft, cell) => (same(draft.cell, cell) ? draft.letter : at(board, cell));
