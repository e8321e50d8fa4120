// Keeps the parts of a page that are marked `data-live` up to date.

const PAUSE_MILLIS = 2500;
const CONTROLS = "a, button, summary, [tabindex]";

/** The markup that each part last came with, which the page's own scripts may since have changed. */
const shown = new Map(
  [...document.querySelectorAll("[data-live]")].map((it) => [it.id, it.innerHTML]),
);

/**
 * Keeps the focus, what is folded open, and how far each table is scrolled.
 * @param {Element} part
 * @param {Element} fresh
 */
function update(part, fresh) {
  const controls = [...part.querySelectorAll(CONTROLS)];
  const focused = document.activeElement ? controls.indexOf(document.activeElement) : -1;
  const scrolled = [...part.querySelectorAll(".scroller")].map((it) => it.scrollLeft);
  const opened = [...part.querySelectorAll("details")].map((it) => it.open);
  part.replaceChildren(...fresh.childNodes);
  const details = part.querySelectorAll("details");
  if (details.length === opened.length) {
    for (const [at, it] of details.entries()) it.open = opened[at];
  }
  for (const [at, table] of part.querySelectorAll(".scroller").entries()) {
    table.scrollLeft = scrolled[at] ?? 0;
  }
  const control = part.querySelectorAll(CONTROLS)[focused];
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
}

let asked = 0;

export async function refresh() {
  if (shown.size === 0) return;
  const own = ++asked;
  const text = await fetch(location.href)
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  if (own !== asked) return;
  const page = new DOMParser().parseFromString(text, "text/html");
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const part = document.getElementById(fresh.id);
    if (!part || shown.get(fresh.id) === fresh.innerHTML) continue;
    shown.set(fresh.id, fresh.innerHTML);
    update(part, fresh);
  }
}

export function keepFresh() {
  setTimeout(async () => {
    if (!document.hidden) await refresh();
    keepFresh();
  }, PAUSE_MILLIS);
}
