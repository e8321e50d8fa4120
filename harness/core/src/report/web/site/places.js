// Where the reader was in each view of the tab's history, so that Back and reloading return there.

import { memory } from "../storage.js";

/**
 * @typedef {object} Place
 * @property {string} address
 * @property {string[]} values Of the fields: a search, a match's number, its speed and its step.
 * @property {number[][]} scrolls
 * @property {string | null} link The address of the one that had the focus.
 */

const places = memory("sessionStorage");
/** The entry of the history that is shown. */
let visit = { id: "", address: "" };
history.scrollRestoration = "manual";

/** @type {(view: Element) => (HTMLInputElement | HTMLSelectElement)[]} */
const fieldsOf = (view) => /** @type {any} */ ([...view.querySelectorAll(FIELDS)]);
const FIELDS = "input:not([type=checkbox]), select";

/** @param {Element} view */
const scrollersOf = (view) => [document.documentElement, ...view.querySelectorAll(".cross")];

/** @param {Element} view One that is about to be left. */
export function keepPlace(view) {
  if (!visit.id) return;
  /** @type {Place} */
  const place = {
    address: visit.address,
    values: fieldsOf(view).map((field) => field.value),
    scrolls: scrollersOf(view).map((box) => [box.scrollLeft, box.scrollTop]),
    link: view.querySelector("a:focus")?.getAttribute("href") ?? null,
  };
  places.set(visit.id, place);
}

/** @param {Element} view One that has just been shown. If it is new, it starts at the top. */
export function returnToPlace(view) {
  visit = { id: history.state?.visit ?? `${Math.random()}`, address: location.href };
  history.replaceState({ ...history.state, visit: visit.id }, "");
  /** @type {Place | null} */
  const place = places.get(visit.id);
  if (place?.address !== visit.address) return scrollTo(0, 0);
  for (const [at, field] of fieldsOf(view).entries()) {
    if (field.value === (place.values[at] ?? field.value)) continue;
    field.value = place.values[at];
    field.dispatchEvent(new Event(field instanceof HTMLSelectElement ? "change" : "input"));
  }
  for (const [at, box] of scrollersOf(view).entries()) {
    const [left, top] = place.scrolls[at] ?? [0, 0];
    box.scrollTo(left, top);
    // The cross table draws its cells when it is scrolled, and one of them may have had the focus.
    box.dispatchEvent(new Event("scroll"));
  }
  const links = [...view.querySelectorAll("a")];
  links.find((link) => link.getAttribute("href") === place.link)?.focus({ preventScroll: true });
}
