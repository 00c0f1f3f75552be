// The score, the played words, and the question of which word a new letter made.

import { markTypedPlayed } from "./actions.js";
import { assign, byId, html, icon, refill, write } from "./dom.js";
import * as games from "./game.js";
import { at } from "./grid.js";
import { commit, state } from "./session.js";
import { t } from "./setup.js";

const PLAYERS = [games.ME, games.OPPONENT];

export function drawPlayed({ game, advice, isStale }) {
  if (!game) return;
  for (const player of PLAYERS) {
    write(byId(`score-${player}`), games.score(game, player));
    assign(byId(`turn-${player}`), { "aria-pressed": game.turn === player });
  }
  refill(byId("played"), games.playedWords(game).map(chip));
  if (!isStale) drawQuestion(game, advice.candidates);
}

function nameOf(player) {
  if (player === null) return t("player unknown");
  return player === games.ME ? t("you") : t("opponent");
}

function chip({ word, by }) {
  const next = { null: games.ME, [games.ME]: games.OPPONENT, [games.OPPONENT]: null }[by];
  const credit = {
    "aria-label": `${word}, ${word.length}, ${nameOf(by)}`,
    title: t("Change the player"),
    onclick: () => commit(games.creditWord(state.game, word, next)),
  };
  const remove = {
    "aria-label": t("{word} was not played", { word }),
    onclick: () => commit(games.unmarkPlayed(state.game, word)),
  };
  return html(
    "li",
    { class: `chip ${by ?? "unknown"}` },
    html("button", credit, word, html("small", {}, by ? `${nameOf(by)} +${word.length}` : "?")),
    html("button", remove, icon("close")),
  );
}

function drawQuestion(game, candidates) {
  const asked = game.unnamed.at(-1);
  const answer = (word) => whenCurrent(() => games.nameWord(state.game, word, asked.cell));
  const choices = candidates.map((word) =>
    html("button", { class: "chip", lang: "ru", onclick: answer(word) }, word),
  );
  refill(byId("candidates"), choices);
  byId("question").hidden = choices.length === 0;
  if (!asked) return;
  const letter = at(game.board, asked.cell);
  write(byId("question-title"), t("Which word did {letter} make?", { letter }));
  write(byId("question-player"), nameOf(asked.by));
  const other = games.rival(asked.by ?? games.ME);
  byId("question-player").onclick = whenCurrent(() => games.creditLetter(state.game, other));
  byId("question-skip").onclick = whenCurrent(() => games.skipWord(state.game, asked.cell));
}

/** A listener that makes a step, unless the question on show is about an earlier game. */
function whenCurrent(step) {
  return () => state.isStale || commit(step());
}

for (const turn of PLAYERS) {
  byId(`turn-${turn}`).onclick = () => state.game.turn === turn || commit({ ...state.game, turn });
}

byId("add-played").onsubmit = (event) => {
  event.preventDefault();
  if (markTypedPlayed(byId("played-word").value)) event.target.reset();
};
