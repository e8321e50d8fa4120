// Builds elements. A string only ever becomes a text node or an attribute, never markup.

/** @typedef {Node | string | null | false} Child */
/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== null && child !== false));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} attributes A string is the class.
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const all = typeof attributes === "string" ? { class: attributes } : attributes;
  return fill(set(document.createElement(tag), all), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(set(element, attributes), ...children);
}

/**
 * Sets CSS variables, since the page's security policy allows no `style` attribute.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} variables
 */
export function styled(element, variables) {
  for (const [name, value] of Object.entries(variables)) {
    element.style.setProperty(`--${name}`, String(value));
  }
  return element;
}

/**
 * @param {Attributes | string} attributes
 * @param {() => void} onClick
 * @param {Child[]} children
 */
export function button(attributes, onClick, ...children) {
  const element = set(html("button", attributes, ...children), { type: "button" });
  element.addEventListener("click", onClick);
  return element;
}

/** Whether the focus came by Tab to where it is. A click leaves it behind on a control unasked. */
let isTabbing = false;
addEventListener("pointerdown", () => {
  isTabbing = false;
});
addEventListener("keydown", (event) => {
  isTabbing ||= event.key === "Tab" && !(event.altKey || event.ctrlKey || event.metaKey);
});

/** @param {KeyboardEvent} event */
function isForControl({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.matches("[type=search], [type=number]")) return true;
  // A menu has ↑ and ↓ for what ← and → would do.
  if (target.matches("select")) return isTabbing && key !== "ArrowLeft" && key !== "ArrowRight";
  return isTabbing && key === " " && target.matches("button, [type=checkbox]");
}

/**
 * Runs the action that `keys` has for a key press, unless it is meant for the focused control.
 * @param {Record<string, (event: KeyboardEvent) => void>} keys
 * @param {AbortSignal} [signal] Ends it.
 */
export function onKeys(keys, signal) {
  /** @param {KeyboardEvent} event */
  const handle = (event) => {
    const action = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action || isForControl(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // Some browsers let a focused control act even on a key that was taken from it.
    if (!isTabbing && event.target instanceof HTMLElement) event.target.blur();
    action(event);
  };
  document.addEventListener("keydown", handle, { signal });
}

/** @param {string} id Of a block of JSON in the page. */
export function pageData(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

const NUMBER_FORMAT = new Intl.NumberFormat("en");

/** @param {number} number */
export function grouped(number) {
  return NUMBER_FORMAT.format(number);
}

/** @type {(number: number, one: string, many?: string) => string} */
export const counted = (number, one, many = `${one}s`) =>
  `${grouped(number)} ${number === 1 ? one : many}`;

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
