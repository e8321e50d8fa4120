import { html } from "./dom.js";
import { icon, iconButton } from "./icons.js";
import { memory } from "./storage.js";

/** @import { Child } from "./dom.js" */

export const GAME_TITLES = { tank: "Tank", snark: "Snark", atlas: "Memory Atlas" };

const preferences = memory("localStorage");

/** @param {string} theme "light" or "dark", or "" to follow the system. */
function applyTheme(theme) {
  document.documentElement.style.colorScheme = theme;
}
const applyChosenTheme = () => applyTheme(preferences.get("theme") ?? "");
applyChosenTheme();
addEventListener("storage", applyChosenTheme);

export function themeButton() {
  return iconButton("theme", "Switch between light and dark", "", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const other =
      (document.documentElement.style.colorScheme || system) === "dark" ? "light" : "dark";
    const theme = other === system ? "" : other;
    preferences.set("theme", theme);
    applyTheme(theme);
  });
}

/**
 * The bar at the top of a page.
 * @param {string} title
 * @param {Child[]} middle
 */
export function masthead(title, ...middle) {
  const brand = html("span", "brand", icon("logo"), title);
  return html("header", "masthead", html("div", "page", brand, ...middle, themeButton()));
}
