import assert from "node:assert/strict";
import { join } from "node:path";
import { assertAccessible, assertWhollySeen, settle } from "./seeing.js";
import {
  assertFitsWidth,
  click,
  LAPTOP,
  PHONE,
  pageTest,
  press,
  seek,
  shownStep,
  texts,
} from "./support.js";

/** @import { Page } from "playwright-core" */

const SIDEWAYS = { viewport: { width: 740, height: 360 } };
const current = (/** @type {Page} */ page) =>
  page.locator('.source-line[aria-current="true"] code').innerText();
/** @type {(page: Page, text: string) => Promise<void>} */
const isAt = (page, text) => page.locator(".position").getByText(text).waitFor();

/** @type {(page: Page, name: string) => Promise<void>} */
async function picture(page, name) {
  await assertFitsWidth(page);
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}

pageTest(
  "steps go forwards and back, into calls and across ticks",
  "debug.html",
  async (page) => {
    await isAt(page, "Tick 10, step 1 of 6");
    await press(page, "ArrowDown", "ArrowDown", "ArrowDown");
    await isAt(page, "step 4 of 6");
    assert.equal((await current(page)).trim(), "total += amount");
    assert.deepEqual(await texts(page, ".variables code"), ["amount", "10", "total", "5"]);
    await click(page, "Previous line");
    await click(page, "Next line, over any call");
    await isAt(page, "step 5 of 6");
    assert.deepEqual(await texts(page, ".calls li"), ["tank.move(<Direction.EAST: 1>)"]);
    await press(page, "ArrowDown", "ArrowDown");
    await isAt(page, "Tick 11, step 1 of 4");
    assert.equal(await shownStep(page), 11);
    await press(page, "ArrowUp");
    await isAt(page, "Tick 10, step 6 of 6");
    await press(page, "End");
    await isAt(page, "Tick 60, step 1");
    await assertAccessible(page);
  },
  LAPTOP,
);

for (const [size, options] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  pageTest(
    `on a ${size}, a line marks its ticks, and a pinned variable is plotted`,
    "debug.html",
    async (page) => {
      await page.locator(".source-line", { hasText: "total += amount" }).click();
      await page.getByText("Line 5 ran in 12 ticks.").waitFor();
      const marks = await page
        .locator(".of-line .mark")
        .evaluateAll((all) => all.map((mark) => Number(mark.getAttribute("data-step"))));
      assert.deepEqual(
        marks,
        Array.from({ length: 12 }, (_, at) => 5 * (at + 1)),
      );
      await click(page, "Next run of line 5");
      await isAt(page, "Tick 15, step 4 of 6");
      await click(page, "Pin total");
      await page.getByRole("img", { name: "total before line 5, from 0 to 330" }).waitFor();
      assert.deepEqual(await texts(page, ".plot code"), ["15"]);
      await picture(page, `debug-${size}`);
      await click(page, "Unpin total before line 5");
      assert.equal(await page.locator(".plot").count(), 0);
    },
    options,
  );
}

pageTest(
  "the log follows again after it was scrolled up",
  "crash.html",
  async (page) => {
    await seek(page, 40);
    await page.locator(".log-lines").evaluate((list) => list.scrollBy(0, -2000));
    await press(page, "End");
    await assertWhollySeen(page, ".log-line.now");
  },
  { viewport: { width: 1000, height: 560 } },
);

pageTest(
  "on a phone, the scores and an overrun's note are in view",
  "slow.html",
  async (page) => {
    await press(page, "End");
    await assertWhollySeen(page, ".score-line");
    await assertWhollySeen(page, ".overrun-note > b");
    await picture(page, "beacons-phone");
  },
  PHONE,
);

pageTest(
  "on a laptop, blue's overrun note is in view",
  "slow.html",
  async (page) => {
    await press(page, "End");
    await assertWhollySeen(page, ".overrun-note");
    await assertWhollySeen(page, ".score-card .total");
    await picture(page, "beacons-laptop");
  },
  LAPTOP,
);

pageTest(
  "sideways, the field fits with its scores and its buttons",
  "slow.html",
  async (page) => {
    await settle(page);
    const field = await page.locator(".field").boundingBox();
    assert(field && field.y + field.height <= 360 && field.height > 200, JSON.stringify(field));
    await assertWhollySeen(page, ".score-line, .counter");
    await picture(page, "beacons-sideways");
  },
  SIDEWAYS,
);

pageTest(
  "the page of losses says how many it shows, and marks the new ones",
  "spar.html",
  async (page) => {
    assert.deepEqual(await texts(page, ".match-list h2"), [
      "hunter: 100 losses, of which 48 are shown",
    ]);
    const isNew = (await texts(page, ".match-list a")).map((label) => label.includes("a new loss"));
    assert(isNew[0] && isNew.length === 48);
  },
);
