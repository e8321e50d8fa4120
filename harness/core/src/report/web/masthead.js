import { html } from "./dom.js";
import { icon, iconButton } from "./icons.js";

/** @import { Child } from "./dom.js" */

export const GAME_TITLES = { tank: "Tank", snark: "Snark", atlas: "Memory Atlas" };

export function themeButton() {
  return iconButton("theme", "Switch between light and dark", "", () => {
    const { style } = document.documentElement;
    const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
    const isDark = style.colorScheme ? style.colorScheme === "dark" : prefersDark;
    style.colorScheme = isDark ? "light" : "dark";
  });
}

/**
 * The bar at the top of a page.
 * @param {string} title
 * @param {Child} middle
 */
export function masthead(title, middle) {
  const brand = html("span", "brand", icon("logo"), title);
  return html("header", "masthead", html("div", "page", brand, middle, themeButton()));
}
