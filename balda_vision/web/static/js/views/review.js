// The review of a game: the picture of the lead, and every move with the better one.

import * as api from "../base/api.js";
import { all, assign, byId, dialogById, fill, html } from "../base/dom.js";
import { question, state } from "../store/session.js";
import { clearProblem, reportFailure } from "./notices.js";
import { entryLink, moverOf, signed } from "./wording.js";

const dialog = dialogById("review");

export function listenForReview() {
  for (const button of all("[data-review]")) button.onclick = openReview;
}

async function openReview() {
  const { shown } = state;
  if (!shown || state.pending) return;
  clearProblem();
  byId("review-body").hidden = true;
  assign(dialog, { "aria-busy": true }).showModal();
  try {
    const review = await api.review(question());
    if (shown === state.shown) draw(review);
  } catch (error) {
    reportFailure(error, undefined, byId("review-complaint"));
  } finally {
    assign(dialog, { "aria-busy": false });
  }
}

/** @param {Review} review */
function draw({ played, costliest, me, lead, links }) {
  const mover = (/** @type {ReviewedPly} */ { player }) =>
    moverOf({ player, mine: player === null || me === null ? null : player === me });
  const linked = (/** @type {string} */ word) => entryLink(word, word, links);
  /** @type {(ply: ReviewedPly, index: number) => HTMLElement} */
  const row = (ply, index) =>
    html(
      "tr",
      { class: costliest.includes(index) ? "costly" : null },
      html("td", {}, String(index + 1)),
      html("td", {}, mover(ply)),
      html("td", { class: "word" }, ply.word ? linked(ply.word) : "?"),
      html("td", { class: "word" }, ply.loss && ply.best ? linked(ply.best.word) : ""),
      html("td", { class: "loss" }, ply.loss ? signed(-ply.loss) : ""),
    );
  assign(byId("review-lead"), { src: lead });
  fill(byId("review-moves"), played.map(row));
  byId("review-body").hidden = false;
}
