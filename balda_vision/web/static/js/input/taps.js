// A double tap is one tap: its second half would land on whatever the first has put there.

import { targetOf } from "../base/dom.js";

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 16;

export function swallowSecondTaps() {
  /** @type {MouseEvent | null} */
  let first = null;
  const onClick = (/** @type {MouseEvent} */ event) => {
    const isByPointer = event.isTrusted && event.detail > 0;
    // A label passes its click on to its input, and Undo is meant to be tapped in a row.
    if (!isByPointer || targetOf(event).closest("input, label, [data-repeats]")) return;
    if (first && isSecondTap(first, event)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      first = event;
    }
  };
  addEventListener("click", onClick, { capture: true });
}

/**
 * Not every phone counts taps in `detail`.
 * @type {(first: MouseEvent, next: MouseEvent) => boolean}
 */
function isSecondTap(first, next) {
  const distance = Math.hypot(next.clientX - first.clientX, next.clientY - first.clientY);
  const isSoon = next.detail === 2 || next.timeStamp - first.timeStamp < DOUBLE_TAP_MS;
  return isSoon && distance < DOUBLE_TAP_PIXELS;
}
