// A move in words, as the headline and the list both show it.

import { html } from "./dom.js";
import { onCell, same } from "./grid.js";
import { t } from "./setup.js";

export function signed(number) {
  return number > 0 ? `+${number}` : String(number).replace("-", "−");
}

/** The word's text nodes, with the new letter picked out. */
export function spelt({ word, path, cell }) {
  const index = path.findIndex((step) => same(step, cell));
  return [word.slice(0, index), html("em", {}, word[index]), word.slice(index + 1)];
}

/** The gravest reason why the move may fail, or null. */
export function caveatOf(move, game) {
  if (move.path.some((cell) => onCell(game.doubtful, cell))) return t("doubtful cell");
  if (move.maybe_played) return t("maybe played");
  return move.tier === "rare" ? t("rare word") : null;
}
