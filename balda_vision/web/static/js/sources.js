// The ways in: choosing, photographing, dropping or pasting a picture, and typing a game.

import { openPicture, startTyped } from "./actions.js";
import { byId } from "./dom.js";

export function listenForSources() {
  for (const button of document.querySelectorAll("[data-source]")) {
    button.onclick = () => byId(button.dataset.source).click();
  }
  byId("file").onchange = byId("camera").onchange = onChosen;
  byId("start").onsubmit = onStart;
  document.addEventListener("paste", onPaste);
  document.addEventListener("dragover", onDrag);
  document.addEventListener("dragleave", (event) => event.relatedTarget || showVeil(false));
  document.addEventListener("drop", onDrop);
}

function onChosen({ target }) {
  const [file] = target.files;
  target.value = ""; // Or choosing the same file again would go unnoticed.
  if (file) openPicture(file);
}

async function onStart(event) {
  event.preventDefault();
  if (await startTyped(byId("start-word").value)) event.target.reset();
}

function onPaste(event) {
  const [file] = event.clipboardData.files;
  const text = event.clipboardData.getData("text/plain").trim();
  const isInField = event.target instanceof HTMLInputElement;
  // A field of one line would run the rows of a board together.
  const isBoard = text && (!isInField || (event.target.id === "start-word" && text.includes("\n")));
  if (file) openPicture(file);
  else if (isBoard) startTyped(text);
  else return;
  event.preventDefault();
}

function onDrag(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  showVeil(true);
}

function onDrop(event) {
  const [file] = event.dataTransfer.files;
  showVeil(false);
  if (!file) return;
  event.preventDefault();
  openPicture(file);
}

function showVeil(isShown) {
  document.body.classList.toggle("dragging", isShown);
}
