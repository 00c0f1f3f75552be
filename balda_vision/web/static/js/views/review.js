// The review of a game: the player's worst moves, the lead, and the position of any move.

import * as api from "../base/api.js";
import { all, assign, byId, classes, dialogById, fill, html, write } from "../base/dom.js";
import { t } from "../base/setup.js";
import { VIEW_BOX, chart, placeUnder } from "../drawing/chart.js";
import { Tiles } from "../drawing/tiles.js";
import { question } from "../store/session.js";
import { clearProblem, reportFailure } from "./notices.js";
import { retry } from "./retry.js";
import { entryLink, moverOf, sideOf, sidesBy, signed, spelt } from "./wording.js";

const dialog = dialogById("review");
const boards = { made: new Tiles(byId("made-board")), better: new Tiles(byId("better-board")) };

/** @type {{review: Review, asked: object, sides: (number | null)[]} | null} */
let opened = null;
/** The place of the move whose position is shown. */
let current = 0;
let requests = 0;

export function listenForReview() {
  for (const button of all("[data-review]")) button.onclick = openReview;
  byId("review-back").onclick = () => showMove(current - 1);
  byId("review-forward").onclick = () => showMove(current + 1);
  byId("review-retry").onclick = () => tryAgain(current);
  const view = assign(byId("review-chart"), { viewBox: VIEW_BOX });
  view.onpointerdown = view.onpointermove = (event) => {
    if (event.buttons && opened) showMove(placeUnder(view, event, opened.review.played.length));
  };
  dialog.onkeydown = (event) => {
    const moves = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (!moves) return;
    event.preventDefault();
    goToMove(current + moves);
  };
}

/** The review is of the game as it stood when it was asked for, whatever a followed screen adds. */
async function openReview() {
  const [asked, request] = [question(), (requests += 1)];
  opened = null;
  clearProblem();
  byId("review-body").hidden = true;
  assign(dialog, { "aria-busy": true }).showModal();
  try {
    const review = await api.review({ ...asked, lead: false });
    if (request === requests) draw(review, asked);
  } catch (error) {
    reportFailure(error, undefined, byId("review-complaint"));
  } finally {
    if (request === requests) assign(dialog, { "aria-busy": false });
  }
}

/** @type {(review: Review, asked: object) => void} */
function draw(review, asked) {
  const { played, costliest } = review;
  const by = sidesBy(review);
  opened = { review, asked, sides: played.map((ply) => sideOf(ply, by)) };
  const score = by === "user" ? review.my_score : review.score;
  for (const side of /** @type {Player[]} */ ([0, 1])) {
    const name = moverOf({ mine: by === "user" ? !side : null, player: side });
    fill(byId(`review-side-${side}`), [name, html("b", {}, String(score?.[side] ?? "?"))]);
  }
  write(byId("review-verdict"), review.verdict);
  write(byId("review-caveat"), review.caveat ?? "");
  write(byId("worst-title"), worstTitle(review));
  byId("worst-meaning").hidden = !costliest.length;
  fill(byId("worst"), costliest.map(worstRow));
  fill(byId("review-moves"), played.map(tableRow));
  for (const part of all("#review-position, #review-table")) part.hidden = !played.length;
  byId("review-body").hidden = false;
  // Showing the worst move at once would spoil it for a player who wants to try it again.
  if (played.length) showMove(played.length - 1);
}

/** @param {Review} review */
function worstTitle({ played, costliest, me }) {
  if (!played.length) return t("No move has been made yet.");
  if (costliest.length) return me === null ? t("The costliest moves") : t("Your costliest moves");
  const judged = played.filter(({ loss, mine }) => loss !== null && mine !== false);
  return judged.length ? t("No move that could be judged lost a point.") : "";
}

/** @param {number} place */
function worstRow(place) {
  const ply = /** @type {ReviewedPly} */ (opened?.review.played[place]);
  return html(
    "li",
    {},
    html(
      "button",
      { class: "mistake", onclick: () => goToMove(place) },
      html("small", {}, captionOf(ply, place)),
      html("span", { class: "word", lang: "ru" }, ply.word),
      html("b", { class: "loss" }, signed(-Number(ply.loss))),
    ),
    html("button", { class: "link", onclick: () => tryAgain(place) }, t("Try it again")),
  );
}

/** @type {(ply: ReviewedPly, place: number) => HTMLElement} */
function tableRow(ply, place) {
  const { word, loss, best } = ply;
  const cell = best?.word === word && `(${best.cell.map((index) => index + 1)})`;
  const side = `side-${opened?.sides[place]}`;
  return html(
    "tr",
    {
      class: classes({ [side]: true, costly: opened?.review.costliest.includes(place) }),
      onclick: () => goToMove(place),
    },
    html(
      "td",
      {},
      html(
        "button",
        { "aria-label": t("Show move {number}", { number: place + 1 }) },
        String(place + 1),
      ),
    ),
    html("td", { class: "who" }, moverOf(ply)),
    html("td", { class: "word", lang: "ru" }, word ?? "?"),
    html(
      "td",
      { class: "word", lang: "ru" },
      loss && best ? `${best.word} ${cell || ""}`.trim() : "",
    ),
    html("td", { class: "loss" }, loss ? signed(-loss) : ""),
  );
}

/** @param {number} place */
function goToMove(place) {
  showMove(place);
  byId("review-position").scrollIntoView({ block: "nearest" });
}

/** @param {number} place */
function showMove(place) {
  if (!opened?.review.played.length) return;
  const { review, sides } = opened;
  const { played } = review;
  current = Math.max(0, Math.min(place, played.length - 1));
  const ply = played[current];
  const gains = played.map(({ word }, n) =>
    sides[n] === null ? 0 : (word?.length ?? 0) * (sides[n] ? -1 : 1),
  );
  const caption = captionOf(ply, current);
  const position = {
    "aria-valuenow": current + 1,
    "aria-valuemax": played.length,
    "aria-valuetext": caption,
  };
  fill(assign(byId("review-chart"), position), chart(gains, review.costliest, current));
  write(byId("review-caption"), caption);
  write(byId("review-judgement"), judgement(ply));
  all("#review-moves tr").forEach((row, n) => assign(row, { "aria-current": n === current }));
  const colour = sides[current] === 1 ? "theirs" : "mine";
  drawLine("made", ply.loss ? ply.made : null, ply, colour);
  drawLine("better", ply.loss ? ply.better : null, ply, colour);
  byId("better").hidden = byId("review-retry").hidden = !ply.loss;
}

/** @type {(ply: Ply, place: number) => string} */
const captionOf = (ply, place) =>
  t("Move {number} · {player}", { number: place + 1, player: moverOf(ply) });

/** @param {ReviewedPly} ply */
function judgement({ before, word, loss }) {
  if (!before) return t("The position before that move is not known.");
  if (loss === null) return word ? "" : t("Its word is not known.");
  if (!loss) return t("Nothing better was known.");
  return t("It gave away {loss} {loss:point|points} of lead.", { loss });
}

/**
 * Draw one of the two boards: a move and the reply that it allows, or just the move that was made.
 * @param {"made" | "better"} which
 * @param {Line | null} line
 * @param {ReviewedPly} ply
 * @param {"mine" | "theirs"} colour
 */
function drawLine(which, line, ply, colour) {
  const { word, cell, letter, path } = line?.move ?? ply;
  const board = ply.before ?? opened?.review.board ?? [];
  const placed = cell && letter ? { cell, letter } : null;
  const reply = line?.reply;
  boards[which].draw({ board, placed, path: path ?? [], reply, colour });
  const name =
    word && path && cell ? html("span", {}, ...spelt({ word, path, cell })) : (word ?? "?");
  const link = word ? entryLink(word, name, opened?.review.links) : null;
  fill(byId(`${which}-word`), [link ?? name, word && html("small", {}, signed(word.length))]);
  write(byId(`${which}-reply`), reply ? t("allows {word} +{score}", reply) : "");
}

/** @param {number} place */
function tryAgain(place) {
  if (opened) retry(opened.asked, place, opened.review.played[place], () => goToMove(place));
}
