// Moves, doubts and players in words, for every view that shows them.

import { html, icon } from "../base/dom.js";
import { onCell, same } from "../base/grid.js";
import { t } from "../base/setup.js";
import { isSameMove, state } from "../store/session.js";

/** @param {number} number */
export function signed(number) {
  return number > 0 ? `+${number}` : String(number).replace("-", "−");
}

/** @param {Cell} cell */
export function placeOf([row, column]) {
  return t("Row {row}, column {column}", { row: row + 1, column: column + 1 });
}

/**
 * The word's text nodes, with the new letter picked out.
 * @param {Pick<Move, "word" | "path" | "cell">} move
 */
export function spelt({ word, path, cell }) {
  const index = path.findIndex((step) => same(step, cell));
  if (index < 0) return [word];
  return [word.slice(0, index), html("em", {}, word[index]), word.slice(index + 1)];
}

/**
 * The gravest reason why the move may fail, or null. Each reason has a sign of its own.
 * @param {Move} move
 * @param {Shown} shown
 */
export function caveatOf(move, { position, advice }) {
  /** @type {(kind: string, text: string) => HTMLElement} */
  const badge = (kind, text) =>
    html("span", { class: `badge ${kind}`, title: text }, icon(kind), html("span", {}, text));
  const doubtful = position.doubtful.filter(({ reason }) => reason !== "unconfirmed");
  if (move.path.some((cell) => onCell(doubtful, cell))) {
    return badge("doubt", t("doubtful cell"));
  }
  if (move.maybe_played) return badge("repeat", t("maybe played"));
  if (advice.bolder?.some((each) => isSameMove(each, move))) return badge("spark", t("bolder"));
  return move.tier === "rare" ? badge("spark", t("rare word")) : null;
}

/** @param {Doubt} doubt */
export function reasonOf({ reason }) {
  if (reason === "covered") return t("Something covers it.");
  if (reason === "struck-out") return t("Its letter looks struck out.");
  if (reason === "no-word") return t("Its letter makes no word: misread, or not confirmed yet.");
  if (reason === "unconfirmed") return t("Its letter is typed but not played yet.");
  return t("It was hard to read.");
}

/** @param {string} code */
export function warningText(code) {
  /** @type {Record<string, string>} */
  const texts = {
    "no-start-word": t("No start word is in the middle: the board may be cut off. Take all of it."),
    "several-boards": t("The picture has several boards. Check that this one is yours."),
    mirrored: t("The picture is a mirror image. It was read the right way round."),
    "maybe-cut-off": t("The board may go on past the picture's edge. Take all of it."),
    "maybe-shifted": t("The board's edge does not show. Check the start word's row."),
    "not-russian": t("A letter is not Russian. Hints are for Russian Balda only."),
  };
  return texts[code] ?? code;
}

/** @param {Pick<Ply, "mine" | "player">} ply */
export function moverOf({ mine, player }) {
  if (mine !== null) return mine ? t("You") : t("Opponent");
  if (player !== null) return player ? t("Second player") : t("First player");
  return t("Player unknown");
}

/**
 * Whose a move is: 0 for the user or, by `order`, for the first mover. Null if it is not known.
 * @param {Ply} ply
 * @param {"user" | "order"} by
 */
export function sideOf({ mine, player }, by) {
  if (by === "order") return player;
  return mine === null ? null : Number(!mine);
}

/**
 * The points of one side; "?" if they are not known, and "12+" if they may be more.
 * @param {Account} account
 * @param {number} side
 * @param {"user" | "order"} by
 */
export function pointsOf({ my_score: myScore, score, may_be_more: mayBeMore }, side, by) {
  const points = (by === "user" ? myScore : score)?.[side] ?? 0;
  if (!mayBeMore[by][side]) return String(points);
  return points ? `${points}+` : "?";
}

/**
 * How the two sides are told apart: as the user and the opponent, wherever that is known.
 * @param {{played: Ply[]}} game
 * @returns {"user" | "order"}
 */
export function sidesBy({ played }) {
  const isKnown = (/** @type {"user" | "order"} */ by) =>
    played.some((p) => sideOf(p, by) !== null);
  return isKnown("order") && !isKnown("user") ? "order" : "user";
}

/**
 * A link to the word's entry in Wiktionary. Nothing is fetched until it is followed.
 * @param {string} word
 * @param {import("../base/dom.js").Child} content
 */
export function entryLink(word, content = icon("book"), links = state.shown?.links) {
  const href = links?.[word];
  if (!href) return content instanceof Node ? null : content;
  const title = t("{word} in Wiktionary", { word });
  const attributes = { href, title, "aria-label": title, target: "_blank", rel: "noreferrer" };
  return html("a", { class: "entry", ...attributes }, content);
}
