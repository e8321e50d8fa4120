// A whole round with a course system that shows the tool in a frame, while third-party cookies are blocked.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { activate, api, inspect, lab, visitor } from "./lab.js";
import { madePath } from "./support.js";

/** @import { TestContext } from "node:test" */

const script = join(import.meta.dirname, "course_system.py");
const system = spawn("python3", ["-B", script, lab.url], { stdio: ["pipe", "pipe", "inherit"] });
after(() => system.stdin.end());
const site = String(await once(system.stdout, "data")).trim();

/**
 * Opens the course's page in a browser of this user's own.
 * @param {TestContext} context
 * @param {string} user
 */
async function atCourse(context, user) {
  const profile = madePath(`profile-${user}`);
  mkdirSync(join(profile, "Default"), { recursive: true });
  const blocking = { profile: { cookie_controls_mode: 1, block_third_party_cookies: true } };
  writeFileSync(join(profile, "Default", "Preferences"), JSON.stringify(blocking));
  const browser = await chromium.launchPersistentContext(profile, {
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--test-third-party-cookie-phaseout"],
    reducedMotion: "reduce",
  });
  context.after(() => browser.close());
  browser.setDefaultTimeout(Number(process.env.PATIENCE_MILLIS ?? 300_000));
  browser.on("dialog", (dialog) => dialog.accept());
  const page = await browser.newPage();
  const frame = page.frameLocator("iframe");
  /** @param {string} hint */
  const show = (hint) => page.goto(`${site}/course/${user}/${hint}`);
  const openLab = async () => {
    await show("activity");
    const tab = browser.waitForEvent("page");
    await frame.getByRole("button", { name: "Open lab-1" }).click();
    return tab;
  };
  /** @param {string} name */
  const picture = async (name) =>
    process.env.SCREENSHOTS &&
    page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  return { frame, show, openLab, picture };
}

test("from registration to a confirmed grade", async (context) => {
  const owner = await visitor(context, {
    extraHTTPHeaders: { authorization: `Bearer ${lab.token}` },
  });
  await owner.goto(`${lab.url}/labs`);
  await activate(owner, "Course system");
  await activate(owner, "Make an address for the administrator");
  await owner.getByText("/lti/register?invitation=").waitFor();
  await owner.getByText("Register by hand").click();
  for (const [label, value] of [
    ["Issuer", site],
    ["Client id", "client-1"],
    ["Deployment id", "deployment-1"],
    ["Authentication request URL", `${site}/auth`],
    ["Access token URL", `${site}/token`],
    ["Its public keyset URL", `${site}/keys`],
  ]) {
    await owner.getByLabel(label).fill(value);
  }
  await activate(owner, "Register");
  await activate(owner, /^Test the connection/);
  await owner.getByText("The connection works").waitFor();

  const teacher = await atCourse(context, "t");
  await teacher.show("choose");
  await teacher.frame.getByText("course number 1").waitFor();
  const kept = await teacher.frame.locator("body").evaluate(() => {
    Reflect.set(document, "cookie", "probe=1; SameSite=None; Secure");
    return document.cookie;
  });
  assert.equal(kept, "", "third-party cookies are not blocked");
  await owner.reload();
  await inspect(owner, "lti-link");
  await owner.getByLabel(/an instructor here$/).check();
  await activate(owner, "Link: course number 1");
  await api(lab.token, "POST /members", JSON.stringify({ name: "Student B", key: "1002" }));
  await activate(owner, /^Read the roster/);
  await owner.getByLabel("In this class, Student B is").selectOption("Student B (1002)");
  await inspect(owner, "lti-doubt");
  await activate(owner, "Let in: Student B");
  await owner.getByText("Student B now comes in as").waitFor();

  await teacher.show("choose");
  await teacher.frame.getByRole("button", { name: "Choose: lab-1" }).waitFor();
  await teacher.picture("lti-choose");
  await teacher.frame.getByRole("button", { name: "Choose: lab-1" }).click();
  await teacher.frame.getByText("Added lab-1").waitFor();

  const student = await atCourse(context, "a");
  const bench = await student.openLab();
  await student.picture("lti-launch");
  await bench.locator("#editor[data-ready]").waitFor();
  await activate(bench, "Hand in");
  await bench.getByText("Receipt: version 1").first().waitFor();
  await activate(bench, "Sign out");
  await bench.getByText("open it there").waitFor();
  const other = await (await atCourse(context, "b")).openLab();
  await other.getByRole("link", { name: "Versions" }).click();
  await other.getByLabel("A .py, .java or .wasm file").setInputFiles({
    name: "bot.wasm",
    mimeType: "application/wasm",
    buffer: readFileSync(madePath("bot.wasm")),
  });
  await activate(other, "Hand in");
  await other.getByText("Receipt: version 1").waitFor();

  const page = await teacher.openLab();
  await activate(page, "Grades");
  await activate(page, "Grade the class");
  await activate(page, "Release the grades");
  await activate(page, "Send them to the course system");
  await activate(page, "See what will change");
  await page.getByText("Will be sent: 2").waitFor();
  const gradebook = async () => (await fetch(`${site}/gradebook`)).json();
  assert.deepEqual(await gradebook(), { columns: ["lab-1"], cells: {} });
  await owner.goto(page.url());
  await inspect(owner, "lti-preview");
  await activate(page, "Send 2 grades");
  await page.getByText("Confirmed: 2").waitFor();
  const cells = {
    a: { resultScore: 20, resultMaximum: 100 },
    b: { resultScore: 100, resultMaximum: 100 },
  };
  assert.deepEqual(await gradebook(), { columns: ["lab-1"], cells: { 0: cells } });
});
