import assert from "node:assert/strict";
import {
  assertAccessible,
  assertFitsWidth,
  assertWhollySeen,
  follow,
  LAPTOP,
  madeJson,
  PHONE,
  PROJECTOR,
  pageTest,
  press,
  settle,
  texts,
  tourSite,
} from "./support.js";

/** @import { Page } from "playwright-core" */

/** @type {(run: string) => { name: string, rank: number }[]} */
const standingsOf = (run) => madeJson(`${run}.json`).standings;
const names = standingsOf("classic").map((bot) => bot.name);
const CLASSIC = "classic/site/index.html";

for (const run of ["classic", "tied"]) {
  pageTest(
    `the podium of ${run} has each name whole and apart`,
    `${run}/site/index.html`,
    async (page) => {
      const placed = standingsOf(run).filter((bot) => bot.rank <= 3);
      assert.equal(placed[1].rank, 1);
      await follow(page, "Projector");
      await press(page, ...Array(12).fill("ArrowRight"));
      for (const { viewport } of [PROJECTOR, LAPTOP, PHONE]) {
        await page.setViewportSize(viewport);
        await assertWhollySeen(page, ".holders bdi, .holders > span, .block");
      }
      assert.deepEqual(
        (await texts(page, ".holders bdi")).sort(),
        placed.map((bot) => bot.name).sort(),
      );
      const rule = await page
        .locator(".holders bdi + bdi")
        .first()
        .evaluate((name) => getComputedStyle(name).borderTopWidth);
      assert(parseFloat(rule) >= 1);
    },
  );
}

for (const run of ["classic", "beacons"]) {
  pageTest(
    `a slide of ${run} has room for the names and the result`,
    `${run}/site/index.html`,
    async (page) => {
      await follow(page, "Projector");
      await press(page, ...Array(6).fill("ArrowRight"));
      await assertWhollySeen(page, ".bout h2 .name");
      while ((await texts(page, ".verdict")).length === 0) await page.clock.runFor(1_000);
      for (const { viewport } of [PROJECTOR, LAPTOP, PHONE]) {
        await page.setViewportSize(viewport);
        await assertWhollySeen(page, ".bout h2 .name, .verdict");
      }
    },
    PROJECTOR,
  );
}

pageTest("on a phone, tables and cards have whole names", CLASSIC, async (page) => {
  await page.setViewportSize({ ...PHONE.viewport, height: 3_000 });
  await assertWhollySeen(page, "td.name bdi");
  await follow(page, names[0]);
  await assertWhollySeen(page, "h1, td.name bdi");
  await follow(page, /^Watch a win/);
  await assertWhollySeen(page, "h1, .name");
  await follow(page, "Standings");
  await tourSite(page, assertFitsWidth);
});

pageTest(
  "on a phone, no two heads of the cross table look alike",
  CLASSIC,
  async (page) => {
    await follow(page, "Cross table");
    await settle(page);
    for (const heads of [".side-heads a", ".top-heads a"]) {
      const seen = await page.locator(heads).evaluateAll((links) =>
        links.map((link) => {
          const walker = document.createTreeWalker(link, NodeFilter.SHOW_TEXT);
          let shown = "";
          while (walker.nextNode()) {
            const text = /** @type {Text} */ (walker.currentNode);
            const frames = [link, /** @type {Element} */ (text.parentElement)].map((it) =>
              it.getBoundingClientRect(),
            );
            for (let at = 0; at < text.length; at++) {
              const letter = new Range();
              letter.setStart(text, at);
              letter.setEnd(text, at + 1);
              const { left, top, right, bottom } = letter.getBoundingClientRect();
              const [x, y] = [(left + right) / 2, (top + bottom) / 2];
              if (frames.every((it) => x > it.left && x < it.right && y > it.top && y < it.bottom))
                shown += text.data[at];
            }
          }
          return shown;
        }),
      );
      assert.equal(new Set(seen).size, names.length, `${seen}`);
    }
    await assertAccessible(page);
  },
  PHONE,
);
