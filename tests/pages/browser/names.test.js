import assert from "node:assert/strict";
import { assertAccessible, assertWhollySeen } from "./seeing.js";
import {
  assertFitsWidth,
  follow,
  LAPTOP,
  madeJson,
  PHONE,
  PROJECTOR,
  pageTest,
  playToVerdict,
  press,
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
      await playToVerdict(page);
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

for (const run of ["classic", "tied"]) {
  pageTest(
    `no two heads of the cross table of ${run} look alike`,
    `${run}/site/index.html`,
    async (page) => {
      for (const { viewport } of [PHONE, LAPTOP]) {
        await page.setViewportSize(viewport);
        await follow(page, "Cross table");
        for (const heads of [".side-heads a", ".top-heads a"]) {
          assert.equal(new Set(await texts(page, heads)).size, standingsOf(run).length);
          const cut = await page
            .locator(heads)
            .evaluateAll((links) =>
              links
                .filter(
                  (it) =>
                    it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 1,
                )
                .map((it) => it.textContent),
            );
          assert.deepEqual(cut, []);
        }
        await assertAccessible(page);
        await follow(page, "Standings");
      }
    },
  );
}
