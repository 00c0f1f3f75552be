// Which of the two screens is on, the welcome or the game, and the controls round them.

import { act, undo } from "../actions.js";
import { all, assign, byId, classes, dialogById, html, inputById, targetOf } from "../base/dom.js";
import { endGame, state } from "../store/session.js";

const TITLE = document.title;
const EMBLEM = "БАЛДА";

/** @type {boolean | null} */
let wasPlaying = null;

export function drawScreen() {
  const { step, shown, history, pending, selected } = state;
  assign(document.body, { "aria-busy": pending > 0 });
  if (wasPlaying === null && pending) return;
  const isPlaying = Boolean(step && shown);
  document.body.dataset.screen = isPlaying ? "game" : "welcome";
  // Beside the game's own tab, the title may be all of the page that is in view.
  document.title = [isPlaying && selected?.word, TITLE].filter(Boolean).join(" · ");
  byId("resume").hidden = Boolean(step) || !history.at(-1)?.step;
  assign(byId("undo"), { "aria-disabled": history.length === 0 });
  // The control that was used has just vanished, and the keyboard needs a place to go on from.
  if (wasPlaying === !isPlaying) {
    const heir = isPlaying ? byId("headline") : all("#welcome button")[0];
    heir.focus({ preventScroll: true });
    scrollTo({ top: 0 });
  }
  wasPlaying = isPlaying;
}

byId("emblem").append(
  ...[...EMBLEM].map((letter, index) => {
    const isNew = index === EMBLEM.length - 1;
    return html("span", { class: classes({ cell: true, path: true, new: isNew }) }, letter);
  }),
);
byId("new-game").onclick = byId("play-again").onclick = endGame;
byId("resume").onclick = byId("undo").onclick = undo;

byId("start").onsubmit = async (event) => {
  event.preventDefault();
  const field = inputById("start-word");
  if (await act({ type: "started", text: field.value }, byId("start-complaint"))) field.value = "";
};

for (const { id } of all("dialog")) {
  byId(id).addEventListener("click", (event) => {
    const target = targetOf(event);
    if (target.id === id || target.closest("[data-close]")) dialogById(id).close();
  });
}

// On a phone the board takes the room that the banners and the headline leave.
const above = [byId("banners"), byId("headline")];
const measure = new ResizeObserver(() => {
  const height = above.reduce((sum, element) => sum + element.offsetHeight, 0);
  requestAnimationFrame(() => document.body.style.setProperty("--above", `${height}px`));
});
for (const element of above) measure.observe(element);
