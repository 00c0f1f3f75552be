// What the user can do. An action that fails says why, and leaves the game as it was.

import { fileOf, keepPicture, pictureOf } from "./album.js";
import * as api from "./api.js";
import * as games from "./game.js";
import { liesOn } from "./grid.js";
import { download, reportFailure, showProblem, toast } from "./notices.js";
import { withReading } from "./sequel.js";
import { commit, currentMove, question, rules, state, stepBack } from "./session.js";
import { t } from "./setup.js";

const newestSource = api.newestOnly();
let lastSavedWordsEdit = Promise.resolve();
let isRefusing = false;

/** Read a picture. Of several in flight, only the last one chosen counts. */
export async function openPicture(file) {
  await fromSource(async (signal) => {
    acceptReading(await api.readPicture(file, rules(), signal), { file, isLive: false });
  });
}

/** Start from a start word or a whole typed board. Resolves to whether the text was good. */
export function startTyped(text) {
  return fromSource(async (signal) => {
    const { board, used } = await api.advise({ ...rules(), board: text }, signal);
    if (state.game) toast(t("This is a new game"));
    commit(games.newGame(board, used));
  });
}

export function acceptReading(reading, { file = null, isLive }) {
  const offered = currentMove() ? [state.selected, ...state.moves] : [];
  const { diagonal } = rules();
  const { game, isNew } = withReading(state.game, reading, { offered, diagonal, isLive });
  if (isNew && state.game) toast(t("This is a new game"));
  commit({ ...game, picture: keepPicture(reading, file) });
}

export function playSelected() {
  const move = currentMove();
  if (move) commit(games.play(state.game, move));
}

export function markSelectedPlayed() {
  const move = currentMove();
  if (!move) return;
  commit(games.markPlayed(state.game, move.word, rules().diagonal));
  toast(t("{word} counts as played", move));
}

/** Mark a typed word as played. Returns whether it was taken. */
export function markTypedPlayed(text) {
  const word = text.trim().toUpperCase().normalize().replaceAll("Ё", "Е").replace(/\p{M}/gu, "");
  if (!/^[А-Я]{2,}$/.test(word)) {
    showProblem(t("Type one word of two or more Russian letters."));
    return false;
  }
  if (!liesOn(state.game.board, word, rules().diagonal)) {
    showProblem(t("{word} is not on the board. Put its letter there first.", { word }));
    return false;
  }
  commit(games.markPlayed(state.game, word, rules().diagonal));
  return true;
}

export async function refuseSelected() {
  const move = currentMove();
  if (!move || isRefusing) return;
  isRefusing = true;
  await inOrder(async () => {
    await api.setRefused(move.word, true);
    commit(state.game, move.word);
    toast(t("{word} will not be offered again", move));
  });
  isRefusing = false;
}

export function undo() {
  return inOrder(async () => {
    const step = state.history.at(-1);
    if (!step) return;
    if (step.refused) await api.setRefused(step.refused, false);
    if (step === state.history.at(-1)) stepBack();
    toast(t("Undone"));
  });
}

export async function saveHint() {
  if (state.isStale) return;
  const picture = pictureOf(state.game);
  const asked = { ...question(), corners: picture.corners, move: state.selected };
  try {
    const hint = await api.drawHint(asked, fileOf(picture));
    const stem = picture.file?.name.replace(/\.\w+$/, "") || "balda";
    download(hint, `${stem}.hint.${hint.type === "image/png" ? "png" : "jpg"}`);
  } catch (error) {
    reportFailure(error);
  }
}

async function fromSource(load) {
  const signal = newestSource();
  document.body.classList.add("loading");
  try {
    await load(signal);
    scrollTo({ top: 0 });
    return true;
  } catch (error) {
    reportFailure(error);
    return false;
  } finally {
    if (!signal.aborted) document.body.classList.remove("loading");
  }
}

/** An undo must not overtake the refusal that it takes back. */
function inOrder(action) {
  lastSavedWordsEdit = lastSavedWordsEdit.then(action).catch(reportFailure);
  return lastSavedWordsEdit;
}
