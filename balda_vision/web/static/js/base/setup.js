// What the server wrote into the page: translations, the alphabet, default rules and limits.

import { byId } from "./dom.js";

/** @type {Setup} */
export const setup = JSON.parse(byId("setup").textContent ?? "");

export const language = document.documentElement.lang;

/**
 * An English template in the page's language. Pass a literal: the server looks for them.
 * @param {string} template
 * @param {Record<string, any>} values
 */
export function t(template, values = {}) {
  return (setup.phrases[template] ?? template).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
