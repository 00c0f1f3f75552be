// What the player should know or answer before they trust the hint. It stands above the move.

import { act, refuse } from "../actions.js";
import { byId, html, icon, refill } from "../base/dom.js";
import { onCell, same } from "../base/grid.js";
import { t } from "../base/setup.js";
import { dismiss, isSameMove, isStepwise, select, shownMove, state } from "../store/session.js";
import { checkCells } from "./board.js";
import { placeOf, reasonOf, warningText } from "./wording.js";

/** @type {unknown[]} */
let drawn = [];

export function drawAlerts() {
  const { shown } = state;
  const now = [shown, shownMove(), state.dismissed];
  if (!shown || now.every((part, index) => part === drawn[index])) return;
  drawn = now;
  const { warnings, overruled } = shown.notices;
  const swap = button(t("Swap the sides"), () => act({ type: "swapped" }));
  refill(byId("alerts"), [
    ...warnings.map((code) => alert("warning", warningText(code))),
    overruled && alert("warning", overruled.text, overruled.is_credit && swap),
    typedLetter(shown),
    doubtfulCell(shown),
    letterYo(shown),
    refusalQuestion(shown),
  ]);
}

/** @param {Shown} shown */
function typedLetter({ position, notices }) {
  const doubt = position.doubtful.find(({ reason }) => reason === "unconfirmed");
  if (!doubt) return null;
  const [{ cell }, [letter]] = [doubt, doubt.alternatives];
  if (notices.entering && same(shownMove()?.cell ?? null, cell)) {
    return alert("check", t("The letter is in. Now trace {word}.", { ...shownMove() }));
  }
  const text = t("{letter} is typed but not played yet, so the hint leaves it out.", { letter });
  const confirm = () => act({ type: "entered", cell, letter });
  return alert("doubt", text, button(t("It is played"), confirm));
}

/**
 * One doubtful cell: the move's own, if it crosses one.
 * @param {Shown} shown
 */
function doubtfulCell({ position, advice }) {
  const doubtful = position.doubtful.filter(({ reason }) => reason !== "unconfirmed");
  const crossed = shownMove()?.path.flatMap((cell) => onCell(doubtful, cell) ?? []) ?? [];
  const doubts = [...new Set([...crossed, ...doubtful])];
  if (!doubts.length) return null;
  const safe = crossed.length > 0 && state.moves.find((move) => isSameMove(move, advice.safe));
  const count = doubts.length;
  const label = count > 1 ? t("Check all {count}", { count }) : t("Check it");
  return alert(
    "doubt",
    `${placeOf(doubts[0].cell)}. ${reasonOf(doubts[0])}`,
    button(label, () => checkCells(doubts.map(({ cell }) => cell))),
    safe && button(t("Avoid it: {word}", safe), () => select(safe)),
  );
}

/** @param {Shown} shown */
function letterYo({ advice, level }) {
  const move = shownMove();
  if (!move || level || typeof advice.yo === "boolean") return null;
  if (move.e_for_yo) return alert("doubt", t("This works only if your app takes Е for Ё."));
  return move.letter === "Ё" && alert("pen", t("Write Ё, or Е if your app has no Ё."));
}

/** @param {Shown} shown */
function refusalQuestion({ notices }) {
  // A player who finds their own words passes over hints all the time.
  const words = isStepwise() ? [] : notices.passed_over;
  const word = words.findLast((each) => !state.dismissed.includes(each));
  if (!word) return null;
  return alert(
    "doubt",
    t("Did your app refuse {word}?", { word }),
    button(t("Yes, never offer it"), () => refuse(word)),
    button(t("No"), () => dismiss(word)),
  );
}

/** @type {(sign: string, text: string, ...buttons: import("../base/dom.js").Child[]) => HTMLElement} */
const alert = (sign, text, ...buttons) =>
  html("li", {}, icon(sign), html("p", {}, `${text} `, ...buttons));

/** @type {(label: string, onclick: () => void) => HTMLElement} */
const button = (label, onclick) => html("button", { onclick }, label);
