// The list of moves, and the remarks under it.

import { pictureOf } from "./album.js";
import { assign, byId, html, refill, withCode } from "./dom.js";
import { makeTabStop, neighbour } from "./keys.js";
import { caveatOf, signed, spelt } from "./move-text.js";
import { select } from "./session.js";
import { t } from "./setup.js";

const list = byId("moves");
let drawn = null;

export function drawMoves({ game, advice, moves, selected, isStale }) {
  assign(list, { "aria-busy": isStale });
  if (!game || isStale) return;
  if (drawn !== moves) {
    drawn = moves;
    list.parentElement.hidden = moves.length === 0;
    refill(
      list,
      moves.map((move) => row(move, game)),
    );
    list.scrollTo(0, 0);
    refill(byId("notes"), notes(game, advice));
    byId("horizon").textContent = moves.some((move) => "margin" in move) ? horizon(advice) : "";
  }
  const rows = [...list.children];
  rows.forEach((each, index) => assign(each, { "aria-checked": moves[index] === selected }));
  const current = rows[moves.indexOf(selected)];
  makeTabStop(current, rows);
  if (list.contains(document.activeElement)) current.focus({ preventScroll: true });
}

function row(move, game) {
  const caveat = caveatOf(move, game);
  const unseen = (text) => html("span", { class: "unseen" }, ` ${text} `);
  return html(
    "button",
    { class: "move", role: "radio", onclick: () => select(move) },
    html("span", { class: "word", lang: "ru" }, ...spelt(move)),
    html("span", { class: "points" }, signed(move.score)),
    caveat && html("span", { class: "badge", title: caveat }, html("span", {}, caveat)),
    html("span", { class: "reply" }, move.reply && unseen(t("Best reply")), move.reply),
    "margin" in move && html("span", { class: "lead" }, unseen(t("Lead")), signed(move.margin)),
  );
}

function notes(game, advice) {
  const note = (text, kind = "") => text && html("li", { class: kind }, ...withCode(text));
  const unplayed = advice.if_unplayed;
  const hasOtherDoubts = game.doubtful.length > 0 && !advice.warning;
  return [
    note(advice.warning && `${advice.moves[0].word}. ${advice.warning}`, "warning"),
    note(
      hasOtherDoubts && t("Cells marked “?” were hard to read. Tap one to check it."),
      "warning",
    ),
    note(advice.why),
    note(unplayed && t("{word} (+{score}) is better, if it has not been played yet.", unplayed)),
    ...(pictureOf(game)?.notes ?? []).map((text) => note(text)),
  ];
}

function horizon({ exact, depth }) {
  return exact
    ? t("Lead: points gained minus points conceded, exact to the end of the game.")
    : t("Lead: points gained minus points conceded, looking {depth} moves ahead.", { depth });
}

list.addEventListener("keydown", (event) => {
  const next = neighbour(event, [...list.children], 1);
  next?.focus();
  next?.click();
});
