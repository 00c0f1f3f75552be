// The score, each player's words, and the last move or the question of which word it made.

import { act } from "../actions.js";
import { all, assign, byId, html, icon, refill, write } from "../base/dom.js";
import { onCell } from "../base/grid.js";
import { t } from "../base/setup.js";
import { dropLatest, state } from "../store/session.js";
import { editPly } from "./word-sheet.js";
import { moverOf, pointsOf, sideOf, sidesBy } from "./wording.js";

const SIDES = ["me", "opponent"];

export function drawPlayed() {
  if (!state.shown) return;
  const { account } = state.shown;
  const isByUser = sidesBy(account) === "user";
  const names = isByUser ? [t("You"), t("Opponent")] : [t("First"), t("Second")];
  SIDES.forEach((name, side) => {
    write(byId(`side-${name}`), names[side]);
    write(byId(`score-${name}`), pointsOf(account, side, sidesBy(account)));
    assign(byId(`turn-${name}`), {
      "aria-pressed": !account.over && account.my_turn === !side,
      disabled: isByUser ? null : "",
    });
  });
  byId("whose-turn").hidden = account.my_turn !== null || account.over;
  drawLists(account);
  drawLatest(account);
}

/**
 * Two columns, the user's first where it is known which that is; the rest goes below.
 * @param {Account} account
 */
function drawLists(account) {
  const { played, barred } = account;
  const by = sidesBy(account);
  const knowsUser = by === "user";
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
      ...played.filter((ply) => sideOf(ply, by) === side).map(chip),
    );
  const unplaced = [...played.filter((ply) => sideOf(ply, by) === null), ...barred.map(bareWord)];
  refill(byId("lists"), [column(0), column(1)]);
  refill(byId("unplaced"), unplaced.map(chip));
  byId("unplaced-title").hidden = unplaced.length === 0;
  byId("pass").hidden = !account.may_pass;
}

/** @type {(word: string) => Ply} */
function bareWord(word) {
  return { word, letter: null, cell: null, player: null, mine: null, candidates: [] };
}

/** @param {Ply} ply */
function chip(ply) {
  const { word, letter } = ply;
  const name = word ?? t("a word with {letter}", { letter: letter ?? "?" });
  return html(
    "button",
    {
      class: word ? "chip" : "chip unknown",
      "aria-label": `${name}, ${moverOf(ply)}`,
      onclick: () => editPly(ply),
    },
    name,
    html("small", {}, word ? String(word.length) : "?"),
  );
}

/** @param {Account} account */
function drawLatest({ played }) {
  const latest = (state.step?.latest ?? []).flatMap((cell) => onCell(played, cell) ?? []);
  const ply = latest.findLast(({ word }) => !word) ?? latest.at(-1);
  byId("question").hidden = !ply;
  if (!ply) return;
  const { word, letter, cell, candidates } = ply;
  const change = { onclick: () => editPly(ply) };
  const choice = (/** @type {string} */ candidate) => {
    const onclick = () => state.pending || act({ type: "named", word: candidate, cell });
    return html("button", { class: "chip", lang: "ru", onclick }, candidate);
  };
  write(
    byId("question-title"),
    word
      ? `${moverOf(ply)}: ${word} +${word.length}`
      : t("Which word did {letter} make?", { letter }),
  );
  write(assign(byId("question-change"), change), word ? t("Change") : moverOf(ply));
  const another = html(
    "button",
    { class: "chip other", ...change },
    icon("pen"),
    t("Another word"),
  );
  refill(byId("candidates"), word ? [] : [another, ...candidates.map(choice)]);
  byId("question-skip").onclick = () => cell && dropLatest(cell);
}

for (const button of all("[data-turn]")) {
  button.onclick = () => act({ type: "turn", mine: button.dataset.turn === "me" });
}
byId("add-played").onclick = () => editPly(null);
