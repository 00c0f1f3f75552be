// The card at the top. It shows the hint or a part of it, the player's own move, or the result.

import { attempt, markSelectedPlayed, play, playSelected, refuseSelected } from "../actions.js";
import * as api from "../base/api.js";
import { all, assign, byId, fill, html, write } from "../base/dom.js";
import { same } from "../base/grid.js";
import { language, t } from "../base/setup.js";
import { wordOf } from "../input/tracing.js";
import { HINT_STEPS, isHidden, isSameMove, question, state, update } from "../store/session.js";
import { caveatOf, entryLink, placeOf, pointsOf, sidesBy, signed, spelt } from "./wording.js";

const BLANK = "•";

/** @type {unknown[]} */
let drawn = [];

export function drawHeadline() {
  const { shown, selected, draft, revealed } = state;
  const now = [shown, selected, draft, revealed, isHidden()];
  if (!shown || now.every((part, index) => part === drawn[index])) return;
  drawn = now;
  const show = (/** @type {string} */ what) => (byId("headline").dataset.shows = what);
  if (draft) {
    show("draft");
    drawDraft(draft, shown);
  } else if (isHidden()) {
    show("steps");
    drawSteps(shown);
  } else if (selected) {
    show("move");
    drawMove(selected, shown);
  } else if (shown.account.over) {
    show("result");
    drawResult(shown.account);
  } else {
    show("no-move");
    drawCard({ text: shown.advice.no_move ?? "" });
  }
}

/** @type {(move: Move, shown: Shown) => void} */
function drawMove(move, shown) {
  const isBolder = shown.advice.bolder?.some((each) => isSameMove(each, move));
  const next = state.moves[state.moves.indexOf(move) + 1];
  const aside = isBolder
    ? html("b", {}, t("if it is refused, play {word}", next))
    : move.reply && t("the opponent replies {reply}", move);
  const caveat = caveatOf(move, shown);
  const isGrave = caveat && !(isBolder && caveat.matches(".spark"));
  const title = isBolder ? t("Try first") : titleOf(move, shown);
  drawCard({
    title,
    aside: isGrave ? caveat : aside,
    word: spelt(move),
    points: signed(move.score),
  });
  fill(byId("headline-entry"), [entryLink(move.word)]);
  write(byId("headline-place"), `${move.letter}: ${placeOf(move.cell)}`);
}

/** @type {(move: Move, shown: Shown) => string} */
function titleOf(move, { advice, account }) {
  if (!isSameMove(move, advice.moves[0])) {
    return t("Move {number}", { number: state.moves.indexOf(move) + 1 });
  }
  return account.my_turn === false ? t("Opponent's best") : t("Best move");
}

/** @param {Shown} shown */
function drawSteps({ advice, account, level }) {
  const { revealed } = state;
  const { path, cell, letter, score } = advice.moves[0];
  const title = account.my_turn === false ? t("Opponent's turn") : t("Your turn");
  const steps = [
    t("Hint: its length"),
    t("Hint: its cell"),
    t("Hint: its letter"),
    t("Show the word"),
  ];
  write(byId("reveal"), steps[revealed]);
  if (!revealed) {
    const aside = level && t("Level {level}", { level });
    return drawCard({
      title,
      aside: aside || null,
      text: t("Tap an empty cell and pick a letter"),
    });
  }
  const word = path.map((step) =>
    revealed >= 3 && same(step, cell) ? html("em", {}, letter) : BLANK,
  );
  const aside = t("the best word has {score} {score:letter|letters}", { score });
  drawCard({ title, aside, word, points: signed(score) });
  if (revealed >= 2) write(byId("headline-place"), placeOf(cell));
}

/** @type {(draft: Draft, shown: Shown) => void} */
function drawDraft(draft, { position }) {
  const { path, cell, letter, trial } = draft;
  const isWhole = path.length > 1 && path.some((step) => same(step, cell));
  for (const button of all("#play-draft, #check-draft")) {
    assign(button, { disabled: isWhole ? null : "" });
  }
  const title = t("Your word");
  if (!path.length)
    return drawCard({ title, text: t("Now trace a word through {letter}", { letter }) });
  const verdict = trial?.reply
    ? t("it is a word; allows {word} +{score}", trial.reply)
    : t("it is a word; allows no reply");
  const word = spelt({ word: wordOf(position.board, draft), path, cell });
  drawCard({ title, aside: trial && html("b", {}, verdict), word, points: signed(path.length) });
}

/** @param {Account} account */
function drawResult(account) {
  const points = [0, 1].map((side) => pointsOf(account, side, sidesBy(account))).join(" : ");
  const title = t("The game is over");
  drawCard({ title, text: account.verdict, points: account.players > 2 ? "" : points });
}

/**
 * @param {object} card It has either a Russian `word`, in large type, or a `text`.
 * @param {string} [card.title]
 * @param {import("../base/dom.js").Child} [card.aside]
 * @param {(Node | string)[]} [card.word]
 * @param {string} [card.text]
 * @param {string} [card.points]
 */
function drawCard({ title = "", aside, word, text = "", points = "" }) {
  write(byId("headline-title"), title);
  write(byId("headline-points"), points);
  fill(byId("headline-aside"), [aside]);
  for (const part of all("#headline-entry, #headline-place")) fill(part, []);
  const line = fill(byId("headline-word"), word ?? [text]);
  line.lang = word ? "ru" : language;
  line.classList.toggle("sentence", !word);
  line.style.setProperty("--length", String(line.textContent?.length));
}

/** The player's own move, once it has a word. */
function draftedMove() {
  const { draft, shown, pending } = state;
  if (!draft || !shown || pending) return null;
  return { cell: draft.cell, letter: draft.letter, word: wordOf(shown.position.board, draft) };
}

byId("play").onclick = playSelected;
byId("already-played").onclick = markSelectedPlayed;
byId("refuse").onclick = refuseSelected;
byId("reveal").onclick = () => {
  const revealed = state.revealed + 1;
  const best = state.moves.find((move) => isSameMove(move, state.shown?.advice.moves[0]));
  update({ revealed, selected: best });
  if (revealed === HINT_STEPS) byId("headline").focus({ preventScroll: true });
};
byId("drop-draft").onclick = () => update({ draft: null });
byId("play-draft").onclick = () => {
  const move = draftedMove();
  if (move) play(move, byId("draft-complaint"));
};
byId("check-draft").onclick = () => {
  const [move, { draft }] = [draftedMove(), state];
  if (!move || !draft) return;
  attempt(async () => {
    const { line } = await api.ask("try", { ...question(), move });
    if (state.draft === draft) update({ draft: { ...draft, trial: line } });
  }, byId("draft-complaint"));
};
for (const button of all("[data-pass]")) button.onclick = () => state.pending || play(null);
