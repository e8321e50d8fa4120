// Visits the server that `tests/server/browser.rs` started, and fails a test whose page logs,
// throws or asks any other host.

import assert from "node:assert/strict";
import { join } from "node:path";
import { assertAccessible } from "./seeing.js";
import { assertFitsWidth, browser, LAPTOP, madeJson, PHONE } from "./support.js";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Locator, Page } from "playwright-core" */

/** @typedef {{ id: number, token: string, link: string, user?: string }} Person */

/** @type {{ url: string, token: string }} */
export const lab = madeJson("lab.json");
/** Python may have to be compiled first. */
const PATIENCE_MILLIS = 300_000;
const MAX_TABS = 80;
const PASSWORD = "a long password";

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

/**
 * Each team's name is its public name too. A link ends at the first sign-in, so `token` is a
 * program's, and `signIn` renews it.
 * @param {string} roster
 * @returns {Promise<Person[]>}
 */
export async function enrol(roster) {
  const { members } = await api(lab.token, "POST /roster", roster);
  for (const { id, name } of (await api(lab.token, "GET /teams")).teams) {
    await api(lab.token, `PUT /teams/${id}`, JSON.stringify({ public_name: name }));
  }
  return members;
}

/** The pages whose questions are answered with no. */
export const declining = new Set();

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
  context.on("dialog", (dialog) =>
    declining.has(dialog.page()) ? dialog.dismiss() : dialog.accept(),
  );
  test.after(async () => {
    await context.close();
    assert.deepEqual(noise, []);
  });
  await context.clock.install();
  return context.newPage();
}

/**
 * A control shows before the page's script has loaded, and its form is refused until then.
 * @param {Page} page
 * @param {Locator} control
 */
export async function waitUntilUsable(page, control) {
  await control.waitFor();
  await page.waitForLoadState();
}

/**
 * Presses Tab until the control has the focus.
 * @param {Page} page
 * @param {Locator} control
 */
export async function tabTo(page, control) {
  await waitUntilUsable(page, control);
  for (let count = 0; count < MAX_TABS; count++) {
    if (await control.evaluate((element) => element === document.activeElement)) return;
    if (await page.locator("#editor :focus").count()) await page.keyboard.press("Escape");
    await page.keyboard.press("Tab");
  }
  assert.fail(`the keyboard does not reach ${control}`);
}

/** @type {(page: Page, name: string | RegExp) => Locator} */
export function buttonOrLink(page, name) {
  const named = { name, exact: true };
  return page.getByRole("button", named).or(page.getByRole("link", named)).first();
}

/**
 * Uses a button or a link by keyboard alone.
 * @param {Page} page
 * @param {string | RegExp} name
 */
export async function activate(page, name) {
  await tabTo(page, buttonOrLink(page, name));
  await page.keyboard.press("Enter");
}

/**
 * @param {Page} page
 * @param {string} user
 * @param {string} [form]
 */
export async function choosePassword(page, user, form = "main") {
  await page.locator(form).getByLabel("Choose a user name").fill(user);
  await page.locator(form).getByLabel("New password").fill(PASSWORD);
  await page.locator(form).getByLabel("The password again").fill(PASSWORD);
}

/**
 * By the link the first time, and by the password after that.
 * @param {Page} page
 * @param {Person} person
 */
export async function signIn(page, person) {
  await page.goto(person.link);
  if (person.user) {
    await page.getByText("This link was used").waitFor();
    await page.getByLabel("User name", { exact: true }).fill(person.user);
    await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
    await activate(page, "Sign in");
  } else {
    await page.getByRole("heading", { name: "Welcome" }).waitFor();
    person.user = `user-${person.id}`;
    await choosePassword(page, person.user, "#invited");
    await activate(page, "Set the password");
  }
  await page.waitForURL(/\/(workbench|class)$/);
  await page.getByRole("button", { name: "Sign out" }).waitFor();
  const made = await page.request.post(`${lab.url}/api/v1/token`, { headers: { origin: lab.url } });
  person.token = (await made.json()).token;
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

/**
 * @param {Page} page
 * @param {string} code
 */
export async function write(page, code) {
  await tabTo(page, page.getByRole("textbox", { name: /^Your (Python|Java) code$/ }));
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(code);
}
