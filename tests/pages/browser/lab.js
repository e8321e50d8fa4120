// Visits the server that `tests/server/browser.rs` started, and fails a test whose page logs,
// throws or asks any other host.

import assert from "node:assert/strict";
import { join } from "node:path";
import { assertAccessible } from "./seeing.js";
import { assertFitsWidth, browser, madeJson, PHONE } from "./support.js";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Locator, Page } from "playwright-core" */

/** @type {{ url: string, token: string }} */
export const lab = madeJson("lab.json");
const LAPTOP = { viewport: { width: 1366, height: 680 } };
/** Python may have to be compiled first. */
const PATIENCE_MILLIS = 300_000;
const MAX_TABS = 80;

/**
 * @param {string} token
 * @param {string} route
 * @param {BodyInit} [body]
 */
export async function api(token, route, body) {
  const [method, path] = route.split(" ");
  const headers = { authorization: `Bearer ${token}` };
  const response = await fetch(`${lab.url}/api/v1${path}`, { method, headers, body });
  assert(response.ok, `${route}: ${response.status}`);
  return response.json();
}

/** @type {(roster: string) => Promise<{ token: string, link: string }[]>} */
export const enrol = async (roster) => (await api(lab.token, "POST /roster", roster)).members;

/**
 * A browser of its own. `expected` are the console's lines that the test causes on purpose.
 * @param {TestContext} test
 * @param {BrowserContextOptions} [options]
 * @param {RegExp} [expected]
 */
export async function visitor(test, options = LAPTOP, expected = /^$/) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(Number(process.env.PATIENCE_MILLIS ?? PATIENCE_MILLIS));
  /** @type {string[]} */
  const noise = [];
  context.on("console", (message) => expected.test(message.text()) || noise.push(message.text()));
  context.on("weberror", (error) => noise.push(error.error().message));
  context.on("request", (request) => request.url().includes(lab.url) || noise.push(request.url()));
  context.on("dialog", (dialog) => dialog.accept());
  test.after(async () => {
    await context.close();
    assert.deepEqual(noise, []);
  });
  await context.clock.install();
  return context.newPage();
}

/**
 * Presses Tab until the control has the focus.
 * @param {Page} page
 * @param {Locator} control
 */
export async function tabTo(page, control) {
  await control.waitFor();
  for (let count = 0; count < MAX_TABS; count++) {
    if (await control.evaluate((element) => element === document.activeElement)) return;
    if (await page.locator("#editor :focus").count()) await page.keyboard.press("Escape");
    await page.keyboard.press("Tab");
  }
  assert.fail(`the keyboard does not reach ${control}`);
}

/**
 * Uses a button or a link by keyboard alone.
 * @param {Page} page
 * @param {string | RegExp} name
 */
export async function activate(page, name) {
  const named = { name, exact: true };
  await tabTo(page, page.getByRole("button", named).or(page.getByRole("link", named)).first());
  await page.keyboard.press("Enter");
}

/**
 * @param {Page} page
 * @param {string} link
 */
export async function signIn(page, link) {
  await page.goto(link);
  await activate(page, "Sign in");
  await page.getByRole("button", { name: "Sign out" }).waitFor();
  if (page.url().endsWith("/workbench")) await page.locator("#editor[data-ready]").waitFor();
}

/**
 * Holds the page as it is to axe-core, and to a phone's width. Under SCREENSHOTS, it saves pictures there.
 * @param {Page} page
 * @param {string} name
 */
export async function inspect(page, name) {
  const own = page.viewportSize() ?? LAPTOP.viewport;
  await assertAccessible(page);
  for (const [size, { viewport }] of Object.entries({ phone: PHONE, laptop: LAPTOP })) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme: size === "phone" ? "dark" : "light" });
    await assertFitsWidth(page);
    const folder = process.env.SCREENSHOTS;
    if (folder)
      await page.screenshot({ path: join(folder, `${name}-${size}.png`), fullPage: true });
  }
  await page.setViewportSize(own);
}
