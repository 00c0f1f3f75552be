// The card with the selected move and what can be done with it.

import { markSelectedPlayed, playSelected, refuseSelected } from "./actions.js";
import { assign, byId, html, write } from "./dom.js";
import { ME } from "./game.js";
import { caveatOf, signed, spelt } from "./move-text.js";
import { t } from "./setup.js";

const word = byId("headline-word");
let drawn;

export function drawHeadline({ game, advice, moves, selected, isStale }) {
  if (!game) return;
  assign(byId("headline"), { "aria-busy": isStale });
  if (isStale || drawn === (selected ?? advice)) return;
  drawn = selected ?? advice;
  byId("actions").hidden = !selected;
  byId("headline").classList.toggle("over", !selected);
  write(byId("headline-title"), selected ? title(moves.indexOf(selected), game) : "");
  write(byId("headline-points"), selected ? signed(selected.score) : "");
  write(byId("headline-place"), selected ? place(selected) : "");
  byId("headline-aside").replaceChildren(selected ? aside(selected, game) : "");
  word.replaceChildren(...(selected ? spelt(selected) : [advice.no_move]));
  word.style.setProperty("--length", selected?.word.length ?? 1);
  word.lang = selected ? "ru" : document.documentElement.lang;
}

function title(index, { turn }) {
  if (index > 0) return t("Move {number}", { number: index + 1 });
  return turn === ME ? t("Best move") : t("Opponent's best");
}

function place({ letter, cell: [row, column] }) {
  return t("{letter} in row {row}, column {column}", { letter, row: row + 1, column: column + 1 });
}

function aside(move, game) {
  const caveat = caveatOf(move, game);
  if (caveat) return html("span", { class: "badge" }, caveat);
  return move.reply ? t("reply: {reply}", move) : "";
}

byId("play").onclick = playSelected;
byId("already-played").onclick = markSelectedPlayed;
byId("refuse").onclick = refuseSelected;
