// The site's part of Settings: the app's word list, and saving and restoring as a file.

import { all, byId, dialogById, html } from "#page/base/dom.js";
import { Failure } from "#page/base/failure.js";
import { setup, t } from "#page/base/setup.js";
import { restore, state } from "#page/store/session.js";
import { clearProblem, download, reportFailure, toast } from "#page/views/notices.js";
import { countWords } from "./backend.js";
import { applyBackup, makeBackup, readBackup } from "./backup.js";
import { storeList, storedList } from "./word-list.js";

const limits = /** @type {{maxListBytes: number}} */ (setup.site);

const inUse = html("p", { class: "aside", id: "list-in-use", role: "status" });
const dropList = button(t("Use the built-in words"), () => changeList(null));
const complaint = html("p", { class: "complaint", role: "alert", hidden: "" });

export function offerOwnThings() {
  const section = html(
    "section",
    { class: "own-words own-things" },
    html("h3", {}, t("My app's word list")),
    inUse,
    html("div", {}, ...chooser("list-file", t("Load a list"), loadList), dropList),
    html("h3", {}, t("A browser may clear its storage, with your words and game")),
    html(
      "div",
      {},
      button(t("Save to a file"), save),
      ...chooser("backup-file", t("Restore from a file"), restoreFrom),
    ),
    complaint,
    html("a", { class: "link", href: "licences.txt", target: "_blank" }, t("Licences")),
  );
  all(".own-words")[0].after(section);
  byId("open-settings").addEventListener("click", showList);
}

async function showList() {
  const list = await storedList();
  inUse.textContent = list
    ? t("Hints come from {name}.", list)
    : t("Hints come from the built-in words. A list is a text file with a word on each line.");
  dropList.hidden = !list;
}

/** @param {File} file */
async function loadList(file) {
  const { name, size } = file;
  if (size > limits.maxListBytes) {
    const values = { name, limit: limits.maxListBytes / 2 ** 20 };
    throw new Failure(
      t("{name} is over {limit} MB, too large for a word list. Keep only the nouns in it.", values),
    );
  }
  const list = { name, bytes: await file.arrayBuffer() };
  inUse.textContent = t("Reading {name}…", list);
  const count = await countWords(list).finally(showList);
  await changeList(list);
  inUse.textContent = t("Hints come from {name}: {count} {count:word|words}.", { name, count });
}

/** @param {OwnList | null} list */
async function changeList(list) {
  await storeList(list);
  await Promise.all([showList(), restore()]);
}

async function save() {
  download(await makeBackup(), `balda-${new Date().toLocaleDateString("sv")}.json`);
}

/** @param {File} file */
async function restoreFrom(file) {
  const backup = await readBackup(file);
  const question = t("Replace the present game with the one in the file?");
  await applyBackup(
    backup.game && state.shown && !confirm(question) ? { ...backup, game: null } : backup,
  );
  dialogById("settings").close();
  await restore();
  toast(t("Restored from {name}", file));
}

/** @type {(label: string, action: () => unknown) => HTMLElement} */
function button(label, action) {
  return html("button", { class: "button", onclick: () => run(action) }, label);
}

/**
 * A button that asks for a file, with the input that it needs.
 * @type {(id: string, label: string, take: (file: File) => Promise<void>) => HTMLElement[]}
 */
function chooser(id, label, take) {
  const input = /** @type {HTMLInputElement} */ (html("input", { type: "file", id, hidden: "" }));
  input.onchange = (event) => {
    event.stopPropagation(); // The dialog would take it for a change of the rules.
    const [file] = input.files ?? [];
    input.value = "";
    if (file) run(() => take(file));
  };
  return [button(label, () => input.click()), input];
}

/** @param {() => unknown} action */
async function run(action) {
  clearProblem();
  try {
    await action();
  } catch (error) {
    reportFailure(error, undefined, complaint);
    complaint.scrollIntoView({ block: "nearest" });
  }
}
