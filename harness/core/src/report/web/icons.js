import { button, svg } from "./dom.js";

const ICONS = {
  logo: "M10 6a8 8 0 1 0 7.1 4.3L22.5 4l-2.5-2.5-6.3 5.4A8 8 0 0 0 10 6zm0 5a3 3 0 1 1 0 6 3 3 0 0 1 0-6z",
  play: "M8 5v14l11-7z",
  pause: "M7 5h4v14H7zM13 5h4v14h-4z",
  start: "M6 6h2v12H6zM18 6v12l-9-6z",
  end: "M16 6h2v12h-2zM6 6v12l9-6z",
  back: "M14.5 5.5 8 12l6.5 6.5 1.5-1.5-5-5 5-5z",
  forward: "M9.5 5.5 16 12l-6.5 6.5L8 17l5-5-5-5z",
  up: "M5.5 14.5 12 8l6.5 6.5L17 16l-5-5-5 5z",
  down: "M5.5 9.5 12 16l6.5-6.5L17 8l-5 5-5-5z",
  over: "M3 13a9 9 0 0 1 15.5-4.6L21 6v7h-7l3-3a7 7 0 0 0-12 3.4zm9 2a2 2 0 1 1 0 4 2 2 0 0 1 0-4z",
  theme: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 2a7 7 0 0 1 0 14z",
  close:
    "M6.5 5 5 6.5l5.5 5.5L5 17.5 6.5 19l5.5-5.5 5.5 5.5 1.5-1.5-5.5-5.5L19 6.5 17.5 5 12 10.5z",
  expand: "M4 4h6v2H6v4H4zM14 4h6v6h-2V6h-4zM4 14h2v4h4v2H4zM18 14h2v6h-6v-2h4z",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const path = svg("path", { d: ICONS[name], "fill-rule": "evenodd" });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {string} key The key that does the same.
 * @param {() => void} onClick
 */
export function iconButton(name, label, key, onClick) {
  const title = key ? `${label} (${key})` : label;
  const element = button({ class: "round", "aria-label": label, title }, onClick, icon(name));
  // A click leaves the focus where it was, so that Space goes on meaning play or pause.
  element.addEventListener("mousedown", (event) => event.preventDefault());
  return element;
}
