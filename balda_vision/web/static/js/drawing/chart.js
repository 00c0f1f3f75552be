// The lead over a game, as a line that rises while the side shown first is ahead.

import { svg } from "../base/dom.js";
import { signed } from "../views/wording.js";

const [WIDTH, HEIGHT] = [340, 100];
const [LEFT, RIGHT, TOP, BOTTOM] = [30, 330, 10, 90];
/** In points, from the chart's bottom to its top, so that a close game looks close. */
const LEAST_SPAN = 8;

export const VIEW_BOX = `0 0 ${WIDTH} ${HEIGHT}`;

/**
 * @param {number[]} gains What each move added to the lead.
 * @param {number[]} marked The places of the moves to mark.
 * @param {number} current The place of the move that is shown.
 */
export function chart(gains, marked, current) {
  const count = gains.length;
  const after = (/** @type {number} */ moves) => gains.slice(0, moves).reduce((a, b) => a + b, 0);
  // A single move swings the lead by a whole word, which would hide the trend. So the line joins
  // the ends of the rounds.
  const leads = Array.from({ length: count + 1 }, (_, moves) =>
    moves % 2 && moves < count ? (after(moves - 1) + after(moves + 1)) / 2 : after(moves),
  );
  const [least, most] = [Math.min(...leads), Math.max(...leads)];
  const spare = Math.max(0, LEAST_SPAN - (most - least)) / 2;
  const x = (/** @type {number} */ moves) => LEFT + ((RIGHT - LEFT) * moves) / Math.max(1, count);
  const y = (/** @type {number} */ lead) =>
    BOTTOM - ((BOTTOM - TOP) * (lead - least + spare)) / (most - least + 2 * spare);
  const [line, level] = [leads.map((lead, moves) => `${x(moves)},${y(lead)}`).join(" "), y(0)];
  /** @type {(side: string, top: number, bottom: number) => Element} */
  const half = (side, top, bottom) =>
    svg(
      "svg",
      { class: side, y: top, height: bottom - top, viewBox: `0 ${top} ${WIDTH} ${bottom - top}` },
      svg("polygon", { points: `${line} ${RIGHT},${level}` }),
      svg("polyline", { points: line }),
    );
  const labelled = [0, ...[least, most].filter((lead) => Math.abs(y(lead) - level) > 12)];
  return [
    svg("line", { class: "level", x1: LEFT, x2: RIGHT, y1: level, y2: level }),
    half("ahead", 0, level),
    half("behind", level, HEIGHT),
    ...labelled.map((lead) => svg("text", { x: LEFT - 6, y: y(lead) + 4 }, signed(lead))),
    svg("line", { class: "cursor", x1: x(current + 1), x2: x(current + 1), y1: 0, y2: HEIGHT }),
    ...marked.map((place) => svg("circle", { cx: x(place + 1), cy: y(leads[place + 1]), r: 4.5 })),
  ];
}

/**
 * The place of the move under a pointer.
 * @param {Element} view
 * @param {PointerEvent} event
 * @param {number} count
 */
export function placeUnder(view, { clientX }, count) {
  const { left, width } = view.getBoundingClientRect();
  const share = (((clientX - left) / width) * WIDTH - LEFT) / (RIGHT - LEFT);
  return Math.round(share * count) - 1;
}
