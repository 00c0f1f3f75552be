// Which of the two screens is on, the welcome or the game, and the controls round them.

import { act, newGame, undo } from "../actions.js";
import { all, assign, byId, classes, dialogById, html, inputById, targetOf } from "../base/dom.js";
import { shownMove, state } from "../store/session.js";
import { offerPractice } from "./practice.js";

const TITLE = document.title;
const EMBLEM = "БАЛДА";

/** @type {boolean | null} */
let wasPlaying = null;

export function drawScreen() {
  const { shown, pending } = state;
  assign(document.body, { "aria-busy": pending > 0 });
  if (wasPlaying === null && pending && !shown) return;
  const isPlaying = Boolean(shown);
  document.body.dataset.screen = isPlaying ? "game" : "welcome";
  document.body.classList.toggle("practice", Boolean(shown?.level));
  // Beside the game's own tab, the title may be all of the page that is in view.
  document.title = [shownMove()?.word, TITLE].filter(Boolean).join(" · ");
  byId("resume").hidden = isPlaying || !state.undo || state.undo.listed.length > 0;
  assign(byId("undo"), { "aria-disabled": !state.undo });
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
byId("new-game").onclick = newGame;
byId("play-again").onclick = () => (state.shown?.level ? offerPractice() : newGame());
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

// On a phone the board takes the room that the banners, the headline and the last move leave.
const around = all("#banners, #headline, #question, #whose-turn");
const measure = new ResizeObserver(() => {
  const height = around.reduce((sum, element) => sum + element.offsetHeight, 0);
  requestAnimationFrame(() => document.body.style.setProperty("--around", `${height}px`));
});
for (const element of around) measure.observe(element);
