// Follow a window: watches a tab or a window that the user picks, and sends its settled frames.

import { forgetFrame, see } from "../actions.js";
import * as api from "../base/api.js";
import { all, assign } from "../base/dom.js";
import { t } from "../base/setup.js";
import { blobOf } from "../store/album.js";
import { readingRules } from "../store/session.js";
import { clearProblem, showProblem, showStatus } from "../views/notices.js";
import { Settling } from "./settling.js";

const TICK_MS = 100;
/** Pixels along the longer side. A letter still changes several pixels of the thumbnail. */
const THUMBNAIL_SIDE = 320;
const FRAME_SIDE = 1920;
const JPEG_QUALITY = 0.92;
const USUAL_WAIT_SECONDS = 5;

const buttons = all("[data-window]");
/** @type {(() => void) | null} */
let stop = null;

export function offerWindow() {
  for (const button of buttons) {
    button.hidden = !navigator.mediaDevices?.getDisplayMedia;
    button.onclick = () => (stop ?? start)();
  }
  show("");
}

async function start() {
  const stream = await pickWindow();
  if (!stream) return;
  stop?.();
  const video = Object.assign(document.createElement("video"), { srcObject: stream, muted: true });
  const ticker = new Worker("static/workers/ticker.js");
  const following = new AbortController();
  const [track] = stream.getVideoTracks();
  stop = track.onended = () => {
    following.abort();
    ticker.terminate();
    track.stop();
    stop = null;
    forgetFrame();
    show("");
  };
  clearProblem();
  show(t("Looking for the board…"));
  await video.play();
  ticker.onmessage = looker(video, following.signal);
  ticker.postMessage(TICK_MS);
}

async function pickWindow() {
  const options = { video: { frameRate: 1000 / TICK_MS }, selfBrowserSurface: "exclude" };
  try {
    return await navigator.mediaDevices.getDisplayMedia(options);
  } catch {
    showProblem(t("No window was shared. Pick the game's tab or window when the browser asks."));
    return null;
  }
}

/**
 * The function that takes one look at the window.
 * @param {HTMLVideoElement} video
 * @param {AbortSignal} signal
 */
function looker(video, signal) {
  const settling = new Settling();
  const [small, large] = [0, 1].map(() => document.createElement("canvas"));
  let busyUntil = 0;
  return async () => {
    const now = performance.now();
    if (!video.videoWidth) return;
    const context = copy(video, small, THUMBNAIL_SIDE);
    const { data: pixels, width, height } = context.getImageData(0, 0, small.width, small.height);
    const frame = { pixels, width, height };
    if (!settling.isWorthSending(frame, now) || now < busyUntil) return;
    busyUntil = Infinity;
    copy(video, large, FRAME_SIDE);
    try {
      // `toBlob` waits for an idle moment, which a hidden tab may not get for seconds.
      const file = await blobOf(large.toDataURL("image/jpeg", JPEG_QUALITY));
      const { corners, hadNews } = await send(file, signal);
      settling.noteSent(frame, now, corners, hadNews);
      busyUntil = 0;
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof api.Failure)) throw error;
      show(error.message);
      busyUntil = performance.now() + 1000 * (error.details.waitSeconds ?? USUAL_WAIT_SECONDS);
    }
  };
}

/**
 * @param {Blob} file
 * @param {AbortSignal} signal
 */
async function send(file, signal) {
  try {
    const reading = await api.readPicture(file, readingRules(), signal);
    const change = await see([reading], { file, live: true });
    return { corners: reading.corners, hadNews: !["same", "covered", "suspect"].includes(change) };
  } catch (error) {
    if (!(error instanceof api.Failure && error.details.status === api.NO_BOARD)) throw error;
    show(t("No board is in that window. Open the game, with the whole board in view."));
    return { corners: null, hadNews: false };
  }
}

/**
 * Draw the present frame on the canvas, no larger than `side`.
 * @param {HTMLVideoElement} video
 * @param {HTMLCanvasElement} canvas
 * @param {number} side
 */
function copy(video, canvas, side) {
  const share = Math.min(1, side / Math.max(video.videoWidth, video.videoHeight));
  canvas.width = Math.ceil(video.videoWidth * share);
  canvas.height = Math.ceil(video.videoHeight * share);
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  context.imageSmoothingQuality = "medium";
  context.drawImage(video, 0, 0, canvas.width, canvas.height);
  return context;
}

/** @param {string} status */
function show(status) {
  showStatus(status);
  for (const button of buttons) assign(button, { "aria-pressed": Boolean(stop) });
}
