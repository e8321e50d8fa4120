// The main paths in Debian's Firefox and WebKit, which Playwright cannot drive.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { Builder, By, Key, until } from "selenium-webdriver";

/** @import { TestContext } from "node:test" */
/** @import { WebDriver } from "selenium-webdriver" */

const folder = process.env.PAGES ?? "";
const lab = JSON.parse(readFileSync(join(folder, "lab.json"), "utf8"));
/** Python may have to be compiled first. */
const PATIENCE_MILLIS = Number(process.env.PATIENCE_MILLIS ?? 300_000);
const BROWSERS = {
  Firefox: {
    command: ["geckodriver", "--binary", "/usr/bin/firefox-esr"],
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } },
  },
  WebKit: {
    command: [
      "xvfb-run",
      "--auto-servernum",
      "--server-args=-screen 0 1400x900x24",
      "WebKitWebDriver",
    ],
    capabilities: { browserName: "MiniBrowser" },
  },
};

/** @returns {Promise<number>} */
function freePort() {
  const server = createServer();
  return new Promise((resolve) =>
    server.listen(0, "127.0.0.1", () => {
      const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
      server.close(() => resolve(port));
    }),
  );
}

/**
 * @param {TestContext} context
 * @param {{ command: string[], capabilities: object }} browser
 */
async function start(context, { command: [program, ...words], capabilities }) {
  const port = await freePort();
  const child = spawn(program, [...words, `--port=${port}`], {
    stdio: "ignore",
    detached: true,
    env: { ...process.env, HOME: folder },
  });
  /** @type {WebDriver | undefined} */
  let driver;
  context.after(async () => {
    await driver?.quit().catch(() => {});
    if (child.pid) process.kill(-child.pid);
  });
  const url = `http://127.0.0.1:${port}`;
  const patience = AbortSignal.timeout(PATIENCE_MILLIS);
  while (!(await fetch(`${url}/status`).catch(() => null)))
    await setTimeout(100, null, { signal: patience });
  driver = await new Builder().usingServer(url).withCapabilities(capabilities).build();
  await driver.manage().window().setRect({ width: 1366, height: 768 });
  return driver;
}

/** @param {WebDriver} driver */
function hands(driver) {
  /** @param {By} by */
  const find = async (by) =>
    driver.wait(
      until.elementIsVisible(await driver.wait(until.elementLocated(by), PATIENCE_MILLIS)),
      PATIENCE_MILLIS,
    );
  /** @type {(selector: string, text: string) => Promise<unknown>} */
  const sees = (selector, text) =>
    driver.wait(
      () =>
        driver.executeScript(
          "return [...document.querySelectorAll(arguments[0])].some((own) => own.offsetHeight && own.textContent.includes(arguments[1]))",
          selector,
          text,
        ),
      PATIENCE_MILLIS,
      `no ${text} in ${selector}`,
    );
  /** @param {string} name */
  const click = async (name) =>
    (
      await find(
        By.xpath(
          `//button[normalize-space() = "${name}" or @aria-label = "${name}"][not(ancestor::*[@hidden])]`,
        ),
      )
    ).click();
  /** @param {string} name */
  const picture = async (name) =>
    process.env.SCREENSHOTS &&
    writeFileSync(
      join(process.env.SCREENSHOTS, `${name}.png`),
      await driver.takeScreenshot(),
      "base64",
    );
  return { find, sees, click, picture };
}

const page = join(folder, "match.html");
execFileSync(
  process.env.HARNESS ?? "",
  ["match", "pathfinder", "seeker", "--preset", "beacons", "--seed", "7", "--out", page],
  { stdio: "ignore" },
);

for (const [name, browser] of Object.entries(BROWSERS)) {
  test(`in ${name}, the viewer plays, and a student goes from a link to a receipt`, async (context) => {
    const driver = await start(context, browser);
    const { find, sees, click, picture } = hands(driver);
    await driver.get(`${pathToFileURL(page)}#20`);
    await sees(".counter", "Tick 20 of");
    await click("Play");
    await driver.wait(
      async () => Number(await (await find(By.css(".counter b"))).getText()) > 25,
      PATIENCE_MILLIS,
    );
    await driver.actions().sendKeys(Key.END).perform();
    await sees(".status", "Wins");
    assert((await (await find(By.css(".field"))).getRect()).height > 250);
    await picture(`${name}-viewer`);

    const added = await fetch(`${lab.url}/api/v1/members`, {
      method: "POST",
      headers: { authorization: `Bearer ${lab.token}` },
      body: JSON.stringify({ name: `Student of ${name}` }),
    });
    await driver.get((await added.json()).members[0].link);
    await (await find(By.css("#invited [name=user]"))).sendKeys(name);
    for (const field of await driver.findElements(By.css("#invited [type=password]")))
      await field.sendKeys("a long password");
    await click("Set the password");
    await find(By.css("#editor[data-ready]"));
    await click("Check my code");
    await click("Next lesson");
    await click("Put this in the editor");
    await (await find(By.css(".cm-content"))).sendKeys("# typed", Key.ENTER);
    await sees("#saving", "Saved");

    await click("Debug");
    await sees(".debugger", "Pause the match");
    await click("Next line");
    await sees(".position", "step");
    await (await find(By.css(".source-line.ran"))).click();
    await sees(".line-bar", "ran in");
    await picture(`${name}-debugger`);
    await click("Grade");
    await sees("#verdict", "Your bot cannot yet");
    await click("Hand in");
    await sees("#verdict", "Receipt: version 1");
    await sees("#handed-in", "The draft is the same as version 1.");
  });
}
