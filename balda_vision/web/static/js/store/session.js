// The page's one state: the stored game, its history, and what the server made of it.
// The rules of the game are the server's. A change takes effect only once it has answered.

import * as api from "../base/api.js";
import { onCell, same } from "../base/grid.js";
import { setup, t } from "../base/setup.js";
import { clearProblem, offerText, reportFailure, showProblem } from "../views/notices.js";
import * as storage from "./storage.js";
import { listWord, wordsToSend } from "./words.js";

const SHOWN_KEY = "balda-vision.shown";
const MOST_UNDOS = 100;
/** More new letters at once than this were not seen played, so the user is not asked about them. */
const MOST_LATEST = 2;

export const state = {
  /** @type {Step | null} */
  step: null,
  /** @type {Earlier[]} */
  history: [],
  /** @type {Partial<Rules>} */
  rules: {},
  /** @type {Shown | null} */
  shown: null,
  /** @type {Move[]} In the order in which to try them. */
  moves: [],
  /** @type {Move | null} */
  selected: null,
  /** Changes that the server has yet to answer. */
  pending: 0,
};

/** @type {(() => void)[]} */
const views = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let canSave = true;

/** @param {() => void} draw */
export function onChange(draw) {
  views.push(draw);
}

/** Open the stored game. Without the server it is shown as it last was. */
export function restore() {
  return inTurn(async () => {
    const { unusable, ...stored } = storage.load();
    Object.assign(state, stored);
    if (unusable) return setAside(unusable);
    try {
      await goTo(state.step);
    } catch (error) {
      if (isDamagedGame(error)) return setAside("damaged");
      showAsItWas();
      reportFailure(error, restore);
    }
  });
}

/**
 * Tell the server what happened, as one step that can be undone. Resolves to the kind of change.
 * @param {GameEvent[]} events
 * @param {() => Partial<Step>} ofPicture What the step gains from the picture, if it is taken.
 */
export function tell(events, ofPicture = () => ({})) {
  return inTurn(async () => {
    const showing = state.shown?.account.my_turn === false ? null : state.selected;
    const answer = await api.nextGame({ ...question(), events, showing });
    if (!answer.game) return answer.change;
    const { step, shown } = state;
    const isNew = answer.change === "new-game" || !step;
    const carried = isNew ? { picture: null, warnings: {}, latest: [] } : step;
    const known = (!isNew && shown?.account.played) || [];
    const added = answer.account.played.flatMap(({ cell, letter }) =>
      cell && onCell(known, cell)?.letter !== letter ? [cell] : [],
    );
    const gain = Math.max(added.length, answer.account.played.length - known.length);
    const latest = gain > MOST_LATEST ? [] : added.length ? added : carried.latest;
    if (JSON.stringify(answer.game) !== JSON.stringify(step?.game)) remember(null);
    accept(
      { ...carried, ...ofPicture(), version: storage.VERSION, game: answer.game, latest },
      answer,
    );
    return answer.change;
  });
}

/**
 * Put a word on one of the user's lists, as a step that can be undone, or take it off.
 * @param {WordList} list
 * @param {string} word
 * @param {boolean} isListed
 */
export function setListed(list, word, isListed) {
  return inTurn(async () => {
    await listWord(list, word, isListed);
    if (isListed) remember({ list, word });
    await goTo(state.step);
  });
}

export function endGame() {
  return inTurn(async () => {
    remember(null);
    accept(null, null);
  });
}

/** Resolves to whether there was a step to take back. */
export function stepBack() {
  return inTurn(async () => {
    const earlier = state.history.at(-1);
    if (!earlier) return false;
    if (earlier.listed) await listWord(earlier.listed.list, earlier.listed.word, false);
    const history = state.history.slice(0, -1);
    try {
      await goTo(earlier.step, { history });
    } catch (error) {
      if (!isDamagedGame(error)) throw error;
      state.history = history;
      throw new api.Failure(t("That step is damaged, so it was skipped."));
    }
    return true;
  });
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function setRule(name, value) {
  return inTurn(() => {
    const chosen = Object.entries({ ...state.rules, [name]: value });
    const usual = /** @type {Record<string, unknown>} */ ({ ...setup.rules });
    const rules = Object.fromEntries(chosen.filter(([rule, own]) => own !== usual[rule]));
    return goTo(state.step, { rules });
  });
}

/**
 * Stop asking about this letter's word.
 * @param {Cell} cell
 */
export function dropLatest(cell) {
  if (!state.step) return;
  state.step = { ...state.step, latest: state.step.latest.filter((other) => !same(other, cell)) };
  storage.save(state);
  redraw();
}

/** @param {Move} move */
export function select(move) {
  state.selected = move;
  redraw();
}

/** The selected move, unless the game is about to change. */
export const currentMove = () => (state.pending ? null : state.selected);

/** @returns {Rules} */
export const rules = () => ({ ...setup.rules, ...state.rules });

/** The game as the server is asked about it. */
export function question({ step, rules } = /** @type {Omit<Stored, "history">} */ (state)) {
  return { ...setup.rules, ...rules, ...wordsToSend(), game: step?.game, version: step?.version };
}

/**
 * Changes go one at a time, so that each starts from the game that the one before it left.
 * @template T
 * @param {() => Promise<T>} change
 * @returns {Promise<T>}
 */
function inTurn(change) {
  state.pending += 1;
  redraw();
  const done = queue.then(change).finally(() => {
    state.pending -= 1;
    redraw();
  });
  queue = done.catch(() => {});
  return done;
}

/**
 * @param {Step | null} step
 * @param {Partial<Stored>} changes What else changes, if the step opens.
 */
async function goTo(step, changes = {}) {
  const answer = step && (await api.nextGame(question({ ...state, ...changes, step })));
  Object.assign(state, changes);
  if (step && answer?.game)
    accept({ ...step, version: storage.VERSION, game: answer.game }, answer);
  else accept(null, null);
}

/** @param {Earlier["listed"]} listed */
function remember(listed) {
  state.history = [...state.history, { step: state.step, listed }].slice(-MOST_UNDOS);
}

/**
 * @param {Step | null} step
 * @param {Shown | null} shown
 */
function accept(step, shown) {
  state.step = step;
  show(shown);
  clearProblem();
  const couldSave = canSave;
  canSave = storage.save(state);
  storage.keep(SHOWN_KEY, shown);
  if (couldSave && !canSave) {
    showProblem(t("This browser does not let the page save the game. A reload will lose it."));
  }
}

/** @param {Shown | null} shown */
function show(shown) {
  const {
    bolder = [],
    moves = [],
    safe,
    if_unplayed,
  } = shown && !shown.account.over ? shown.advice : {};
  const offered = [...bolder, ...moves, safe, if_unplayed].filter((move) => move !== undefined);
  state.moves = offered.filter(
    (move) => move === offered.find((m) => m.word === move.word && same(m.cell, move.cell)),
  );
  state.selected = state.moves[0] ?? null;
  state.shown = shown;
}

function showAsItWas() {
  const isDrawn = storage.attempt(() => {
    show(storage.kept(SHOWN_KEY));
    redraw();
    return true;
  });
  if (!isDrawn) show(null);
}

/** @param {"damaged" | "other-version"} why */
function setAside(why) {
  const cause =
    why === "damaged"
      ? t("The saved game is damaged, so it was set aside.")
      : t("The saved game is from another version of the helper, so it was set aside.");
  offerText(cause, storage.setAside(), "balda-game.json");
  state.step = null;
  show(null);
}

/** @param {unknown} error */
function isDamagedGame(error) {
  return error instanceof api.Failure && error.details.code === "damaged-game";
}

function redraw() {
  for (const draw of views) draw();
}
