// What the user can do. An action that fails says why, and leaves the game as it was.

import * as api from "./base/api.js";
import { language, t } from "./base/setup.js";
import { blobOf, keepPicture, pictureOf } from "./store/album.js";
import { currentMove, question, setListed, state, stepBack, tell } from "./store/session.js";
import { download, reportFailure, toast } from "./views/notices.js";

/**
 * Resolves to whether the event was taken.
 * @param {GameEvent} event
 * @param {HTMLElement} [place] Where to say why not, if not at the top of the page.
 */
export async function act(event, place) {
  try {
    await tellOfGame([event]);
    return true;
  } catch (error) {
    reportFailure(error, () => act(event, place), place);
    return false;
  }
}

/**
 * Take pictures of the game, in their order, as one step. Resolves to the kind of change.
 * @param {Reading[]} readings
 * @param {{file?: Blob, live?: boolean}} source `live` is a watched screen; else a hint is asked.
 */
export async function see(readings, { file, live = false }) {
  const last = readings[readings.length - 1];
  const events = readings.map((reading) => {
    const { board, doubtful, used, lists } = reading;
    return { type: "seen", board, doubtful, used, lists, live, asking: !live && reading === last };
  });
  const ofPicture = () => ({ picture: keepPicture(last, file), warnings: last.warnings_in });
  const change = await tellOfGame(events, ofPicture);
  if (change === "entering") toast(t("The letter is in. Now trace {word}.", { ...state.selected }));
  return change;
}

export function playSelected() {
  const move = currentMove();
  if (move) act({ type: "played", word: move.word, letter: move.letter, cell: move.cell });
}

export async function markSelectedPlayed() {
  const move = currentMove();
  if (move && (await act({ type: "marked", word: move.word }))) {
    toast(t("{word} counts as played", move));
  }
}

export function refuseSelected() {
  const move = currentMove();
  if (!move) return;
  const said = t("{word} will not be offered again", move);
  setListed("refused", move.word, true).then(() => toast(said), reportFailure);
}

/** @param {string} word */
export function saveWord(word) {
  setListed("added", word, true).then(() => toast(t("{word} is saved", { word })), reportFailure);
}

export function undo() {
  stepBack().then((isUndone) => isUndone && toast(t("Undone")), reportFailure);
}

export async function saveHint() {
  const picture = pictureOf(state.step);
  if (!picture || state.pending) return;
  const { corners, file } = picture;
  const warnings = state.step?.warnings[language];
  const asked = {
    ...question(),
    ...state.shown?.position,
    corners,
    warnings,
    move: state.selected,
  };
  try {
    const hint = await api.drawHint(asked, file ?? (await blobOf(picture.preview.url)));
    const stem = (file instanceof File && file.name.replace(/\.\w+$/, "")) || "balda";
    download(hint, `${stem}.hint.${hint.type === "image/png" ? "png" : "jpg"}`);
  } catch (error) {
    reportFailure(error);
  }
}

/** @type {typeof tell} */
async function tellOfGame(events, ofPicture) {
  const hadGame = Boolean(state.step);
  const change = await tell(events, ofPicture);
  if (change === "new-game" && hadGame) toast(t("This is a new game"));
  return change;
}
