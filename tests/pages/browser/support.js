// Opens the pages that `browser.rs` made, and fails a test whose page logs, throws or fetches.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Locator, Page } from "playwright-core" */

export const MARKUP = "</script><img src=x onerror=alert(1)>";
export const PHONE = { viewport: { width: 360, height: 740 } };
export const LAPTOP = { viewport: { width: 1366, height: 650 } };
export const PROJECTOR = { viewport: { width: 1920, height: 1080 } };

/** @param {string} name */
export function madePath(name) {
  assert(process.env.PAGES, "run these through `cargo test --workspace --test harness pages`");
  return join(process.env.PAGES, name);
}

/** @param {string} name */
export const madeUrl = (name) => pathToFileURL(madePath(name)).href;

/** @param {string} name */
export const madeJson = (name) => JSON.parse(readFileSync(madePath(name), "utf8"));

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

/**
 * A test of one page. Motion is reduced unless `options` says otherwise, so a match opens paused.
 * @param {string} title
 * @param {string} file
 * @param {(page: Page) => Promise<void>} check
 * @param {BrowserContextOptions} [options]
 */
export function pageTest(title, file, check, options = {}) {
  test(title, async (context) => {
    const page = await browser.newPage({ reducedMotion: "reduce", ...options });
    context.after(() => page.close());
    const address = madeUrl(file);
    /** @type {string[]} */
    const noise = [];
    page.on("console", (message) => noise.push(message.text()));
    page.on("pageerror", (error) => noise.push(error.message));
    page.on("dialog", (dialog) => dialog.dismiss().then(() => noise.push("a dialog opened")));
    page.on(
      "request",
      (request) =>
        (request.isNavigationRequest() && request.url().startsWith(madeUrl(""))) ||
        noise.push(request.url()),
    );
    await page.clock.install();
    await page.goto(address);
    await page.clock.pauseAt(Date.now() + 3_600_000);
    await check(page);
    assert.deepEqual(noise, []);
    assert.equal(await page.locator("img").count(), 0);
  });
}

/** @type {(page: Page, selector: string) => Promise<string[]>} */
export const texts = (page, selector) =>
  page.locator(`${selector} >> visible=true`).allTextContents();

/** @type {(page: Page, name: string) => Promise<void>} */
export const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @type {(page: Page, ...keys: string[]) => Promise<void>} */
export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/**
 * Does what leads to another view, and waits for it.
 * @type {(page: Page, act: () => Promise<unknown>) => Promise<void>}
 */
export async function leaveBy(page, act) {
  const old = await page.locator("main h1, .projector").first().elementHandle();
  await act();
  await old?.waitForElementState("hidden");
}

/** @type {(page: Page, name: string | RegExp) => Promise<void>} */
export const follow = (page, name) =>
  leaveBy(page, () => page.getByRole("link", { name, exact: true }).first().click());

/** @type {(page: Page, control: Locator) => Promise<void>} */
export async function tabTo(page, control) {
  for (let presses = 0; !(await control.evaluate((it) => it.matches(":focus"))); presses++) {
    assert(presses < 50, `Tab does not reach ${control}`);
    await press(page, "Tab");
  }
}

/** @type {(page: Page, step: number) => Promise<void>} */
export const seek = (page, step) => page.getByRole("slider").fill(`${step}`);

/** @param {Page} page */
export async function shownStep(page) {
  return Number((await page.locator(".counter b").innerText()).replaceAll(",", ""));
}

/** @param {Page} page */
export async function assertFitsWidth(page) {
  const spill = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.equal(spill, 0, page.url());
}

/**
 * Plays the projector's match to its end, in as few frames as the player allows.
 * @param {Page} page
 */
export async function playToVerdict(page) {
  for (let frame = 0; !(await page.locator(".verdict").isVisible()); frame++) {
    assert(frame < 200, "the match does not end");
    await page.clock.fastForward(frame === 0 ? 3_000 : 250);
  }
}

/**
 * Opens each kind of view of a site, and each kind of slide, and shows it to `check`.
 * @type {(page: Page, check: (page: Page) => Promise<void>) => Promise<void>}
 */
export async function tourSite(page, check) {
  const [first, second] = await texts(page, "td.name");
  const isDuel = (await texts(page, "nav a")).includes("Cross table");
  await check(page);
  for (const name of [first, ...(isDuel ? [second, "Cross table"] : []), "Top matches"]) {
    await follow(page, name);
    await check(page);
  }
  await leaveBy(page, () => page.locator(".replay-card").first().click());
  await press(page, "End");
  await check(page);
  for (const address of ["#/no-such-view", "#/match/nobody/0", "#/projector"]) {
    await leaveBy(page, () => page.evaluate((to) => location.assign(to), address));
    await check(page);
  }
  await press(page, "ArrowRight");
  await check(page);
  await playToVerdict(page);
  await press(page, "Space");
  await check(page);
  await press(page, ...Array(12).fill("ArrowRight"));
  await check(page);
}

/**
 * Scrubs through a duel, measures on the screen where each tank is and where its gun ends, and
 * holds that to the frames of `replay --json`.
 * @param {Page} page
 * @param {{ tanks: { x: number, y: number, gun: number, destroyed: boolean }[] }[]} frames
 */
export async function assertDrawnAs(page, frames) {
  const drawn = await page.evaluate(() => {
    const slider = /** @type {HTMLInputElement} */ (document.querySelector("[type=range]"));
    /** @param {string} selector */
    const box = (selector) =>
      /** @type {Element} */ (document.querySelector(`.field${selector}`)).getBoundingClientRect();
    /** @param {DOMRect} shape */
    const centre = ({ x, y, width, height }) => {
      const field = box("");
      return [
        ((x + width / 2 - field.x) * 500) / field.width,
        ((y + height / 2 - field.y) * 400) / field.height,
      ];
    };
    /** @param {number} seat */
    const tank = (seat) => {
      const destroyed = box(` .seat-${seat} .skull`).width > 0;
      const [x, y] = centre(box(` .seat-${seat} ${destroyed ? ".burst" : ".dome"}`));
      const [gunX, gunY] = centre(box(` .seat-${seat} .gun`));
      const gun = (Math.round((Math.atan2(gunX - x, gunY - y) * 180) / Math.PI) + 360) % 360;
      return { x: Math.round(x), y: Math.round(y), gun: destroyed ? null : gun };
    };
    return Array.from({ length: Number(slider.max) + 1 }, (_, tick) => {
      slider.value = `${tick}`;
      slider.dispatchEvent(new Event("input"));
      return [tank(0), tank(1)];
    });
  });
  const expected = frames.map(({ tanks }) =>
    tanks.map(({ x, y, gun, destroyed }) => ({ x, y, gun: destroyed ? null : gun })),
  );
  assert.deepEqual(drawn, expected);
}
