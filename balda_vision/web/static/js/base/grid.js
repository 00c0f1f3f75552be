// Boards and cells, as far as drawing needs them. A board is an array of row strings.

export const EMPTY = ".";

/** @type {(board: string[], cell: Cell) => string} */
export const at = (board, [row, column]) => board[row][column];

/** @type {(one: Cell | null, other: Cell | null) => boolean} */
export const same = (one, other) => one !== null && String(one) === String(other);

/**
 * The record among `records` whose `cell` is this one.
 * @template {{cell: Cell | null}} R
 * @param {R[]} records
 * @param {Cell | null} cell
 */
export const onCell = (records, cell) => records.find((record) => same(record.cell, cell));

/** @param {string[]} board */
export function cellsOf(board) {
  return board.flatMap((_, row) => board.map((_, column) => [row, column]));
}
