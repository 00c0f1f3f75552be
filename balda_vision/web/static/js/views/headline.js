// The card at the top: what to beware of, then the selected move, or else the result.

import { act, markSelectedPlayed, playSelected, refuseSelected } from "../actions.js";
import { all, byId, fill, html, icon, refill, write } from "../base/dom.js";
import { onCell } from "../base/grid.js";
import { language, t } from "../base/setup.js";
import { select, state } from "../store/session.js";
import { editCell } from "./board.js";
import {
  caveatOf,
  entryLink,
  placeOf,
  pointsOf,
  reasonOf,
  sidesBy,
  signed,
  spelt,
} from "./wording.js";

/** @type {unknown} */
let drawn = null;

export function drawHeadline() {
  const { shown, selected } = state;
  if (!shown || drawn === (selected ?? shown)) return;
  drawn = selected ?? shown;
  const { account } = shown;
  byId("headline").dataset.shows = selected ? "move" : account.over ? "result" : "no-move";
  refill(byId("alerts"), alerts(shown));
  if (selected) drawMove(selected, shown);
  else if (account.over) drawResult(account);
  else drawWords("", shown.advice.no_move ?? "", "");
}

/** @type {(move: Move, shown: Shown) => void} */
function drawMove(move, shown) {
  const isBolder = shown.advice.bolder?.includes(move);
  const index = state.moves.indexOf(move);
  const aside = isBolder
    ? html("b", {}, t("if it is refused, {word}", state.moves[index + 1]))
    : move.reply && t("reply: {reply}", move);
  const caveat = caveatOf(move, shown);
  const isGrave = caveat && !(isBolder && caveat.matches(".spark"));
  drawWords(isBolder ? t("Try first") : title(move, shown), "", signed(move.score));
  fill(byId("headline-aside"), [isGrave ? caveat : aside]);
  fill(byId("headline-entry"), [entryLink(move.word)]);
  fill(byId("headline-word"), spelt(move)).lang = "ru";
  byId("headline-word").style.setProperty("--length", String(move.word.length));
  write(byId("headline-place"), `${move.letter}: ${placeOf(move.cell)}`);
}

/** @type {(move: Move, shown: Shown) => string} */
function title(move, { advice, account }) {
  if (move !== advice.moves[0])
    return t("Move {number}", { number: state.moves.indexOf(move) + 1 });
  return account.my_turn === false ? t("Opponent's best") : t("Best move");
}

/** @param {Account} account */
function drawResult(account) {
  const points = [0, 1].map((side) => pointsOf(account, side, sidesBy(account))).join(" : ");
  drawWords(t("The game is over"), verdict(account), points);
}

/** @param {Account} account */
function verdict({ outcome, result }) {
  if (outcome === "won") return t("You won");
  if (outcome === "lost") return t("The opponent won");
  if (result === "won") return t("The first player won");
  if (result === "lost") return t("The second player won");
  return outcome || result ? t("A draw") : t("Name the missing words to see who won");
}

/** @type {(title: string, text: string, points: string) => void} */
function drawWords(title, text, points) {
  write(byId("headline-title"), title);
  write(byId("headline-points"), points);
  for (const part of all("#headline-aside, #headline-entry, #headline-place")) fill(part, []);
  fill(byId("headline-word"), [text]).lang = language;
}

/**
 * The warnings about the whole board, then one doubtful cell: the move's own, if it has one.
 * @param {Shown} shown
 */
function alerts({ position: { doubtful }, advice }) {
  const warnings = state.step?.warnings[language] ?? [];
  const crossed = state.selected?.path.map((cell) => onCell(doubtful, cell)).find(Boolean);
  const doubt = crossed ?? doubtful[0];
  const safe = crossed && state.moves.find((move) => move.word === advice.safe?.word);
  const more = doubtful.length > 1 ? t("Check all {count}", { count: doubtful.length }) : "";
  /** @type {(label: string, onclick: () => void) => HTMLElement} */
  const button = (label, onclick) => html("button", { onclick }, label);
  return [
    ...warnings.map(({ text }) => html("li", {}, icon("warning"), html("p", {}, text))),
    doubt &&
      html(
        "li",
        {},
        icon("doubt"),
        html(
          "p",
          {},
          `${placeOf(doubt.cell)}. ${reasonOf(doubt)} `,
          button(more || t("Check it"), () => editCell(doubt.cell)),
          safe && button(t("Avoid it: {word}", safe), () => select(safe)),
        ),
      ),
  ];
}

byId("play").onclick = playSelected;
byId("already-played").onclick = markSelectedPlayed;
byId("refuse").onclick = refuseSelected;
for (const button of all("[data-pass]")) {
  button.onclick = () => state.pending || act({ type: "passed" });
}
