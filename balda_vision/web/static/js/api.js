// The server's routes. Every failure is a `Failure` whose message is fit to show.

import { setup, t } from "./setup.js";

export class Failure extends Error {}

export async function readPicture(file, rules, signal) {
  if (file.size > setup.maxUploadBytes) {
    throw new Failure(
      t("The file is too large: the page takes up to {limit} MB. Send a smaller picture.", {
        limit: setup.maxUploadBytes / 2 ** 20,
      }),
    );
  }
  const query = new URLSearchParams({ rules: JSON.stringify(rules) });
  return request("POST", `/api/read?${query}`, file, signal, (response) => response.json());
}

export function advise(question, signal) {
  const body = JSON.stringify(question);
  return request("POST", "/api/advice", body, signal, (response) => response.json());
}

export function drawHint(question, file) {
  const body = new Blob([JSON.stringify(question), "\n", file]);
  return request("POST", "/api/hint", body, null, (response) => response.blob());
}

export function setRefused(word, isRefused) {
  const url = `/api/refused/${encodeURIComponent(word)}`;
  return request(isRefused ? "PUT" : "DELETE", url, null, null, (response) => response.json());
}

/** Call `onEvent` with each event of the live view, until the stream ends. */
export function follow(rules, signal, onEvent) {
  return request("POST", "/api/live", JSON.stringify(rules), signal, async (response) => {
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      const lines = (unfinished + piece.value).split("\n");
      unfinished = lines.pop();
      for (const line of lines) onEvent(JSON.parse(line));
    }
  });
}

/** Lets only the newest of a kind of request count: each call aborts the one before. */
export function newestOnly() {
  let controller = null;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

export function unreachable() {
  return new Failure(t("The helper does not answer. Is `balda-vision serve` still running?"));
}

async function request(method, url, body, signal, consume) {
  try {
    const response = await fetch(url, { method, body, signal });
    if (!response.ok) throw await failureOf(response);
    const result = await consume(response);
    signal?.throwIfAborted();
    return result;
  } catch (error) {
    signal?.throwIfAborted();
    throw error instanceof TypeError ? unreachable() : error;
  }
}

async function failureOf(response) {
  const { error } = await response.json().catch(() => ({}));
  return new Failure(error ?? t("The helper failed. Its terminal shows the cause."));
}
