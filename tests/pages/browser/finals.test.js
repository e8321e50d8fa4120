import assert from "node:assert/strict";
import { assertAccessible } from "./seeing.js";
import { assertFitsWidth, follow, madeJson, PHONE, pageTest, press, texts } from "./support.js";

const run = madeJson("run.json");
const SITE = "run/site/index.html";
const best = `${(100 * run.standings[0].finals_score).toFixed(2)}%`;
const matches = `${run.finals.matches.toLocaleString("en")} more in the finals`;

pageTest(
  "the standings give the finals and the wins by seat, even on a phone",
  SITE,
  async (page) => {
    assert.deepEqual(await texts(page, ".rank"), ["1", "2", "2", "4", "5"]);
    const finals = await texts(page, "tbody tr > :nth-child(3)");
    assert.deepEqual([finals[0], finals[3]], [best, ""]);
    const words = await page.locator("main").innerText();
    const black = (Math.round(1000 * run.seats[0].win_rate) / 10).toFixed(1);
    assert(words.includes(matches) && words.includes(`by seat: black ${black}%`), words);
    assert(((await page.locator("td.name").first().boundingBox())?.width ?? 0) > 120);
    await assertFitsWidth(page);
    await assertAccessible(page);
    await follow(page, "best");
    assert((await page.locator("main").innerText()).includes(best));
  },
  PHONE,
);

pageTest("the podium is that of the finals", SITE, async (page) => {
  await follow(page, "Projector");
  assert((await page.locator(".title").innerText()).includes(matches));
  await press(page, ...Array(12).fill("ArrowRight"));
  assert.deepEqual(await texts(page, ".holders bdi"), ["one", "twin", "best"]);
  const figures = await texts(page, ".holders > span");
  assert.deepEqual(figures, ["level after the finals", `${best} in the finals`]);
});
