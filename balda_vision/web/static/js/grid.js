// Boards and cells. A board is an array of row strings; a cell is [row, column] from 0.

export const EMPTY = ".";

export const at = (board, [row, column]) => board[row][column];

export const same = (one, other) => one[0] === other[0] && one[1] === other[1];

/** The record among `records` whose `cell` is this one. */
export const onCell = (records, cell) => records.find((record) => same(record.cell, cell));

export const offCell = (records, cell) => records.filter((record) => !same(record.cell, cell));

export function cellsOf(board) {
  return board.flatMap((_, row) => board.map((_, column) => [row, column]));
}

export function letterCount(board) {
  return cellsOf(board).filter((cell) => at(board, cell) !== EMPTY).length;
}

export function withLetter(board, [row, column], letter) {
  return board.map((text, index) =>
    index === row ? text.slice(0, column) + letter + text.slice(column + 1) : text,
  );
}

/** Whether the word fills a middle row or column, as the start word does. */
export function isStartWord(board, word) {
  const middles = [Math.floor((board.length - 1) / 2), Math.floor(board.length / 2)];
  return middles.some((i) => board[i] === word || board.map((row) => row[i]).join("") === word);
}

/** Whether the word can be traced on the board; through the cell `through`, if that is given. */
export function liesOn(board, word, diagonal, through = null) {
  const cells = cellsOf(board);
  const touches = (one, other) => {
    const [down, across] = [Math.abs(one[0] - other[0]), Math.abs(one[1] - other[1])];
    return (diagonal ? Math.max(down, across) : down + across) === 1;
  };
  const canFollow = (path, cell) =>
    at(board, cell) === word[path.length] &&
    !path.includes(cell) &&
    (path.length === 0 || touches(path.at(-1), cell));
  let steps = 20_000; // A board filled with one letter has more paths than could ever be walked.
  const completes = (path) =>
    path.length === word.length
      ? !through || path.some((cell) => same(cell, through))
      : steps-- > 0 && cells.some((cell) => canFollow(path, cell) && completes([...path, cell]));
  return completes([]);
}
