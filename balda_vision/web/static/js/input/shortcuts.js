// Keys that work anywhere on the page, except in a field or a dialog.

import { playSelected, refuseSelected, undo } from "../actions.js";
import { targetOf } from "../base/dom.js";
import { isHidden, select, state } from "../store/session.js";

export function listenForShortcuts() {
  document.addEventListener("keydown", (event) => {
    const action = !targetOf(event).closest("input, dialog") && actionOf(event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || action === undo) action();
  });
}

/** @param {KeyboardEvent} event */
function actionOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  if (altKey) return null;
  if (ctrlKey || metaKey) {
    const isZ = /^[a-z]$/i.test(key) ? key.toLowerCase() === "z" : code === "KeyZ";
    if (isZ && !shiftKey) return undo;
    return key === "Enter" ? playSelected : null;
  }
  if (key === "-") return refuseSelected;
  const move = /^[1-9]$/.test(key) && !isHidden() && state.moves[Number(key) - 1];
  return move ? () => select(move) : null;
}
