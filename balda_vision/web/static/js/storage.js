// Keeps the session in the browser's storage: {version, game, history, rules}.
// A record that cannot be used is never overwritten. It is set aside under a key of its own.

import { ME, OPPONENT } from "./game.js";
import { setup } from "./setup.js";

export const KEY = "balda-vision.game";
const VERSION = 1;
const BLANK = { game: null, history: [], rules: {} };

/** The stored session. `unusable` is {text, isOtherVersion} when a record had to be set aside. */
export function load() {
  const text = attempt(() => localStorage.getItem(KEY));
  if (!text) return BLANK;
  const record = attempt(() => JSON.parse(text));
  if (record?.version === VERSION && isGameOrNone(record.game)) {
    const history = listOf(isStep)(record.history) ? record.history : [];
    return { game: record.game, history, rules: isRules(record.rules) ? record.rules : {} };
  }
  attempt(() => {
    localStorage.setItem(`${KEY}.set-aside.${Date.now()}`, text);
    localStorage.removeItem(KEY);
  });
  const isOtherVersion = Number.isInteger(record?.version) && record.version !== VERSION;
  return { ...BLANK, unusable: { text, isOtherVersion } };
}

/** Store the session, without its history if room is short. Returns whether that worked. */
export function save({ game, history, rules }) {
  const store = (steps) =>
    attempt(() => {
      localStorage.setItem(KEY, JSON.stringify({ version: VERSION, game, history: steps, rules }));
      return true;
    });
  return Boolean(store(history) || store([]));
}

/** The result of `action`, or null if it throws: storage may be full, damaged or forbidden. */
export function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

const listOf = (isItem) => (value) => Array.isArray(value) && value.every(isItem);
const orNull = (isValue) => (value) => value === null || isValue(value);
const shaped = (checks) => (value) =>
  value instanceof Object && Object.entries(checks).every(([name, check]) => check(value[name]));
const matching = (pattern) => (value) => typeof value === "string" && pattern.test(value);

const isWord = matching(new RegExp(`^[${setup.alphabet}]{2,}$`));
const isLetter = matching(new RegExp(`^[${setup.alphabet}.]$`));
const isPlayer = (value) => value === ME || value === OPPONENT;
const isStep = shaped({ game: isGameOrNone, refused: orNull(isWord) });
const isRules = shaped({
  diagonal: (value) => [undefined, true, false].includes(value),
  words: (value) => [undefined, "common", "standard", "all"].includes(value),
});

function isGameOrNone(game) {
  const size = game?.board?.length;
  if (!(Array.isArray(game?.board) && size >= 3 && size <= 9)) return game === null;
  const isIndex = (value) => Number.isInteger(value) && value >= 0 && value < size;
  const cell = (value) => listOf(isIndex)(value) && value.length === 2;
  const by = orNull(isPlayer);
  return shaped({
    board: listOf(matching(new RegExp(`^[${setup.alphabet}.]{${size}}$`))),
    doubtful: listOf(shaped({ cell, alternatives: listOf(isLetter) })),
    played: listOf(shaped({ word: isWord, by, cell: orNull(cell), letter: orNull(isLetter) })),
    unnamed: listOf(shaped({ cell, by })),
    dismissed: listOf(isWord),
    fixes: listOf(shaped({ cell, read: isLetter, letter: isLetter })),
    suspects: orNull(listOf(isWord)),
    turn: isPlayer,
    picture: orNull(matching(/^\w+$/)),
  })(game);
}
