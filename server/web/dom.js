// Builds elements. A string child is always text, never markup.

/**
 * `true` is an attribute with no value, and `false` and `undefined` are none.
 * @typedef {Record<string, string | number | boolean | undefined>} Attributes
 */
/** @typedef {Node | string | false | undefined} Child The last two are left out. */

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style") {
      element.style.cssText = `${value}`;  // The page's security policy refuses the attribute.
    } else if (value !== false && value !== undefined) {
      element.setAttribute(name, value === true ? "" : `${value}`);
    }
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Keeps an audio element from playing while another does. */
export function playOneAtATime() {
  document.addEventListener("play", ({ target }) => {
    document.querySelectorAll("audio").forEach((audio) => audio === target || audio.pause());
  }, { capture: true });
}
