// The settings dialog, and closing any dialog.

import { byId } from "./dom.js";
import { restartLiveView } from "./live.js";
import { rules, setRule } from "./session.js";

const LANGUAGE_COOKIE = "balda-vision-language";
const YEAR_SECONDS = 365 * 24 * 3600;

const settings = byId("settings");

export function listenToDialogs() {
  byId("open-settings").onclick = openSettings;
  settings.onchange = ({ target: { name, value } }) => choose(name, value);
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("click", ({ target }) => {
      if (target === dialog || target.closest("[data-close]")) dialog.close();
    });
  }
}

function openSettings() {
  const chosen = { ...rules(), language: document.documentElement.lang };
  for (const input of settings.querySelectorAll("input")) {
    input.checked = input.value === String(chosen[input.name]);
  }
  settings.showModal();
}

function choose(name, value) {
  if (name === "language") {
    document.cookie = `${LANGUAGE_COOKIE}=${value}; max-age=${YEAR_SECONDS}; samesite=lax`;
    location.reload();
  } else if (name === "diagonal") {
    setRule(name, value === "true");
    restartLiveView();
  } else {
    setRule(name, value);
  }
}
