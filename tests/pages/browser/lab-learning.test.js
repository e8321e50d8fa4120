import assert from "node:assert/strict";
import { test } from "node:test";
import { activate, api, enrol, inspect, signIn, visitor, write } from "./lab.js";

/** @import { Page } from "playwright-core" */

const [learner, author] = await enrol("team,member\nred,Student A\ngreen,Student B");
/** @type {(page: Page, name: string | RegExp) => Promise<void>} */
const click = (page, name) => page.getByRole("button", { name, exact: true }).first().click();

test("from the first lesson to a loss in the debugger, and to sparring", async (context) => {
  const page = await visitor(context);
  await signIn(page, learner);
  await click(page, "Check my code");
  await click(page, "Next lesson");
  await click(page, "Check my code");
  await page.getByText("Not yet.").waitFor();
  await click(page, "Put this in the editor");
  await page.getByText("Your code has changed since this result.").last().waitFor();
  await click(page, "Check my code");
  await page.getByRole("button", { name: "Next lesson" }).waitFor();
  await inspect(page, "lesson");

  await click(page, "Examples");
  await click(page, "Spar");
  await page.locator("[data-opponent=champion] .score").waitFor();
  await click(page, "Lessons");
  await click(page, "Next lesson");
  await click(page, "Put this in the editor");
  await click(page, "Examples");
  await click(page, "Spar");
  await page.locator("[data-opponent=champion]").getByText("Before your change").waitFor();
  await page
    .locator("[data-opponent=random]")
    .getByText(/Better in \d+ matches/)
    .waitFor();
  await page.getByText("The source of sitter").click();
  await page.getByRole("heading", { name: "sitter.rs" }).waitFor();
  await inspect(page, "spar");

  await activate(page, "Grade");
  await activate(page, /^Watch 1: .*lost/);
  const viewer = page.frameLocator("iframe");
  await viewer.getByRole("slider").fill("20");
  await activate(page, "Debug");
  await page.locator(".position").getByText("Tick 20, step 1").waitFor();
  await page.locator(".source-line", { hasText: "print(" }).click();
  await activate(page, "Previous run of line 8");
  await page.locator(".position").getByText("Tick 10, step").waitFor();
  assert.equal(await viewer.getByRole("slider").inputValue(), "10");
  assert((await viewer.locator(".of-line .mark").count()) > 1);
  const [gun] = (await viewer.locator(".log-line.now .text").innerText()).match(/\d+/) ?? [];
  await page.locator(".calls").getByText(`tank.gunposition() → ${gun}`).waitFor();
  await activate(page, "Pin enemy");
  await page.getByRole("img", { name: /^enemy before line 8/ }).waitFor();
  await page.locator("#news").waitFor({ state: "hidden" });
  await inspect(page, "debugger");
  await click(page, "bot.py");
  assert(await page.locator(".cm-content").isVisible());
});

test("a bot of several files is written, run, debugged and handed in", async (context) => {
  const page = await visitor(context);
  await signIn(page, author);
  await write(
    page,
    "import tank\nfrom aim import turn\n\ndef maneuver():\n    tank.rotateTurret(turn(tank.tick()))\n",
  );
  await page.evaluate(() => Object.assign(window, { prompt: () => "aim" }));
  await click(page, "New file");
  await page.keyboard.insertText("def turn(tick):\n    left = 4 - tick\n    return 4 // left\n");
  await click(page, "bot.py");
  await activate(page, "Run");
  await page.locator("#problem").getByText("left = 0").waitFor();
  assert.equal((await page.locator(".faulty-line").innerText()).trim(), "return 4 // left");
  await inspect(page, "files");
  await activate(page, "Debug");
  await page.frameLocator("iframe").getByRole("slider").fill("2");
  await page.locator(".position").getByText("Tick 2, step 1 of 3").waitFor();
  await activate(page, "Next line");
  await page.locator('.source-line[aria-current="true"]').getByText("left = 4 - tick").waitFor();

  await activate(page, "Hand in");
  await page.getByText("The draft is the same as version 1.").waitFor();
  await page.reload();
  await click(page, "aim.py");
  await click(page, "Remove aim.py");
  await page.getByText("The draft has changes that are not handed in.").waitFor();
  assert(!(await api(author.token, "GET /draft")).text.includes("def turn"));
});
