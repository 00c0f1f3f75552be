// What the server wrote into the page: translations, the alphabet, default rules and limits.

import { byId } from "./dom.js";

/** @type {Setup} */
export const setup = JSON.parse(byId("setup").textContent ?? "");

export const language = document.documentElement.lang;

const pluralRules = new Intl.PluralRules(language);

/**
 * An English template in the page's language. Pass a literal: the server looks for them.
 * A plural lists its forms: `{n} {n:word|words}`, and in Russian `{n} {n:слово|слова|слов}`.
 * @param {string} template
 * @param {Record<string, any>} values
 */
export function t(template, values = {}) {
  return (setup.phrases[template] ?? template).replace(/\{(\w+)(?::(.+?))?\}/g, (_, name, forms) =>
    forms ? pluralForm(forms.split("|"), Number(values[name])) : values[name],
  );
}

/** @type {(forms: string[], number: number) => string} */
function pluralForm([one, other, many = other], number) {
  const category = pluralRules.select(number);
  return category === "one" ? one : category === "many" ? many : other;
}
