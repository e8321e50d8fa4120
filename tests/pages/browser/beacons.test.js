import assert from "node:assert/strict";
import { assertAccessible } from "./seeing.js";
import {
  assertDrawnAs,
  assertFitsWidth,
  click,
  madeJson,
  PHONE,
  pageTest,
  press,
  seek,
  texts,
  tourSite,
} from "./support.js";

/**
 * @typedef {{ cell: number[], value: number }} Beacon
 * @typedef {{ score: number, reloading: number, shot: string | null, beacon?: Beacon }} Tank
 */

const duel = madeJson("duel.json");
/** @type {{ tick: number, tanks: Tank[] }[]} */
const frames = duel.frames;
/** @type {{ walls: number[][], beacons: Beacon[] }} */
const map = duel.map;
const SITE = "run/site/index.html";

pageTest(
  "the tanks and the walls are drawn where the replay has them",
  "duel.html",
  async (page) => {
    await assertDrawnAs(page, duel.frames);
    const filled = await page.locator(".walls").evaluate((/** @type {SVGPathElement} */ walls) => {
      const cells = Array.from({ length: 80 }, (_, at) => [at % 10, Math.floor(at / 10)]);
      return cells.filter(([c, r]) => walls.isPointInFill({ x: 50 * c + 25, y: 50 * r + 25 }));
    });
    assert.deepEqual(filled, map.walls);
  },
);

pageTest(
  "a beacon shows its value, who took it, and when it returns",
  "duel.html",
  async (page) => {
    const values = map.beacons.map(({ value }) => `${value}`.replace("-", "−"));
    assert.deepEqual(await texts(page, ".beacon text"), values);
    const costly = map.beacons.filter(({ value }) => value <= 0);
    assert.equal(await page.locator(".beacon.worthless").count(), costly.length);

    const take = frames.find(({ tanks }) => tanks[1].beacon && tanks[1].beacon.value > 0);
    assert(take?.tanks[1].beacon);
    const { cell, value } = take.tanks[1].beacon;
    const beacon = page
      .locator(".beacon")
      .nth(map.beacons.findIndex((it) => `${it.cell}` === `${cell}`));
    const states = [];
    for (const later of [-1, 0, 299, 300]) {
      await seek(page, take.tick + later);
      states.push(await beacon.evaluate((shape) => shape.matches(".away.seat-1")));
      if (later === 0) assert((await texts(page, ".gain.seat-1")).includes(`+${value}`));
    }
    const isTakenAgain = `${frames[take.tick + 300].tanks[1].beacon?.cell}` === `${cell}`;
    assert.deepEqual(states, [false, true, true, isTakenAgain]);
  },
);

pageTest("the scores, their sources and the lead follow the match", "duel.html", async (page) => {
  for (const tick of [0, 130, 500, 260]) {
    await seek(page, tick);
    const scores = frames[tick].tanks.map((tank) => tank.score);
    assert.deepEqual((await texts(page, ".total")).map(Number), scores);
    const sources = scores.flatMap((score, seat) => {
      const hits = frames.slice(0, tick + 1).filter(({ tanks }) => tanks[seat].shot).length;
      return [`${score - 10 * hits} from beacons`, `${10 * hits} from hits`];
    });
    assert.deepEqual(await texts(page, ".score-row li"), sources);

    const lead = scores[0] - scores[1];
    const leader = Number(lead < 0);
    const causes = ["beacons", "hits"].filter((_, kind) => {
      const [own, other] = [leader, 1 - leader].map((seat) =>
        parseInt(sources[2 * seat + kind], 10),
      );
      return own > other;
    });
    const words = [
      duel.bots[leader].name,
      `Ahead by ${Math.abs(lead)}, on ${causes.join(" and ")}`,
    ];
    assert.deepEqual(await texts(page, ".lead > *"), lead ? words : ["The scores are level"]);
    assert.equal(await page.locator(`.lead.seat-${leader}`).count(), lead ? 1 : 0);
    const leads = frames.slice(0, tick + 1).map(({ tanks }) => tanks[0].score - tanks[1].score);
    const boxes = await page
      .locator(".lead-chart path")
      .evaluateAll((/** @type {SVGPathElement[]} */ areas) =>
        areas.map((area) => area.getBBox()).map(({ width, height }) => [width, height]),
      );
    const heights = [Math.max(...leads), Math.abs(Math.min(...leads))];
    assert.deepEqual(
      boxes,
      heights.map((height) => [tick, height]),
    );
  }
});

pageTest("a hit shows its points, and then the gun reloads", "duel.html", async (page) => {
  const tick = frames.findIndex(({ tanks }) => tanks[0].shot === "hit");
  assert(tick > 0, "the duel has no hit");
  await seek(page, tick);
  assert.deepEqual(await texts(page, ".seat-0 .shot"), ["Hits +10"]);
  await seek(page, tick + 20);
  assert.deepEqual(await texts(page, ".seat-0 .status"), ["Reloading: 30"]);
  assert.equal(await page.locator(".seat-0 .reload").getAttribute("stroke-dasharray"), "0.6 1");
  await seek(page, tick - 1);
  assert(await page.locator(".seat-0 .reload").isHidden());
});

pageTest("a match fits a phone", "duel.html", assertFitsWidth, PHONE);

pageTest("axe finds nothing serious in a match", "duel.html", async (page) => {
  for (const tick of [0, 130, 500]) {
    await seek(page, tick);
    await assertAccessible(page);
  }
});

pageTest("axe finds nothing serious in any view of the site", SITE, (page) =>
  tourSite(page, assertAccessible),
);

pageTest("the projector says how to score, and gives no result away", SITE, async (page) => {
  await page.getByRole("link", { name: "Projector" }).click();
  await page.getByText("A hit scores 10. The higher score wins.").waitFor();
  await click(page, "Start");
  assert.deepEqual(await texts(page, ".total, .seat-card, .verdict"), ["0", "0"]);
  assert.equal((await texts(page, ".field-key li")).length, 4);
  await page.clock.runFor(9_500);
  assert.match((await texts(page, ".fault-note")).join(), /^faulty faulted at tick 30/);
  await press(page, "ArrowRight", "ArrowRight");
  await page.clock.runFor(14_000);
  const [more, less] = (await texts(page, ".total")).map(Number).sort((a, b) => b - a);
  assert.match((await texts(page, ".verdict > b")).join(), RegExp(`on points, ${more} to ${less}`));
  const spill = await page
    .locator(".bout aside")
    .evaluate((it) => it.scrollHeight - it.clientHeight);
  assert.equal(spill, 0);
});
