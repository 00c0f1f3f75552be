// What the server wrote into the page: translations, the alphabet, default rules and limits.

export const setup = JSON.parse(document.getElementById("setup").textContent);

/** An English template in the page's language. Pass a literal: the server looks for them. */
export function t(template, values = {}) {
  return (setup.phrases[template] ?? template).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
