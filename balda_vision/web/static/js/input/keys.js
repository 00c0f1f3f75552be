// Reading the keyboard: letters in any layout, and arrows through a group of buttons.

import { targetOf } from "../base/dom.js";
import { EMPTY } from "../base/grid.js";

const QWERTY = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`";
const RUSSIAN = "ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮЁ";

/**
 * What a key puts in a cell, or null. A Latin key gives the Russian letter printed beside it.
 * @param {KeyboardEvent} event
 */
export function letterOf({ key, ctrlKey, metaKey, altKey, repeat }) {
  if (ctrlKey || metaKey || altKey || repeat) return null;
  if (key === "Delete" || key === "Backspace") return EMPTY;
  if (key.length !== 1) return null;
  if (RUSSIAN.includes(key.toUpperCase())) return key.toUpperCase();
  return RUSSIAN[QWERTY.indexOf(key.toLowerCase())] ?? null;
}

/**
 * The button that an arrow, Home or End leads to among buttons set in `columns`, or null.
 * @param {KeyboardEvent} event
 * @param {HTMLElement[]} buttons
 * @param {number} columns
 */
export function neighbour(event, buttons, columns) {
  const from = buttons.indexOf(targetOf(event));
  const to = {
    ArrowLeft: from - 1,
    ArrowRight: from + 1,
    ArrowUp: from - columns,
    ArrowDown: from + columns,
    Home: 0,
    End: buttons.length - 1,
  }[event.key];
  if (to === undefined || from < 0 || event.altKey || event.metaKey) return null;
  event.preventDefault();
  return buttons[to] ?? null;
}

/**
 * Make this button the one of its group that Tab stops at.
 * @param {HTMLElement} button
 * @param {HTMLElement[]} buttons
 */
export function makeTabStop(button, buttons) {
  for (const other of buttons) other.tabIndex = other === button ? 0 : -1;
}
