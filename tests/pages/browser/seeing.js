// Whether what a page holds can be seen and read.

import assert from "node:assert/strict";
import axe from "axe-core";

/** @import { Page } from "playwright-core" */

/** Lets the browser lay out and draw twice, which the test's stopped clock has no part in. */
export async function settle(/** @type {Page} */ page) {
  for (const _ of [1, 2]) {
    await page.evaluate(
      () => new Promise((done) => new ResizeObserver(done).observe(document.body)),
    );
  }
}

/**
 * Holds that there are such elements, and that no window, scroller or ellipsis cuts their text.
 * @type {(page: Page, selector: string) => Promise<void>}
 */
export async function assertWhollySeen(page, selector) {
  await settle(page);
  const all = page.locator(`${selector} >> visible=true`);
  const cut = await all.evaluateAll((elements) =>
    elements.flatMap((element) => {
      const range = document.createRange();
      range.selectNodeContents(element);
      const text = range.getBoundingClientRect();
      const frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
      for (let at = /** @type {Element | null} */ (element); at; at = at.parentElement) {
        if (getComputedStyle(at).overflow !== "visible") frames.push(at.getBoundingClientRect());
      }
      /** @param {DOMRect} frame */
      const holds = ({ left, top, right, bottom }) =>
        Math.max(left - text.left, top - text.top, text.right - right, text.bottom - bottom) <= 1;
      return frames.every(holds) ? [] : [element.textContent];
    }),
  );
  assert((await all.count()) > 0, `no ${selector} is shown`);
  assert.deepEqual(cut, [], `${selector} is cut`);
}

/**
 * Holds that axe-core finds nothing serious or critical, in either theme.
 * @param {Page} page
 */
export async function assertAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  // The themes differ only in colours.
  const runs = /** @type {const} */ ([
    ["light", {}],
    ["dark", { runOnly: ["color-contrast", "link-in-text-block"] }],
  ]);
  for (const [colorScheme, rules] of runs) {
    await page.emulateMedia({ colorScheme });
    const options = JSON.stringify({ preload: false, resultTypes: ["violations"], ...rules });
    /** @type {Promise<import("axe-core").Result[]>} */
    const run = page.evaluate(`axe.run(${options}).then((results) => results.violations)`);
    // Axe waits on timers, so the clock is moved on until it is done.
    let violations;
    while (!violations) violations = await Promise.race([run, page.clock.runFor(20)]);
    /** @type {string[]} */
    const found = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id} ${node.target}: ${node.failureSummary}`),
      );
    assert.deepEqual(found, [], `${page.url()} in the ${colorScheme} theme`);
  }
}

/**
 * The contrast of each such element's text with the background of another.
 * @type {(page: Page, selector: string, ground: string) => Promise<number[]>}
 */
export const contrasts = (page, selector, ground) =>
  page.locator(selector).evaluateAll((elements, ground) => {
    const canvas = /** @type {CanvasRenderingContext2D} */ (
      document.createElement("canvas").getContext("2d", { willReadFrequently: true })
    );
    /** @param {string} colour */
    const lightness = (colour) => {
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
      const [r, g, b] = Array.from(canvas.getImageData(0, 0, 1, 1).data, (part) =>
        part <= 10 ? part / 3294.6 : ((part / 255 + 0.055) / 1.055) ** 2.4,
      );
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const behind = getComputedStyle(/** @type {Element} */ (document.querySelector(ground)));
    return elements
      .map(
        (element) =>
          lightness(getComputedStyle(element)[element instanceof SVGElement ? "fill" : "color"]) /
          lightness(behind.backgroundColor),
      )
      .map((ratio) => Math.max(ratio, 1 / ratio));
  }, ground);
