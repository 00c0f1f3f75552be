// The score, each player's words, and what has just happened: a move, a pass, or a letter whose
// word has to be asked for.

import { act } from "../actions.js";
import { all, assign, byId, dialogById, html, icon, refill, write } from "../base/dom.js";
import { t } from "../base/setup.js";
import { dismiss, state } from "../store/session.js";
import { editPly } from "./word-sheet.js";
import { moverOf, pointsOf, sideOf, sidesBy } from "./wording.js";

const SIDES = ["me", "opponent"];
/** More new letters at once than this were not seen played, so the user is not asked about them. */
const MOST_LATEST = 2;

export function drawPlayed() {
  if (!state.shown) return;
  const { account, level } = state.shown;
  const isByUser = sidesBy(account) === "user";
  const names = isByUser ? [t("You"), t("Opponent")] : [t("First"), t("Second")];
  SIDES.forEach((name, side) => {
    write(byId(`side-${name}`), names[side]);
    write(byId(`score-${name}`), pointsOf(account, side, sidesBy(account)));
    assign(byId(`turn-${name}`), {
      "aria-pressed": !account.over && account.my_turn === !side,
      disabled: isByUser && !level && account.players === 2 ? null : "",
    });
  });
  byId("whose-turn").hidden = account.my_turn !== null || account.over || account.players > 2;
  drawLists(account);
  drawLatest(account);
}

/**
 * Two columns, the user's first where it is known which that is; the rest goes below.
 * @param {Account} account
 */
function drawLists(account) {
  const by = sidesBy(account);
  const knowsUser = by === "user";
  const words = [...account.played, ...account.barred.map((word) => barredWord(word, account))];
  const column = (/** @type {Player} */ side) =>
    html(
      "div",
      { class: knowsUser ? SIDES[side] : "" },
      html(
        "h3",
        {},
        moverOf({ mine: knowsUser ? !side : null, player: side }),
        html("b", {}, pointsOf(account, side, by)),
      ),
      ...words.filter((ply) => sideOf(ply, by) === side).map(chip),
    );
  const unplaced = words.filter((ply) => sideOf(ply, by) === null);
  refill(byId("lists"), account.players > 2 ? [] : [column(0), column(1)]);
  refill(byId("unplaced"), unplaced.map(chip));
  write(byId("score-caveat"), account.caveat ?? "");
  byId("unplaced-title").hidden = unplaced.length === 0 || account.players > 2;
  byId("pass").hidden = !account.may_pass;
  byId("swap").hidden = !account.played.some(({ mine }) => mine !== null);
}

/**
 * A word that is called played, but explains no letter. It scores nothing.
 * @type {(word: string, account: Account) => Ply}
 */
function barredWord(word, { barred_mine }) {
  const mine = barred_mine[word] ?? null;
  return { word, letter: null, cell: null, path: null, player: null, mine, candidates: [] };
}

/** @param {Ply} ply */
function chip(ply) {
  const { word, letter } = ply;
  const name = word ?? t("a word with {letter}", { letter: letter ?? "?" });
  const isBarred = word && state.shown?.account.barred.includes(word);
  return html(
    "button",
    {
      class: word ? "chip" : "chip unknown",
      "aria-label": `${name}, ${moverOf(ply)}`,
      disabled: state.shown?.level ? "" : null,
      onclick: () => editPly(ply),
    },
    name,
    html("small", {}, isBarred ? "–" : word ? String(word.length) : "?"),
  );
}

/** @param {Account} account */
function drawLatest(account) {
  const recent = account.latest.length > MOST_LATEST ? [] : account.latest;
  const latest = recent.map((place) => account.played[place]);
  const unnamed = latest.findLast((p) => !p.word && p.cell && !state.dismissed.includes(keyOf(p)));
  const ply = account.passes ? null : (unnamed ?? latest.findLast(({ word }) => word));
  byId("question").hidden = !ply && !account.passes;
  byId("question-change").hidden = !ply || Boolean(state.shown?.level);
  byId("question-skip").hidden = !ply || Boolean(ply.word);
  refill(byId("candidates"), ply && !ply.word ? choices(ply) : []);
  if (!ply) return write(byId("question-title"), passText(account));
  const { word, letter } = ply;
  const move = word ? `${moverOf(ply)}: ${word} +${word.length}` : "";
  write(byId("question-title"), move || t("Which word did {letter} make?", { letter }));
  const change = assign(byId("question-change"), { onclick: () => editPly(ply) });
  write(change, word ? t("Change") : moverOf(ply));
  byId("question-skip").onclick = () => dismiss(keyOf(ply));
}

/** @param {Ply} ply */
const keyOf = ({ cell, letter }) => `${cell}=${letter}`;

/** @param {Ply} ply */
function choices(ply) {
  const choice = (/** @type {string} */ word) => {
    const onclick = () => state.pending || act({ type: "named", word, cell: ply.cell });
    return html("button", { class: "chip", lang: "ru", onclick }, word);
  };
  const other = { class: "chip other", onclick: () => editPly(ply) };
  return [html("button", other, icon("pen"), t("Another word")), ...ply.candidates.map(choice)];
}

/** @param {Account} account */
function passText({ passes, my_turn: isMine }) {
  if (passes > 1) return t("Both players passed");
  if (isMine === null) return t("A player passed");
  return isMine ? t("The opponent passed") : t("You passed");
}

/**
 * In mid-game the turn can change only by a pass, unless we have had the sides wrong all along.
 * @param {boolean} mine
 */
function claimTurn(mine) {
  const { my_turn: isMine, played = [] } = state.shown?.account ?? {};
  if (isMine === mine) return;
  if (isMine === null || !played.length) return void act({ type: "turn", mine });
  write(byId("turn-title"), mine ? t("Did the opponent pass?") : t("Did you pass?"));
  dialogById("turn").showModal();
}

for (const button of all("[data-turn]"))
  button.onclick = () => claimTurn(button.dataset.turn === "me");
for (const button of all("[data-swap]")) button.onclick = () => act({ type: "swapped" });
byId("add-played").onclick = () => editPly(null);
