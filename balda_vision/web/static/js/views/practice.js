// The pop-up that starts a game against the engine.

import { act } from "../actions.js";
import { all, byId, dialogById, inputById } from "../base/dom.js";
import { state, update } from "../store/session.js";

const USUAL_LEVEL = 2;

const dialog = dialogById("practice");
const levels = /** @type {HTMLInputElement[]} */ (all("[name=level]", dialog));

export function offerPractice() {
  const level = String(state.preferences.level ?? USUAL_LEVEL);
  for (const input of levels) input.checked = input.value === level;
  dialog.showModal();
}

byId("open-practice").onclick = offerPractice;
byId("practice-form").onsubmit = async (event) => {
  event.preventDefault();
  const field = inputById("practice-word");
  const level = Number(levels.find((input) => input.checked)?.value ?? USUAL_LEVEL);
  if (!(await act({ type: "started", text: field.value, level }, byId("practice-complaint"))))
    return;
  update({ preferences: { ...state.preferences, level } });
  field.value = "";
  dialog.close();
};
