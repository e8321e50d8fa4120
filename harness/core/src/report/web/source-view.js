// A bot's files, with the line that runs next, and what each line took in this tick.

import { fill, grouped, html, set } from "./dom.js";

/** @import { SourceFile } from "./types" */
/** @import { Step } from "./trace.js" */

/**
 * @param {SourceFile[]} files
 * @param {(file: string, line: number) => void} onChoose
 */
export function sourceView(files, onChoose) {
  const menu = html(
    "select",
    { "aria-label": "File" },
    ...files.map(({ path }) => html("option", {}, path)),
  );
  const root = html("div", {
    class: "source-lines",
    tabindex: 0,
    role: "group",
    "aria-label": "The code",
  });
  menu.hidden = files.length < 2;
  /** @type {{ steps: Step[], now?: Step, chosen?: { file: string, line: number } }} */
  let state = { steps: [] };
  let shownFile = -1;

  const build = () => {
    shownFile = menu.selectedIndex;
    const rows = files[shownFile].text
      .trimEnd()
      .split("\n")
      .map((text, at) =>
        html(
          "div",
          { class: "source-line", "data-line": at + 1 },
          html("span", "line-number", `${at + 1}`),
          html("code", {}, text),
          html("span", "spent"),
        ),
      );
    fill(root, ...rows);
  };
  const draw = () => {
    if (shownFile !== menu.selectedIndex) build();
    const { path } = files[shownFile];
    const byLine = Map.groupBy(
      state.steps.filter((step) => step.file === path),
      (step) => step.line,
    );
    for (const [at, row] of [...root.children].entries()) {
      const runs = byLine.get(at + 1) ?? [];
      const isAt = (/** @type {typeof state.chosen} */ place) =>
        place?.file === path && place.line === at + 1;
      const fuel = grouped(runs.reduce((sum, step) => sum + step.fuel, 0));
      const times = runs.length > 1 ? `${grouped(runs.length)}× ` : "";
      fill(row.children[2], runs.length > 0 && `${times}${fuel} fuel`);
      row.classList.toggle("ran", runs.length > 0);
      row.classList.toggle("chosen", isAt(state.chosen));
      set(row, { "aria-current": `${isAt(state.now)}` });
    }
  };
  /** Scrolls the code alone, since on a phone the page may be showing the match. */
  const reveal = () => {
    const row = root.querySelector('[aria-current="true"]');
    if (!(row instanceof HTMLElement)) return;
    const [top, room] = [row.offsetTop - root.scrollTop, root.clientHeight - row.offsetHeight];
    if (top < 0 || top > room) root.scrollTop = row.offsetTop - room / 2;
  };
  menu.addEventListener("change", draw);
  root.addEventListener("click", ({ target }) => {
    const row = target instanceof Element && target.closest("[data-line]");
    if (row && getSelection()?.isCollapsed)
      onChoose(files[shownFile].path, Number(row.getAttribute("data-line")));
  });
  draw();
  /** @param {Partial<typeof state>} change */
  const show = (change) => {
    state = { ...state, ...change };
    const index = files.findIndex((file) => file.path === change.now?.file);
    if (index >= 0) menu.selectedIndex = index;
    draw();
    if (change.now) reveal();
  };
  return { root, menu, show };
}
