// The browser's Back closes the open pop-up, and leaves the page only when there is none.
// For that, the history has one entry of ours for as long as any pop-up is open.

import { all } from "../base/dom.js";

const openDialogs = () => /** @type {HTMLDialogElement[]} */ (all("dialog[open]"));

export function closeDialogsOnBack() {
  let isGoingBack = false;
  /** @type {HTMLDialogElement[]} In the order in which they were opened. */
  let stack = [];

  function follow() {
    stack = [...new Set([...stack, ...openDialogs()])].filter((dialog) => dialog.open);
    const hasEntry = Boolean(history.state?.isPopUp);
    if (isGoingBack || hasEntry === stack.length > 0) return;
    isGoingBack = hasEntry;
    if (hasEntry) history.back();
    else history.pushState({ isPopUp: true }, "");
  }

  if (history.state?.isPopUp) history.replaceState(null, ""); // The page was reloaded under one.
  new MutationObserver(follow).observe(document.body, { subtree: true, attributeFilter: ["open"] });
  addEventListener("popstate", () => {
    if (!isGoingBack) stack.at(-1)?.close();
    isGoingBack = false;
    follow();
  });
}
