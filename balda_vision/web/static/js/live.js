// The live view: follows a phone on adb, and takes each new position as the next picture.

import { acceptReading } from "./actions.js";
import * as api from "./api.js";
import { assign, byId, withCode } from "./dom.js";
import { clearProblem, reportFailure, toast } from "./notices.js";
import { isBeingEntered } from "./sequel.js";
import { currentMove, rules, state } from "./session.js";
import { t } from "./setup.js";
import { attempt } from "./storage.js";

const KEY = "balda-vision.live";

const buttons = document.querySelectorAll("[data-live]");
let following = null;

export function offerLiveView() {
  for (const button of buttons) button.onclick = () => (following ? stop() : start());
  if (attempt(() => sessionStorage.getItem(KEY))) start();
  else stop();
}

/** The watcher reads played words by the rules that it was started with. */
export function restartLiveView() {
  if (following) start();
}

async function start() {
  following?.abort();
  const own = (following = new AbortController());
  attempt(() => sessionStorage.setItem(KEY, "on"));
  clearProblem();
  show(t("Looking for the phone…"));
  try {
    await api.follow(rules(), own.signal, onEvent);
    throw api.unreachable(); // A stream that ends for a reason says so.
  } catch (error) {
    // Leaving the page breaks the stream too, and must not turn the view off for the reload.
    if (following === own) stop({ isForGood: false });
    reportFailure(error, start);
  }
}

function stop({ isForGood = true } = {}) {
  following?.abort();
  following = null;
  if (isForGood) attempt(() => sessionStorage.removeItem(KEY));
  show("");
}

function onEvent(event) {
  if (event.event === "ended") {
    attempt(() => sessionStorage.removeItem(KEY));
    throw new api.Failure(event.reason);
  }
  show(event.reason ?? "");
  if (event.event === "position") onPosition(event);
}

/** The hint stays while the user enters it: they need its path, or a fallback if it is refused. */
function onPosition(reading) {
  const move = currentMove();
  if (move && isBeingEntered(state.game, reading, move)) {
    toast(t("The letter is in. Now trace {word}.", move));
  } else {
    acceptReading(reading, { isLive: true });
  }
}

function show(status) {
  byId("live-status").hidden = !status;
  byId("live-status").replaceChildren(...withCode(status));
  for (const button of buttons) assign(button, { "aria-pressed": Boolean(following) });
}
