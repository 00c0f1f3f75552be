// The list of moves, and the remarks under it.

import { saveWord } from "../actions.js";
import { all, assign, byId, html, refill, withCode } from "../base/dom.js";
import { t } from "../base/setup.js";
import { makeTabStop, neighbour } from "../input/keys.js";
import { pictureOf } from "../store/album.js";
import { isHidden, select, state } from "../store/session.js";
import { caveatOf, entryLink, signed, spelt } from "./wording.js";

const list = byId("moves");
/** @type {Shown | null} */
let drawn = null;
let wasHidden = false;

export function drawMoves() {
  const { shown, selected } = state;
  const moves = isHidden() ? [] : state.moves;
  if (!shown) return;
  if (drawn !== shown || wasHidden !== isHidden()) {
    [drawn, wasHidden] = [shown, isHidden()];
    byId("options").hidden = moves.length === 0;
    refill(
      list,
      moves.map((move) => row(move, shown)),
    );
    list.scrollTo(0, 0);
    // On a board that may be cut off or misread, an unknown word is no word to save.
    const isSuspect = shown.notices.warnings.length;
    refill(byId("lacking"), isSuspect ? [] : shown.account.lacking.map(offerToSave));
    refill(byId("notes"), notes(shown));
    byId("horizon").textContent = moves.some((move) => "margin" in move) ? horizon(shown) : "";
  }
  const rows = all(".move", list);
  rows.forEach((each, index) => assign(each, { "aria-checked": moves[index] === selected }));
  const current = rows[moves.findIndex((move) => move === selected)];
  makeTabStop(current, rows);
  if (list.contains(document.activeElement)) current.focus({ preventScroll: true });
}

/** @type {(move: Move, shown: Shown) => HTMLElement} */
function row(move, shown) {
  const unseen = (/** @type {string} */ text) => html("span", { class: "unseen" }, ` ${text} `);
  return html(
    "button",
    { class: "move", role: "radio", onclick: () => select(move) },
    html("span", { class: "word", lang: "ru" }, ...spelt(move)),
    html("span", { class: "points" }, signed(move.score)),
    caveatOf(move, shown),
    html("span", { class: "reply" }, move.reply && unseen(t("Best reply")), move.reply),
    move.margin !== undefined &&
      html("span", { class: "lead" }, unseen(t("Margin")), signed(move.margin)),
  );
}

/** @param {string} word */
function offerToSave(word) {
  const save = { class: "link", onclick: () => saveWord(word) };
  return html(
    "li",
    {},
    html("span", {}, t("{word} is not in the dictionary.", { word })),
    entryLink(word),
    html("button", { ...save, "aria-label": t("Save {word}", { word }) }, t("Save it")),
  );
}

/** @param {Shown} shown */
function notes({ advice, account }) {
  const { if_unplayed: unplayed, why } = isHidden() ? {} : advice;
  return [
    account.my_turn === false &&
      !account.over &&
      t("Once the opponent has moved, send the next picture or tap the cell of their letter."),
    account.over &&
      account.may_pass &&
      t("No word that we know fits. If a player finds one, tap the cell of its letter."),
    why,
    unplayed && t("{word} (+{score}) is better, if it has not been played yet.", unplayed),
    ...(pictureOf(state.shown)?.notes ?? []),
  ].map((text) => text && html("li", {}, ...withCode(text)));
}

/** @param {Shown} shown */
function horizon({ advice: { exact, depth } }) {
  return exact
    ? t("Margin: points gained minus points conceded, exact to the end of the game.")
    : t("Margin: points gained minus points conceded, looking {depth} {depth:move|moves} ahead.", {
        depth,
      });
}

list.addEventListener("keydown", (event) => {
  const next = neighbour(event, all(".move", list), 1);
  next?.focus();
  next?.click();
});
