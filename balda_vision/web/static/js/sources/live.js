// The live view: follows a phone on adb, and takes each new position as the next picture.

import { forgetFrame, see } from "../actions.js";
import * as api from "../base/api.js";
import { all, assign } from "../base/dom.js";
import { setup, t } from "../base/setup.js";
import { onChange, readingRules, state } from "../store/session.js";
import { keep, kept } from "../store/storage.js";
import { clearProblem, reportFailure, showStatus } from "../views/notices.js";

const KEY = "balda-vision.live";

const buttons = all("[data-live]");
/** @type {AbortController | null} */
let following = null;
let corrections = "[]";

export function offerLiveView() {
  for (const button of buttons) {
    button.hidden = setup.isPublic;
    button.onclick = () => {
      clearProblem();
      return following ? stop() : start();
    };
  }
  // A correction has to reach the watcher, which reads the frames.
  onChange(
    () => corrections !== JSON.stringify(state.shown?.corrections ?? []) && restartLiveView(),
  );
  if (kept(KEY, "sessionStorage")) start();
  else stop();
}

/** The watcher reads played words by the rules that it was started with. */
export function restartLiveView() {
  if (following) start();
}

/** Follow the phone until told to stop. A server that has gone is waited for. */
async function start() {
  following?.abort();
  const { signal } = (following = new AbortController());
  corrections = JSON.stringify(state.shown?.corrections ?? []);
  keep(KEY, true, "sessionStorage");
  show(t("Looking for the phone…"));
  while (!signal.aborted) {
    const error = await api.follow(readingRules(), signal, onEvent).catch((thrown) => thrown);
    if (signal.aborted) return;
    const waitSeconds = error instanceof api.Failure && error.details.waitSeconds;
    if (!waitSeconds) {
      stop();
      return reportFailure(error, start);
    }
    show(t("The helper does not answer. Reconnecting…"));
    await new Promise((resume) => setTimeout(resume, waitSeconds * 1000));
  }
}

function stop() {
  following?.abort();
  following = null;
  forgetFrame();
  keep(KEY, false, "sessionStorage");
  show("");
}

/** @param {LiveEvent} event */
async function onEvent(event) {
  if (event.event === "ended") throw new api.Failure(event.reason);
  show("reason" in event ? event.reason : "");
  if (event.event === "position") await see([{ ...event, used: event.listed }], { live: true });
  else if ("reading" in event && event.reading) await see([event.reading], { live: true });
}

/** @param {string} status */
function show(status) {
  showStatus(status);
  for (const button of buttons) assign(button, { "aria-pressed": Boolean(following) });
}
