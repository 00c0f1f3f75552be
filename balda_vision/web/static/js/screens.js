// Which of the two screens is on: the welcome, or the game.

import { undo } from "./actions.js";
import { assign, byId, classes, html } from "./dom.js";
import { commit } from "./session.js";

const EMBLEM = "БАЛДА";

let wasPlaying = null;

export function drawScreen({ game, history }) {
  const isPlaying = Boolean(game);
  document.body.dataset.screen = isPlaying ? "game" : "welcome";
  byId("resume").hidden = !history.at(-1)?.game;
  assign(byId("undo"), { "aria-disabled": history.length === 0 });
  // The control that was used has just vanished, and the keyboard needs a place to go on from.
  if (wasPlaying === !isPlaying) {
    const heir = isPlaying ? byId("headline") : byId("welcome").querySelector("button");
    heir.focus({ preventScroll: true });
  }
  wasPlaying = isPlaying;
}

byId("emblem").append(
  ...[...EMBLEM].map((letter, index) => {
    const isNew = index === EMBLEM.length - 1;
    return html("span", { class: classes({ cell: true, path: true, new: isNew }) }, letter);
  }),
);
byId("new-game").onclick = () => commit(null);
byId("resume").onclick = undo;
byId("undo").onclick = undo;
