import assert from "node:assert/strict";
import { assertAccessible, assertWhollySeen } from "./seeing.js";
import {
  assertFitsWidth,
  click,
  follow,
  LAPTOP,
  leaveBy,
  MARKUP,
  PHONE,
  pageTest,
  press,
  shownStep,
  tabTo,
  texts,
} from "./support.js";

/** @import { Page } from "playwright-core" */

/**
 * The match of this number has a seed, bots and a label that say so.
 * @type {(page: Page, number: number) => Promise<void>}
 */
async function assertShows(page, number) {
  const label = `Match ${number}: ${number < 3 ? "hunter" : MARKUP}`;
  assert.deepEqual(await texts(page, ".pager span, .seed code, [aria-current=true], h1 bdi"), [
    `${number} of 50`,
    `${number}`,
    label,
    `bot-${number}`,
    `bot-${number}`,
  ]);
}

pageTest(
  "the list, the buttons and the keys choose a match",
  "gallery.html",
  async (page) => {
    assert.equal(await page.title(), MARKUP);
    assert.deepEqual(await texts(page, ".brand, nav h2"), [MARKUP, "hunter", MARKUP]);
    await press(page, "k");
    await assertShows(page, 1);
    await leaveBy(page, () => click(page, "Next match"));
    await assertShows(page, 2);
    await leaveBy(page, () => press(page, "j"));
    await assertShows(page, 3);
    await follow(page, /^Match 50:/);
    await press(page, "j");
    await assertShows(page, 50);
    await leaveBy(page, () => click(page, "Previous match"));
    await assertShows(page, 49);
    await leaveBy(page, () => page.goBack());
    await page.reload();
    await assertShows(page, 50);
    await assertWhollySeen(page, "[aria-current=true]");
  },
  LAPTOP,
);

pageTest(
  "only the match shown has the keys, and settings carry over",
  "gallery.html",
  async (page) => {
    await press(page, "+", "t");
    await follow(page, /^Match 2:/);
    await press(page, "ArrowRight", "+");
    assert.equal(await shownStep(page), 1);
    assert.equal(await page.getByLabel("Speed").inputValue(), "4");
    assert(!(await page.getByLabel("Trails").isChecked()));
    await press(page, "End");
    await assertWhollySeen(page, ".log-line.now, .fault-note");
    await assertAccessible(page);
  },
  LAPTOP,
);

pageTest("the list is reached by Tab", "gallery.html", async (page) => {
  const second = page.getByRole("link", { name: "Match 2: hunter" });
  await tabTo(page, second);
  await leaveBy(page, () => press(page, "Enter"));
  await assertShows(page, 2);
});

pageTest(
  "it fits a phone",
  "gallery.html",
  async (page) => {
    await leaveBy(page, () => click(page, "Next match"));
    await assertFitsWidth(page);
    await assertWhollySeen(page, ".pager, [aria-current=true], h1");
    await assertAccessible(page);
  },
  PHONE,
);

pageTest("a gallery of nothing says so", "empty.html", async (page) => {
  assert.deepEqual(await texts(page, "h1"), ["There are no matches to show."]);
});
