// The page's one state: the stored game, and what the helper made of it.
// The rules of the game are the helper's. A change takes effect only once it has answered.

import * as api from "../base/api.js";
import { same } from "../base/grid.js";
import { setup, t } from "../base/setup.js";
import { clearProblem, offerText, reportFailure, showProblem } from "../views/notices.js";
import * as storage from "./storage.js";
import { listWord, wordsToSend } from "./words.js";

const ANSWER_KEY = "balda-vision.shown";
/** A hint in steps gives the word's length, its cell, its letter, and last the word. */
export const HINT_STEPS = 4;

/** @type {State} */
export const state = {
  game: null,
  old: null,
  rules: {},
  preferences: {},
  dismissed: [],
  shown: null,
  undo: null,
  moves: [],
  selected: null,
  revealed: 0,
  draft: null,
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

/** Open the stored game. Until the helper answers, and if it never does, it is shown as it was. */
export function restore() {
  return inTurn(async () => {
    const { unusable, ...stored } = storage.load();
    Object.assign(state, stored);
    if (unusable) return setAside(unusable);
    if (!state.game && !state.old) return show(null);
    showAsItWas();
    try {
      accept(await api.nextGame(question()));
    } catch (error) {
      if (error instanceof api.Failure && error.details.code === "damaged-game") {
        return setAside("damaged");
      }
      reportFailure(error, restore);
    }
  });
}

/**
 * Tell the helper what happened, as one step that can be undone. Resolves to the kind of change.
 * @param {GameEvent[]} events
 * @param {(answer: Answer) => void} whenTaken Called just before the answer is drawn.
 */
export function tell(events, whenTaken = () => {}) {
  return inTurn(async () => {
    const isUndo = events[0].type === "undone";
    if (isUndo && !state.undo) return "same";
    const listed = events.flatMap((event) =>
      event.type === "listed" ? [/** @type {any} */ (event)] : [],
    );
    const changes = isUndo ? (state.undo?.listed ?? []).map(reversed) : listed;
    const showing = isHidden() ? null : state.selected;
    const answer = await withSavedWords(changes, () =>
      api.nextGame({ ...question(), events, showing }),
    );
    if (!answer.game) return answer.change;
    if (answer.change === "new-game") state.dismissed = [];
    whenTaken(answer);
    accept(answer);
    return answer.change;
  });
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function setRule(name, value) {
  return inTurn(async () => {
    const chosen = Object.entries({ ...state.rules, [name]: value });
    const usual = /** @type {Record<string, unknown>} */ ({ ...setup.rules });
    const rules = Object.fromEntries(chosen.filter(([rule, own]) => own !== usual[rule]));
    const answer = state.game || state.old ? await api.nextGame(question(rules)) : null;
    state.rules = rules;
    if (answer) accept(answer);
    else storage.save(state);
  });
}

/**
 * Change what only the page needs to know.
 * @param {Partial<Pick<State, "preferences" | "dismissed" | "selected" | "revealed" | "draft">>} changes
 */
export function update(changes) {
  Object.assign(state, changes);
  if (changes.preferences || changes.dismissed) storage.save(state);
  redraw();
}

/** Resolves once the changes that are under way have been taken, or have failed. */
export const whenIdle = () => queue;

/** @param {Move} move */
export const select = (move) => update({ selected: move, draft: null });

/**
 * Stop asking a question in this game.
 * @param {string} key
 */
export const dismiss = (key) => update({ dismissed: [...state.dismissed, key] });

/** Whether the player looks for moves unaided: against the engine, or with hints in steps. */
export const isStepwise = () => Boolean(state.shown?.level || state.preferences.stepwise);

/** Whether there is a hint that nothing on the page may give away yet. */
export const isHidden = () => isStepwise() && state.revealed < HINT_STEPS && state.moves.length > 0;

/** The move that the page shows as the one to make, if it shows one. */
export const shownMove = () => (isHidden() || state.draft ? null : state.selected);

/** The shown move, unless the game is about to change. */
export const currentMove = () => (state.pending ? null : shownMove());

/** @returns {Rules} */
export const rules = () => ({ ...setup.rules, ...state.rules });

/** What a picture of this game is read with. It keeps its Ё, in case the setting changes later. */
export function readingRules() {
  const { corrections, position } = state.shown ?? {};
  return { ...rules(), yo: rules().yo || null, corrections, known: position?.board };
}

/** The game as the helper is asked about it. */
export function question(rules = state.rules) {
  return { ...setup.rules, ...rules, ...wordsToSend(), ...(state.old ?? { game: state.game }) };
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

/** @type {(change: Listed) => Listed} */
const reversed = (change) => ({ ...change, on: !change.on });

/**
 * Change the saved words and then ask. If the question fails, the words are changed back.
 * @param {Listed[]} changes
 * @param {() => Promise<Answer>} ask
 */
async function withSavedWords(changes, ask) {
  const save = (/** @type {Listed} */ { list, word, on }) => listWord(list, word, on);
  await Promise.all(changes.map(save));
  try {
    return await ask();
  } catch (error) {
    Promise.allSettled(changes.map(reversed).map(save));
    throw error;
  }
}

/** @param {Answer} answer */
function accept({ game = null, ...answer }) {
  Object.assign(state, { game, old: null });
  show(answer);
  clearProblem();
  const couldSave = canSave;
  canSave = storage.save(state);
  storage.keep(ANSWER_KEY, answer);
  if (couldSave && !canSave) {
    showProblem(t("This browser does not let the page save the game. A reload will lose it."));
  }
}

/** @param {Answer | null} answer */
function show(answer) {
  const shown = answer?.account ? /** @type {Shown} */ (answer) : null;
  const {
    tries = [],
    moves = [],
    safe,
    if_unplayed,
  } = shown?.account.over ? {} : (shown?.advice ?? {});
  const offered = [...tries, ...moves, safe, if_unplayed].filter((move) => move !== undefined);
  const earlier = { board: state.shown?.position.board, first: state.moves[0] };
  const isSameBoard = String(earlier.board) === String(shown?.position.board);
  state.moves = offered.filter((move) => move === offered.find((each) => isSameMove(each, move)));
  // A followed screen may bring news that leaves the hint as it is, and the user's choice too.
  const isSameHint = isSameBoard && isSameMove(earlier.first, state.moves[0]);
  const chosen = isSameHint && state.moves.find((move) => isSameMove(move, state.selected));
  state.selected = chosen || (state.moves[0] ?? null);
  if (!isSameBoard) Object.assign(state, { revealed: 0, draft: null });
  Object.assign(state, { shown, undo: answer?.undo ?? null });
}

/** @type {(one?: Move | null, other?: Move | null) => boolean} */
export function isSameMove(one, other) {
  return Boolean(one && other && one.word === other.word && same(one.cell, other.cell));
}

function showAsItWas() {
  const isDrawn = storage.attempt(() => {
    show(state.old ? null : storage.kept(ANSWER_KEY));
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
  Object.assign(state, { game: null, old: null });
  show(null);
}

function redraw() {
  for (const draw of views) draw();
}
