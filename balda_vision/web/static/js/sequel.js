// Joins a new picture to the game: is it the same game, who moved, and with which words?

import * as games from "./game.js";
import { EMPTY, at, cellsOf, letterCount, liesOn, offCell, onCell, withLetter } from "./grid.js";

// How far a picture of the same game may differ: a misread letter, or a move taken back.
const MOST_DIFFERENCE = 2;

/**
 * The game that `reading` shows: `game` carried on, or a new one.
 * `offered` are the moves that were on show for `game`, the selected one first.
 * `isLive` says that the watcher has checked this reading against earlier frames already.
 */
export function withReading(game, reading, { offered, diagonal, isLive }) {
  const seen = game?.board.length === reading.board.length && corrected(reading, game);
  if (!seen || !continues(game, seen)) return { isNew: true, game: begin(reading, diagonal) };
  const moved = withMoves(game, seen.board, offered, isLive);
  const isAsRead = seen.board.join() === reading.board.join();
  return {
    isNew: false,
    game: {
      ...withWords(moved, game.board, reading.used, diagonal),
      doubtful: isLive ? seen.doubtful : [...seen.doubtful, ...contradictions(game, seen)],
      suspects: (isAsRead && reading.suspects) || null,
    },
  };
}

/** Whether the reading shows the user halfway through `move`: its letter in, and no new word. */
export function isBeingEntered(game, reading, move) {
  if (game.turn !== games.ME || game.board.length !== reading.board.length) return false;
  const { board } = corrected(reading, game);
  const isKnown = (word) => games.markPlayed(game, word, false) === game;
  const hasItsLetter = board.join() === withLetter(game.board, move.cell, move.letter).join();
  return hasItsLetter && reading.used.every(isKnown);
}

/** The user is taken to have the next move, so a single added letter is the opponent's. */
function begin({ board, doubtful, used, suspects = null }, diagonal) {
  const filled = cellsOf(board).filter((cell) => at(board, cell) !== EMPTY);
  const added = filled.filter((cell) => {
    const rest = filled.filter((other) => other !== cell);
    const isLine = (axis) => rest.every((other) => other[axis] === rest[0][axis]);
    return rest.length === board.length && (isLine(0) || isLine(1));
  });
  const unnamed = added.map((cell) => ({ cell, by: games.OPPONENT }));
  const game = { ...games.newGame(board, []), doubtful, suspects, unnamed };
  return used.reduce((next, word) => games.markPlayed(next, word, diagonal), game);
}

/** The reading with the user's corrections made, and its doubts settled by letters known before. */
function corrected(reading, game) {
  let { board, doubtful } = reading;
  const settle = (cell, letter) => {
    board = withLetter(board, cell, letter);
    doubtful = offCell(doubtful, cell);
  };
  for (const { cell, alternatives } of reading.doubtful) {
    const known = at(game.board, cell);
    const isKnown = known !== EMPTY && !onCell(game.doubtful, cell);
    if (isKnown && [at(board, cell), ...alternatives].includes(known)) settle(cell, known);
  }
  for (const { cell, read, letter } of game.fixes) {
    if (at(reading.board, cell) === read) settle(cell, letter);
  }
  return { board, doubtful };
}

function continues(game, { board }) {
  const differences = cellsOf(board).filter((cell) => isLost(game, board, cell));
  const weight = (cell) => {
    if (onCell(game.doubtful, cell)) return 0.5;
    return at(board, cell) === EMPTY ? 0.75 : 1.25;
  };
  const difference = differences.reduce((sum, cell) => sum + weight(cell), 0);
  const isOpening = letterCount(board) <= board.length;
  return difference <= (isOpening ? 0.5 : MOST_DIFFERENCE);
}

function isLost(game, board, cell) {
  return at(game.board, cell) !== EMPTY && at(board, cell) !== at(game.board, cell);
}

/** Letters never change, so where two sure readings disagree, one of them is wrong. */
function contradictions(game, { board, doubtful }) {
  return cellsOf(board)
    .filter((cell) => isLost(game, board, cell) && at(board, cell) !== EMPTY)
    .filter((cell) => !onCell([...game.doubtful, ...doubtful], cell))
    .map((cell) => ({ cell, alternatives: [at(game.board, cell)] }));
}

function withMoves(game, board, offered, isLive) {
  const isFilled = (cell) => at(board, cell) !== EMPTY;
  const added = cellsOf(board).filter((cell) => isFilled(cell) && at(game.board, cell) === EMPTY);
  const gain = letterCount(board) - letterCount(game.board);
  // Who opens is not known, but whoever sends a picture after the opening has the next move.
  const isOpening = letterCount(game.board) <= board.length;
  const mover = isOpening && !isLive && gain % 2 ? games.OPPONENT : game.turn;
  const players = playersOf(
    added,
    mover,
    offered.filter((m) => at(board, m.cell) === m.letter),
  );
  const carried = {
    ...game,
    board,
    unnamed: game.unnamed.filter(({ cell }) => isFilled(cell)),
    turn: gain % 2 ? games.rival(mover) : mover,
  };
  return players.reduce((next, { cell, by }) => games.withMove(next, cell, by), carried);
}

/** Who put each new letter, in order. Of two, the first is the one that a hint suggested. */
function playersOf(added, mover, followed) {
  if (added.length === 1) return [{ cell: added[0], by: mover }];
  const unknown = added.map((cell) => ({ cell, by: null }));
  const first = added.length === 2 && followed.find(({ cell }) => onCell(unknown, cell));
  if (!first) return unknown;
  const [second] = offCell(unknown, first.cell);
  return [
    { cell: first.cell, by: mover },
    { cell: second.cell, by: games.rival(mover) },
  ];
}

/** Words take their letters in turn: first those new to the board that have least choice. */
function withWords(game, oldBoard, used, diagonal) {
  const rank = (word) =>
    liesOn(oldBoard, word, diagonal) ? 100 : games.originsOf(game, word, diagonal).length;
  return used
    .filter((word) => !game.dismissed.includes(word))
    .sort((one, other) => rank(one) - rank(other))
    .reduce((next, word) => games.markPlayed(next, word, diagonal), game);
}
