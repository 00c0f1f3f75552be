// Building elements. Text only ever enters the page as text nodes, never as markup.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS(SVG, tag), attributes, children);
}

export function icon(name) {
  return svg("svg", { class: "icon" }, svg("use", { href: `#i-${name}` }));
}

/** Set attributes; a function becomes a listener, and null takes the attribute away. */
export function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element[name] = value;
    else if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  return element;
}

/** Replace an element's children, and keep the keyboard's focus at its place among them. */
export function refill(parent, children) {
  const place = [...parent.querySelectorAll("button")].indexOf(document.activeElement);
  parent.replaceChildren(...children.filter(Boolean));
  if (place < 0) return;
  const buttons = parent.querySelectorAll("button");
  const heir = buttons[Math.min(place, buttons.length - 1)] ?? byId("headline");
  heir.focus({ preventScroll: true });
}

/** Set text only if it differs, so that a screen reader does not repeat it. */
export function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

/** A message's nodes, with what it has between backticks set as code. */
export function withCode(text) {
  return text.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

/** The class attribute made of the names whose values are true. */
export function classes(flags) {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
}

function filled(element, attributes, children) {
  assign(element, attributes).append(...children.filter(Boolean));
  return element;
}
