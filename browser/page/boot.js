// The first script of the site. It shows the page in the player's language, and starts the other
// scripts if this browser can run them. The build rewrites it for browsers that cannot.

const LANGUAGE_COOKIE = /balda-vision-language=(\w+)/;
/** The shortest WebAssembly module that has a SIMD instruction. */
const WITH_SIMD = "AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw==";

const { script } = /** @type {HTMLElement} */ (document.currentScript).dataset;
const page = chosenPage();
document.documentElement.lang = page.lang;
document.title = page.title;
document.body.replaceChild(page.content, /** @type {Node} */ (document.querySelector("noscript")));
add("link", { rel: "manifest", href: `manifest.${page.lang}.json` });

if (canRun()) {
  add("script", { type: "module", src: script });
} else {
  const problem = /** @type {HTMLElement} */ (document.getElementById("too-old"));
  problem.hidden = false;
}

/** The page in the language that was chosen in Settings, or else in the browser's favourite. */
function chosenPage() {
  const wanted = [LANGUAGE_COOKIE.exec(document.cookie)?.[1] ?? "", ...navigator.languages, "en"];
  const pages = wanted.map((tag) => document.getElementById(`page-${tag.split("-")[0]}`));
  return /** @type {HTMLTemplateElement} */ (pages.filter(Boolean)[0]);
}

function canRun() {
  try {
    const module = Uint8Array.from(atob(WITH_SIMD), (character) => character.charCodeAt(0));
    const needs = [DecompressionStream, OffscreenCanvas, HTMLDialogElement, Worker];
    return needs.every(Boolean) && "Tag" in WebAssembly && WebAssembly.validate(module);
  } catch {
    return false;
  }
}

/** @type {(tag: string, properties: object) => void} */
function add(tag, properties) {
  document.head.appendChild(Object.assign(document.createElement(tag), properties));
}
