// The game as a plain record, and the functions that give the next record. None changes its input.
//
//   board      the rows
//   doubtful   [{cell, alternatives}]: cells that the reader is unsure of
//   played     [{word, by, cell, letter}]: `by` is a player or null; `cell` is null if not known
//   unnamed    [{cell, by}]: new letters whose words are not known yet
//   dismissed  words that the user took off `played`, so that no picture brings them back
//   fixes      [{cell, read, letter}]: the user's corrections, which later pictures get too
//   suspects   the only words that may have been played unseen, or null for any
//   turn       who moves next
//   picture    the id of the last picture of this game, or null

import { EMPTY, at, isStartWord, liesOn, offCell, onCell, withLetter } from "./grid.js";

export const ME = "me";
export const OPPONENT = "opponent";

export const rival = (player) => (player === ME ? OPPONENT : ME);

export function newGame(board, used) {
  const words = used.filter((word) => !isStartWord(board, word));
  return {
    board,
    doubtful: [],
    played: words.map((word) => ({ word, by: null, cell: null, letter: null })),
    unnamed: [],
    dismissed: [],
    fixes: [],
    suspects: null,
    turn: ME,
    picture: null,
  };
}

/** The played words that count. One whose letter is off the board returns when it is put back. */
export function playedWords(game) {
  return game.played.filter(({ cell, letter }) => !cell || at(game.board, cell) === letter);
}

export function score(game, player) {
  const own = playedWords(game).filter(({ by }) => by === player);
  return own.reduce((sum, { word }) => sum + word.length, 0);
}

/** The game after the player whose turn it is makes this move. */
export function play(game, { word, cell, letter }) {
  const moved = withMove({ ...game, board: withLetter(game.board, cell, letter) }, cell, game.turn);
  return { ...nameWord(moved, word, cell), turn: rival(game.turn) };
}

/** The game with a new letter, already on its board, counted as a move whose word is unknown. */
export function withMove(game, cell, by) {
  return {
    ...game,
    played: game.played.filter((entry) => !entry.cell || !onCell([entry], cell)),
    unnamed: [...offCell(game.unnamed, cell), { cell, by }],
    doubtful: offCell(game.doubtful, cell),
  };
}

/** The game after the user sets a cell. A letter in a surely empty cell is the opponent's move. */
export function edit(game, cell, letter) {
  const before = at(game.board, cell);
  const read = onCell(game.fixes, cell)?.read ?? before;
  const edited = {
    ...game,
    board: withLetter(game.board, cell, letter),
    doubtful: offCell(game.doubtful, cell),
    fixes: [...offCell(game.fixes, cell), { cell, read, letter }],
    suspects: null,
  };
  if (letter === EMPTY) return skipWord(edited, cell);
  const isMove = before === EMPTY && !onCell(game.doubtful, cell);
  return isMove ? { ...withMove(edited, cell, OPPONENT), turn: ME } : edited;
}

/** The unnamed letters that this word could have been played through. */
export function originsOf(game, word, diagonal) {
  return game.unnamed.filter(({ cell }) => liesOn(game.board, word, diagonal, cell));
}

/** The game with this word played, and credited to the move that it fits, if there is one. */
export function markPlayed(game, word, diagonal) {
  const isKnown = playedWords(game).some((entry) => entry.word === word);
  if (isKnown || isStartWord(game.board, word)) return game;
  return nameWord(game, word, originsOf(game, word, diagonal)[0]?.cell ?? null);
}

/** The game with `word` played through the unnamed letter at `cell`, or at no known cell. */
export function nameWord(game, word, cell) {
  const entry = cell
    ? { word, by: onCell(game.unnamed, cell).by, cell, letter: at(game.board, cell) }
    : { word, by: null, cell: null, letter: null };
  return {
    ...(cell ? skipWord(game, cell) : game),
    played: [...game.played.filter((other) => other.word !== word), entry],
    dismissed: game.dismissed.filter((other) => other !== word),
  };
}

export function skipWord(game, cell) {
  return { ...game, unnamed: offCell(game.unnamed, cell) };
}

export function unmarkPlayed(game, word) {
  const { cell, by } = game.played.find((entry) => entry.word === word);
  return {
    ...game,
    played: game.played.filter((entry) => entry.word !== word),
    unnamed: cell ? [...offCell(game.unnamed, cell), { cell, by }] : game.unnamed,
    dismissed: [...game.dismissed, word],
    suspects: null,
  };
}

export function creditWord(game, word, by) {
  return { ...game, played: game.played.map((e) => (e.word === word ? { ...e, by } : e)) };
}

/** The game with the newest unnamed letter credited to this player, and the other one to move. */
export function creditLetter(game, by) {
  const { cell } = game.unnamed.at(-1);
  return { ...game, unnamed: [...game.unnamed.slice(0, -1), { cell, by }], turn: rival(by) };
}
