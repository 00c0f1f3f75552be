// The page's one state: the game, its history, and the advice on it. Views only draw it.

import * as api from "./api.js";
import { playedWords } from "./game.js";
import { same } from "./grid.js";
import { clearProblem, offerText, reportFailure, showProblem } from "./notices.js";
import { setup, t } from "./setup.js";
import * as storage from "./storage.js";

const MOST_UNDOS = 100;

export const state = {
  game: null,
  history: [], // [{game, refused}]: the game before each step, and the word that the step refused
  rules: {}, // only those in which the user departs from the server's
  advice: null, // the last answer, which is about an earlier game while `isStale`
  isStale: false,
  moves: [],
  selected: null,
};

const views = [];
const newestAdvice = api.newestOnly();
let canSave = true;

export function onChange(draw) {
  views.push(draw);
}

export function restore() {
  const { game, history, rules, unusable } = storage.load();
  Object.assign(state, { game, history, rules });
  if (unusable) {
    const cause = unusable.isOtherVersion
      ? t("The saved game is from another version of the helper, so it was set aside.")
      : t("The saved game is damaged, so it was set aside.");
    offerText(cause, unusable.text, "balda-game.json");
  }
  refresh();
}

/** Make `game` the game, as one step that can be undone. */
export function commit(game, refused = null) {
  const history = [...state.history, { game: state.game, refused }].slice(-MOST_UNDOS);
  change({ game, history });
}

export function stepBack() {
  change({ game: state.history.at(-1).game, history: state.history.slice(0, -1) });
}

export function rules() {
  return { ...setup.rules, ...state.rules };
}

export function setRule(name, value) {
  const chosen = Object.entries({ ...state.rules, [name]: value });
  change({ rules: Object.fromEntries(chosen.filter(([rule, own]) => own !== setup.rules[rule])) });
}

export function select(move) {
  state.selected = move;
  redraw();
}

/** The selected move, unless it was worked out for an earlier game. */
export function currentMove() {
  return state.isStale ? null : state.selected;
}

/** The game as the server is asked about it. */
export function question() {
  const { game } = state;
  return {
    ...rules(),
    board: game.board.join("/"),
    used: playedWords(game).map(({ word }) => word),
    doubtful: game.doubtful,
    suspects: game.suspects,
    through: game.unnamed.at(-1)?.cell,
  };
}

function change(changes) {
  Object.assign(state, changes);
  clearProblem();
  const couldSave = canSave;
  canSave = storage.save(state);
  if (couldSave && !canSave) {
    showProblem(t("This browser does not let the page save the game. A reload will lose it."));
  }
  refresh();
}

async function refresh() {
  const signal = newestAdvice();
  if (!state.game) return accept(null);
  state.isStale = true;
  redraw();
  try {
    accept(await api.advise(question(), signal));
  } catch (error) {
    reportFailure(error, () => change({}));
  }
}

function accept(advice) {
  const listed = advice?.moves ?? [];
  const isListed = (move) => listed.some((m) => m.word === move.word && same(m.cell, move.cell));
  const extras = [advice?.safe, advice?.if_unplayed].filter((move) => move && !isListed(move));
  const moves = [...listed, ...extras];
  Object.assign(state, { advice, moves, selected: moves[0] ?? null, isStale: false });
  redraw();
}

function redraw() {
  for (const draw of views) draw(state);
}
