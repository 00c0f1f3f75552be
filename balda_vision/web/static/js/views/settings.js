// The Settings dialog: the rules, the language, and the user's own words.

import { setListed } from "../actions.js";
import { all, byId, dialogById, html, icon, refill, targetOf } from "../base/dom.js";
import { language, t } from "../base/setup.js";
import { restartLiveView } from "../sources/live.js";
import { rules, setRule, state, update } from "../store/session.js";
import { ownWords } from "../store/words.js";
import { clearProblem, reportFailure } from "./notices.js";

const LANGUAGE_COOKIE = "balda-vision-language";
const YEAR_SECONDS = 365 * 24 * 3600;
/** @type {WordList[]} */
const LISTS = ["refused", "added"];

const dialog = dialogById("settings");

export function listenToSettings() {
  byId("open-settings").onclick = () => {
    clearProblem();
    drawChoices();
    dialog.showModal();
    drawWords().catch(complain);
  };
  dialog.onchange = (event) => {
    const { name, value } = /** @type {HTMLInputElement} */ (targetOf(event));
    choose(name, value).catch(complain);
  };
}

function drawChoices() {
  /** @type {Record<string, unknown>} */
  const chosen = { ...rules(), language, stepwise: Boolean(state.preferences.stepwise) };
  for (const input of /** @type {HTMLInputElement[]} */ (all("input", dialog))) {
    input.checked = input.value === String(chosen[input.name]);
  }
}

async function drawWords() {
  const words = await ownWords();
  for (const list of LISTS) {
    const chip = (/** @type {string} */ word) => {
      const onclick = () =>
        setListed(list, word, false, byId("settings-complaint")).then(drawWords).catch(complain);
      const label = t("Take {word} off the list", { word });
      return html("button", { class: "chip", "aria-label": label, onclick }, word, icon("close"));
    };
    refill(byId(`${list}-words`), words[list].map(chip));
  }
  byId("own-list").hidden = !words.own_list;
}

/**
 * @param {string} name
 * @param {string} value
 */
async function choose(name, value) {
  if (name === "language") {
    document.cookie = `${LANGUAGE_COOKIE}=${value}; max-age=${YEAR_SECONDS}; samesite=lax`;
    location.reload();
  } else if (name === "stepwise") {
    update({ preferences: { ...state.preferences, stepwise: value === "true" } });
  } else if (name === "words") {
    await setRule(name, value);
  } else {
    await setRule(name, JSON.parse(value));
    restartLiveView();
  }
}

/** @param {unknown} error */
function complain(error) {
  drawChoices();
  reportFailure(error, undefined, byId("settings-complaint"));
}
