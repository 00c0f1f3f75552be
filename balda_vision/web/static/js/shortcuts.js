// Keys that work anywhere on the page, except in a field or a dialog.

import { playSelected, undo } from "./actions.js";
import { select, state } from "./session.js";

export function listenForShortcuts() {
  document.addEventListener("keydown", (event) => {
    const action = !event.target.closest("input, dialog") && actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}

function actionOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  if (altKey) return null;
  if (ctrlKey || metaKey) {
    const isZ = /^[a-z]$/i.test(key) ? key.toLowerCase() === "z" : code === "KeyZ";
    if (isZ && !shiftKey) return undo;
    return key === "Enter" ? playSelected : null;
  }
  const move = /^[1-9]$/.test(key) && state.moves[key - 1];
  return move ? () => select(move) : null;
}
